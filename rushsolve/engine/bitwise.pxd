from libc.stdint cimport uint64_t

cdef inline int count_bits(uint64_t word) noexcept:
    # Adds up the bits in pairs, then in fours, and so on, with no branch.
    word -= word >> 1 & 0x5555555555555555ULL
    word = (word & 0x3333333333333333ULL) + (word >> 2 & 0x3333333333333333ULL)
    word = (word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FULL
    return word * 0x0101010101010101ULL >> 56

cdef inline Py_ssize_t hash_bit(uint64_t bit) noexcept:
    return bit * 0x03F79D71B4CB0A89ULL >> 58
