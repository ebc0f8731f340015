cimport cython
from libc.stdint cimport int64_t
from rushsolve.families.rushhour.lanes cimport Lanes
from rushsolve.families.rushhour.traffic cimport Traffic

cdef int NEVER, AGAIN, MOST_DEMANDS, PATIENCE

@cython.final
cdef class Chain:
    cdef Traffic traffic
    cdef Lanes lanes
    cdef bint steps, listing
    cdef int64_t work
    cdef int best, patience, count
    cdef int vehicle[512]
    cdef int back[512]
    cdef int forth[512]
    cdef int cause[512]
    cdef int way[512]
    cdef int forced[512]
    cdef int choices[512]
    cdef int forced_count, forced_met, choices_met
    cdef int squares[512]
    cdef int reach[256]
    cdef int useful[256]
    cdef int demanded[128]
    cdef int twice[128]

    @cython.locals(cost=int)
    cdef int bound(self, int enough) noexcept
    @cython.locals(way=int)
    cdef bint is_tight(self, int moves) noexcept
    @cython.locals(target=int, squares=int)
    cdef void _search(self, int enough) noexcept
    @cython.locals(demand=int, forced_met=int, choices_met=int)
    cdef void _meet(self, int cost) noexcept
    @cython.locals(v=int, back=int, forth=int, may_return=bint, waits=bint, link=int)
    cdef inline bint _branch(self, int demand, int cost) noexcept
    @cython.locals(v=int, reached=int, count=int, twice=int, cell=int, step=int, square=int,
                   other=int, back=int, forth=int, forced_count=int)
    cdef void _go(self, int way, int squares, int demand, int cost) noexcept
    @cython.locals(v=int, end=int, link=int, path=int, waiting=int, crosses=bint, length=int,
                   square=int, beyond=int, back=int, forth=int)
    cdef inline void _keep_paths_clear(self, int way, int squares, int demand) noexcept
    @cython.locals(offset=int, squares=int)
    cdef inline int _to_clear(self, int way, int other) noexcept
    @cython.locals(back=int, forth=int)
    cdef inline int _push(self, int pushed, int distance, int cause, int way, int squares) noexcept
    @cython.locals(at=int)
    cdef inline int _demand(self, int v, int back, int forth, int cause, int way, int squares) noexcept
    @cython.locals(demand=int)
    cdef inline void _withdraw(self, int count) noexcept
    @cython.locals(demand=int, v=int, way=int)
    cdef void _found(self, int cost) noexcept
