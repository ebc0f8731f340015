"""Two operations on 64-bit words, which the packed spaces use in their innermost loops.

A call from one compiled module into another can't be inlined, and would cost more than these
functions do. So this module is not compiled. Compiled modules get inline versions from
`bitwise.pxd` instead, and the two files must agree.
"""


def count_bits(word: int) -> int:
    return word.bit_count()


def hash_bit(bit: int) -> int:
    """Gives each of the 64 one-bit words its own number from 0 to 63, for use as a table index.

    That number is not the bit's position. The factor is a de Bruijn sequence, in which every run of
    six bits is different.
    """
    return bit * 0x03F79D71B4CB0A89 >> 58 & 63
