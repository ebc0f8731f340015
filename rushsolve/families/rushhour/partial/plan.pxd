cimport cython
from libc.stdint cimport uint64_t
from rushsolve.families.rushhour.lanes cimport Occupancy

cdef uint64_t ONE

@cython.final
cdef class PartialPlan:
    cdef Occupancy start
    cdef int count
    cdef int[64] vehicle, place, previous, following
    cdef int[128] first
    cdef uint64_t[64] earlier

    @cython.locals(move=int)
    cdef void clear(self) noexcept
    @cython.locals(move=int, vehicle=int)
    cdef void copy(self, PartialPlan other) noexcept
    cdef int place_after(self, int vehicle, int arrival) noexcept
    cdef int departure(self, int vehicle, int arrival) noexcept
    cdef int distance(self, int move) noexcept
    @cython.locals(squares=int, move=int)
    cdef int cost(self, bint steps) noexcept
    cdef bint precedes(self, int one, int other) noexcept
    @cython.locals(before=uint64_t, move=int)
    cdef void order(self, int one, int other) noexcept
    @cython.locals(move=int, departure=int)
    cdef int insert(self, int vehicle, int arrival, int place) noexcept
    cdef list slides(self)
