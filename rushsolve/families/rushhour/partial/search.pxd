cimport cython
from libc.stdint cimport int64_t
from rushsolve.engine.algorithm cimport Algorithm
from rushsolve.engine.store cimport Store
from rushsolve.families.rushhour.lanes cimport Lanes, Occupancy
from rushsolve.families.rushhour.partial.flaws cimport Flaw, FlawFinder
from rushsolve.families.rushhour.partial.landmarks cimport Landmarks
from rushsolve.families.rushhour.partial.plan cimport PartialPlan

cdef int MAX_MOVES

@cython.final
cdef class StackFrame:
    cdef PartialPlan plan
    cdef Flaw flaw
    cdef int estimate
    cdef int64_t expanded_at
    cdef double growth

cdef class PartialOrder(Algorithm):
    cdef object budget
    cdef bint has_state_limit, steps, cut_off
    cdef int depth
    cdef Store store
    cdef Occupancy start
    cdef FlawFinder flaws
    cdef Landmarks landmarks
    cdef list stack
    cdef readonly list slides

    @cython.locals(root=StackFrame, plan=PartialPlan, vehicle=int, place=int)
    cpdef void restart(self, object state, list slides, int ceiling) except *
    cdef void step(self) except *
    @cython.final
    @cython.locals(child=StackFrame)
    cdef void _next_fix(self, StackFrame frame) except *
    @cython.final
    @cython.locals(plan=PartialPlan, estimate=int, missing=int)
    cdef bint _visit(self, StackFrame frame) except -1
    @cython.final
    @cython.locals(extra=int, index=int, landmarks=int)
    cdef int _missing_cost(self, StackFrame frame, int enough) noexcept
