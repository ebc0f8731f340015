cimport cython
from libc.stdint cimport int64_t

cdef double MEMORY
cdef int QUICK

@cython.final
cdef class Experience:
    cdef int vehicles
    cdef double[::1] growth, observed, failures

    cdef int kind(self, int mover, int other, bint has_moved) noexcept
    @cython.locals(growth=double)
    cdef double size(self, int kind, int branches) noexcept
    cdef void learn(self, int kind, double growth, int64_t plans) noexcept
