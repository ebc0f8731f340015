cimport cython
from libc.stdint cimport int64_t, uint64_t
from rushsolve.families.rushhour.chain cimport Chain
from rushsolve.families.rushhour.lanes cimport Lanes, Occupancy
from rushsolve.engine.space cimport Space
from rushsolve.engine.store cimport Store

cdef uint64_t ONE
cdef int MAX_CHAIN_COST, NO_SLIDE

cdef class WideSpace(Space):
    cdef Lanes lanes
    cdef Occupancy occupancy
    cdef Chain chain
    cdef bint steps, reduced
    cdef int64_t stamp
    cdef int64_t[256] swept

    cdef Py_ssize_t expand(self, Store store, Py_ssize_t node, Py_ssize_t at) except -1
    @cython.locals(tight=bint)
    cdef Py_ssize_t expand_within(self, Store store, Py_ssize_t node, Py_ssize_t at, int moves) except -1
    @cython.final
    @cython.locals(occupancy=Occupancy, first=Py_ssize_t, last=int, direction=int, vehicle=int,
                   min_slide=int, needed=bint, cell=int, step=int, room=int, squares=int,
                   word=Py_ssize_t, change=uint64_t)
    cdef Py_ssize_t _expand(self, Store store, Py_ssize_t node, Py_ssize_t at, bint tight) noexcept
    @cython.final
    @cython.locals(parent=Py_ssize_t, vehicle=int, old=int, new=int, index=int)
    cdef int _mark_last_move(self, Store store, Py_ssize_t node) noexcept
    @cython.final
    @cython.locals(parent=Py_ssize_t, word=int, vehicle=int, changes=uint64_t)
    cdef int moved_vehicle(self, Store store, Py_ssize_t node) noexcept
    @cython.final
    cdef int place(self, Store store, Py_ssize_t node, int vehicle) noexcept
    cdef bint is_goal(self, Store store, Py_ssize_t node) except -1
    @cython.locals(bound=int)
    cdef int estimate(self, Store store, Py_ssize_t node, int enough) except -1
    @cython.locals(occupancy=Occupancy, target=int, direction=int, cell=int, step=int, blockers=int,
                   _=int, owner=int)
    cdef int term(self, int index, Store store, Py_ssize_t node) except -1
