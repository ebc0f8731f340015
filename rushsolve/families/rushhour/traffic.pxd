cimport cython
from libc.stdint cimport uint64_t
from rushsolve.families.rushhour.lanes cimport Lanes
from rushsolve.engine.store cimport Store

cdef int NOBODY

@cython.final
cdef class Traffic:
    cdef Lanes lanes
    cdef int place[128]
    cdef int moved[128]
    cdef uint64_t words[8]
    cdef int owner[256]
    cdef int front[256]
    cdef int step[256]
    cdef int room[256]

    @cython.locals(count=int, word=int, v=int, index=int, new=uint64_t, changes=uint64_t)
    cdef void load(self, Store store, Py_ssize_t node) noexcept
    cdef inline void _put(self, int v, int place) noexcept
    @cython.locals(index=int)
    cdef inline void _paint(self, int v, int owner) noexcept
