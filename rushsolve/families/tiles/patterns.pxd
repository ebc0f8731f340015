cimport cython
from libc.stdint cimport uint8_t, uint16_t

@cython.final
cdef class TableBuilder:
    cdef uint8_t[::1] out
    cdef uint16_t[::1] reached, now, next
    cdef int size, width, board, not_left, not_right, depth
    cdef int cell_of[37]
    cdef Py_ssize_t length, at
    cdef readonly Py_ssize_t found
    cdef bint grew

    @cython.locals(end=Py_ssize_t, placing=Py_ssize_t)
    cpdef bint run(self, Py_ssize_t effort) except -1
    cdef void _next_depth(self) except *
    @cython.locals(free=int, tile=int)
    cdef inline int _free(self, int placing) noexcept
    @cython.locals(free=int, tile=int, cell=int, targets=int, to=int, moved=int)
    cdef inline void _expand(self, int placing, int blanks) noexcept
    @cython.locals(before=int)
    cdef inline void _reach(self, int placing, int region, int free) noexcept
    cdef inline int _around(self, int cells) noexcept
