cimport cython
from libc.stdint cimport int64_t
from rushsolve.engine.algorithm cimport Algorithm
from rushsolve.engine.store cimport Store
from rushsolve.families.rushhour.lanes cimport Lanes
from rushsolve.families.rushhour.partial.experience cimport Experience
from rushsolve.families.rushhour.partial.flaws cimport Flaw, Inspector
from rushsolve.families.rushhour.partial.landmarks cimport Landmarks
from rushsolve.families.rushhour.partial.plan cimport PartialPlan
from rushsolve.families.rushhour.traffic cimport Traffic

@cython.final
cdef class Level:
    cdef PartialPlan plan
    cdef Flaw flaw
    cdef int least
    cdef int64_t began
    cdef double growth

cdef class PartialOrder(Algorithm):
    cdef object budget
    cdef bint counted
    cdef bint steps, cut_off
    cdef int most_moves, far, depth
    cdef Store store
    cdef Traffic start
    cdef Experience experience
    cdef Inspector inspector
    cdef Landmarks landmarks
    cdef list levels
    cdef readonly list slides

    @cython.locals(root=Level, plan=PartialPlan, v=int, place=int)
    cpdef void restart(self, object state, list slides, int ceiling) except *
    cdef void step(self) except *
    @cython.final
    @cython.locals(child=Level)
    cdef void _next_fix(self, Level level) except *
    @cython.final
    @cython.locals(plan=PartialPlan, least=int, lacking=int)
    cdef bint _visit(self, Level level) except -1
    @cython.final
    @cython.locals(again=int, index=int, landmarks=int)
    cdef int _lacking(self, PartialPlan plan, int enough) noexcept
    @cython.final
    cdef void _finish(self, PartialPlan plan) except *
