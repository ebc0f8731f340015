cimport cython
from libc.stdint cimport uint64_t
from rushsolve.families.rushhour.traffic cimport Traffic

cdef uint64_t ONE

@cython.final
cdef class PartialPlan:
    cdef Traffic start
    cdef int count
    cdef int vehicle[64]
    cdef int place[64]
    cdef int previous[64]
    cdef int following[64]
    cdef int first[128]
    cdef uint64_t earlier[64]

    @cython.locals(move=int)
    cdef void clear(self) noexcept
    @cython.locals(move=int, v=int)
    cdef void copy(self, PartialPlan other) noexcept
    cdef int place_after(self, int v, int arrival) noexcept
    cdef int departure(self, int v, int arrival) noexcept
    cdef int distance(self, int move) noexcept
    @cython.locals(squares=int, move=int)
    cdef int cost(self, bint steps) noexcept
    cdef bint precedes(self, int one, int other) noexcept
    @cython.locals(before=uint64_t, move=int)
    cdef void order(self, int one, int other) noexcept
    @cython.locals(move=int, departure=int)
    cdef int insert(self, int v, int arrival, int place) noexcept
    cdef list slides(self)
