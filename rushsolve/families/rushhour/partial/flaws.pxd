cimport cython
from libc.stdint cimport int64_t, uint64_t
from rushsolve.engine cimport bitwise
from rushsolve.families.rushhour.lanes cimport Lanes
from rushsolve.families.rushhour.partial.plan cimport PartialPlan

cdef int AFTER_STAY, BEFORE_STAY, GO_FARTHER, PASS_SOONER, YIELD_BACK, YIELD_FORTH, SPLIT, FREE
cdef int NOWHERE, QUICK_FAILURE
cdef double DECAY

@cython.final
cdef class Flaw:
    cdef int move, place, other, arrival, back, forth, fixes, kind

    @cython.locals(fix=int, move=int, arrival=int, departure=int, previous=int, place=int)
    cdef void fix(self, PartialPlan plan) noexcept

@cython.final
cdef class FlawStats:
    cdef double[::1] growth, observed, failures

    @cython.locals(growth=double)
    cdef double size(self, int kind, int branches) noexcept
    cdef void learn(self, int kind, double growth, int64_t plans) noexcept

@cython.final
cdef class FlawFinder:
    cdef Lanes lanes
    cdef FlawStats stats
    cdef Flaw chosen
    cdef int[256] first_link
    cdef int[1024] next_link
    cdef int[128] need_move
    cdef int need_move_count
    cdef double best_size

    @cython.locals(lanes=Lanes, move=int, mover=int, index=int, cell=int, link=int)
    cdef bint find(self, PartialPlan plan, Flaw chosen) noexcept
    @cython.locals(mover=int, distance=int, sign=int, front=int, place=int, earlier=uint64_t,
                   cell=int, other=int, link=int, arrival=int, is_ordered=uint64_t)
    cdef inline void _check_move(self, PartialPlan plan, int move) noexcept
    @cython.locals(mover=int, back=int, forth=int, is_forth=bint, fixes=int, previous=int, kind=int,
                   size=double, chosen=Flaw)
    cdef void _rate_flaw(self, PartialPlan plan, int move, int sign, int place, int other, int arrival) noexcept
    @cython.locals(fixes=int, lowest=int, highest=int, departure=int)
    cdef inline int _fixes_by_other(self, PartialPlan plan, int move, int other, int arrival,
                                    int back, int forth) noexcept
    @cython.locals(index=int)
    cdef inline void _must_move_again(self, int vehicle) noexcept
