cimport cython
from rushsolve.families.rushhour.lanes cimport Lanes
from rushsolve.families.rushhour.partial.plan cimport PartialPlan
from rushsolve.families.rushhour.traffic cimport Traffic

cdef int NEVER

@cython.final
cdef class Landmarks:
    cdef Traffic start
    cdef Lanes lanes
    cdef bint steps
    cdef int blocker[4096]
    cdef int back[4096]
    cdef int forth[4096]
    cdef int allowed[256]
    cdef int reach[256]
    cdef int stuck[256]
    cdef int is_stuck[256]
    cdef int stuck_count

    @cython.locals(start=Traffic, lanes=Lanes, way=int, v=int, cell=int, squares=int, at=int,
                   other=int, offset=int)
    cdef void survey(self) noexcept
    @cython.locals(way=int, move=int, distance=int)
    cdef void begin(self, PartialPlan plan) noexcept
    cdef void allow(self, int v) noexcept
    @cython.locals(found=int, move=int, v=int, shift=int, way=int, squares=int)
    cdef int count(self, PartialPlan plan, int enough) noexcept
    @cython.locals(bottom=int, at=int, other=int, back=int, forth=int)
    cdef bint _goes(self, int way, int squares) noexcept
    cdef inline void _unstick(self, int count) noexcept
    @cython.locals(paid=bint, index=int, way=int)
    cdef inline bint _pay(self) noexcept
