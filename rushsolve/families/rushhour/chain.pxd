cimport cython
from libc.stdint cimport int64_t
from rushsolve.families.rushhour.lanes cimport Lanes, Occupancy

cdef int TOO_FAR, SECOND_MOVE, MAX_DEMANDS, MAX_TRIES

@cython.final
cdef class Chain:
    cdef Occupancy occupancy
    cdef Lanes lanes
    cdef bint steps, testing_tightness
    cdef int64_t work
    cdef int best, tries_left, count, forced_count, forced_met, choices_met
    cdef int[512] vehicle, back, forth, cause, direction, forced, choices, squares
    cdef int[256] reach, min_slide
    cdef int[128] demand_count, moves_twice

    @cython.locals(cost=int)
    cdef int bound(self, int enough) noexcept
    @cython.locals(direction=int)
    cdef bint is_tight(self, int moves) noexcept
    @cython.locals(target=int, squares=int)
    cdef void _search(self, int enough) noexcept
    @cython.locals(demand=int, forced_met=int, choices_met=int)
    cdef void _meet(self, int cost) noexcept
    @cython.locals(vehicle=int, back=int, forth=int, may_move_again=bint, waits=bint, link=int)
    cdef inline bint _branch(self, int demand, int cost) noexcept
    @cython.locals(vehicle=int, reached=int, count=int, moves_twice=int, cell=int, step=int,
                   square=int, other=int, pushed=int, back=int, forth=int, forced_count=int)
    cdef void _slide(self, int direction, int squares, int demand, int cost) noexcept
    @cython.locals(vehicle=int, end=int, link=int, path=int, waiting=int, crosses=bint, length=int,
                   square=int, beyond=int, back=int, forth=int)
    cdef inline void _keep_paths_clear(self, int direction, int squares, int demand) noexcept
    @cython.locals(offset=int, squares=int)
    cdef inline int _to_clear(self, int direction, int other) noexcept
    @cython.locals(back=int, forth=int)
    cdef inline int _push(self, int pushed, int distance, int cause, int direction, int squares) noexcept
    @cython.locals(at=int)
    cdef inline int _demand(self, int vehicle, int back, int forth, int cause, int direction, int squares) noexcept
    @cython.locals(demand=int)
    cdef inline void _undo_demands(self, int count) noexcept
    @cython.locals(demand=int, vehicle=int, direction=int, squares=int)
    cdef void _record_chain(self, int cost) noexcept
