cimport cython
from rushsolve.families.rushhour.lanes cimport Lanes
from rushsolve.families.rushhour.traffic cimport Traffic

cdef int NEVER, MOST_DEMANDS, PATIENCE

@cython.final
cdef class Chain:
    cdef Traffic traffic
    cdef Lanes lanes
    cdef bint steps, listing
    cdef int best, patience, count
    cdef int vehicle[512]
    cdef int back[512]
    cdef int forth[512]
    cdef int cause[512]
    cdef int way[512]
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
    @cython.locals(demand=int, v=int, back=int, forth=int, again=bint, link=int)
    cdef void _meet(self, int first, int cost) noexcept
    @cython.locals(v=int, reached=int, count=int, twice=int, stride=int, length=int, step=int,
                   cell=int, square=int, other=int)
    cdef void _go(self, int way, int squares, int demand, int cost) noexcept
    @cython.locals(place=int, back=int, forth=int, at=int)
    cdef inline int _demand(self, int v, int push, int extent, int cause, int way, int squares) noexcept
    cdef inline void _withdraw(self, int count) noexcept
    @cython.locals(demand=int, v=int, way=int)
    cdef void _found(self, int cost) noexcept
