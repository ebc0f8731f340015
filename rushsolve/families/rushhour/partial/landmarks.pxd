cimport cython
from rushsolve.families.rushhour.lanes cimport Lanes, Occupancy
from rushsolve.families.rushhour.partial.plan cimport PartialPlan

cdef int TOO_FAR

@cython.final
cdef class Landmarks:
    cdef Occupancy start
    cdef Lanes lanes
    cdef bint steps
    cdef int[4096] blocker, back, forth
    cdef int[256] allowed, reach, stuck, is_stuck
    cdef int stuck_count

    @cython.locals(start=Occupancy, lanes=Lanes, direction=int, vehicle=int, cell=int, squares=int,
                   at=int, other=int, offset=int)
    cdef void find_blockers(self) noexcept
    @cython.locals(direction=int, move=int, distance=int)
    cdef void begin(self, PartialPlan plan) noexcept
    cdef void allow(self, int vehicle) noexcept
    @cython.locals(found=int, move=int, vehicle=int, shift=int, direction=int, squares=int)
    cdef int count(self, PartialPlan plan, int enough) noexcept
    @cython.locals(bottom=int, at=int, other=int, back=int, forth=int)
    cdef bint _can_go(self, int direction, int squares) noexcept
    cdef inline void _pop_to(self, int count) noexcept
    @cython.locals(paid=bint, index=int, direction=int)
    cdef inline bint _allow_landmark(self) noexcept
