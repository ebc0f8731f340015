cimport cython
from libc.stdint cimport uint64_t
from rushsolve.families.rushhour.lanes cimport Lanes
from rushsolve.families.rushhour.partial.experience cimport Experience
from rushsolve.families.rushhour.partial.plan cimport PartialPlan

cdef int WAIT, HURRY, GO_FARTHER, PASS_SOONER, YIELD_BACK, YIELD_FORTH, SPLIT, FREE, NOWHERE

@cython.final
cdef class Flaw:
    cdef int move, place, other, arrival, back, forth, fixes, kind

    @cython.locals(fix=int, move=int, arrival=int, departure=int, previous=int, place=int)
    cdef void fix(self, PartialPlan plan) noexcept

@cython.final
cdef class Inspector:
    cdef Lanes lanes
    cdef Experience experience
    cdef int top[256]
    cdef int below[1024]
    cdef int again[128]
    cdef int again_count
    cdef double least

    @cython.locals(lanes=Lanes, move=int, v=int, index=int, cell=int)
    cdef bint inspect(self, PartialPlan plan, Flaw worst) noexcept
    @cython.locals(v=int, distance=int, sign=int, front=int, place=int, earlier=uint64_t, cell=int,
                   other=int, link=int, arrival=int, apart=uint64_t)
    cdef inline void _follow(self, PartialPlan plan, int move, Flaw worst) noexcept
    @cython.locals(v=int, back=int, forth=int, is_forth=bint, fixes=int, previous=int, kind=int,
                   size=double)
    cdef void _weigh(self, PartialPlan plan, int move, int sign, int place, int other, int arrival,
                     Flaw worst) noexcept
    @cython.locals(fixes=int, lowest=int, highest=int, departure=int)
    cdef inline int _fixes_by_other(self, PartialPlan plan, int move, int other, int arrival,
                                    int back, int forth) noexcept
    @cython.locals(index=int)
    cdef inline void _must_move_again(self, int v) noexcept

@cython.locals(pairs=int, fours=int)
cdef int count_bits(int fixes) noexcept
