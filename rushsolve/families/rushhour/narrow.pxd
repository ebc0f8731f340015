cimport cython
from libc.stdint cimport uint64_t
from rushsolve.engine cimport bitwise
from rushsolve.families.rushhour.lanes cimport Lanes
from rushsolve.engine.space cimport Space
from rushsolve.engine.store cimport Store

cdef Py_ssize_t BATCH
cdef uint64_t ONE, WORD

cdef class NarrowSpace(Space):
    cdef Lanes lanes
    cdef bint steps, reduced, has_long_lanes
    cdef int places
    cdef uint64_t firsts, lasts, all_places, goal
    cdef uint64_t[64] field
    cdef int[64] vehicle, place
    cdef uint64_t[256] covering
    cdef uint64_t[2048] overlaps
    cdef Py_ssize_t[64] nodes
    cdef uint64_t[65] moves

    @cython.final
    @cython.locals(lanes=Lanes, start=uint64_t, field=uint64_t, bit=uint64_t, vehicle=int,
                   count=int, place=int, at=int, index=int)
    cdef uint64_t _number_places(self) noexcept
    @cython.final
    @cython.locals(lanes=Lanes, overlaps=uint64_t, number=int, at=int, vehicle=int, index=int,
                   byte=int, bit=int, lower=int)
    cdef void _tabulate_overlaps(self) noexcept
    @cython.final
    @cython.locals(overlaps=uint64_t, byte=int)
    cdef inline uint64_t _overlapping(self, uint64_t places) noexcept
    @cython.final
    @cython.locals(forth=uint64_t, back=uint64_t, ahead=uint64_t, behind=uint64_t)
    cdef inline uint64_t _slides(self, uint64_t state, uint64_t blocked) noexcept
    @cython.final
    @cython.locals(state=uint64_t, parent=Py_ssize_t, blocked=uint64_t, moves=uint64_t,
                   ends=uint64_t, low=uint64_t, swept=uint64_t, field=uint64_t, commuting=uint64_t,
                   skipped=uint64_t)
    cdef inline uint64_t _moves(self, Store store, Py_ssize_t node, uint64_t productive) noexcept
    cdef Py_ssize_t expand(self, Store store, Py_ssize_t node, Py_ssize_t at) except -1
    @cython.locals(index=Py_ssize_t, node=Py_ssize_t, parent=Py_ssize_t, siblings=uint64_t,
                   is_sibling=uint64_t, moves=uint64_t)
    cdef Py_ssize_t expand_all(self, Store store, Py_ssize_t first, Py_ssize_t stop, Py_ssize_t at) except -1
    @cython.locals(moves=uint64_t)
    cdef Py_ssize_t leave_goal(self, Store store, Py_ssize_t node, Py_ssize_t at) except -1
    @cython.final
    cdef Py_ssize_t _stage_one(self, Store store, Py_ssize_t node, uint64_t moves, Py_ssize_t at) except -1
    @cython.final
    @cython.locals(node=Py_ssize_t, moves=uint64_t, following=uint64_t, bit=uint64_t,
                   is_last=uint64_t)
    cdef Py_ssize_t _stage(self, Store store, Py_ssize_t index, Py_ssize_t at) except -1
    @cython.locals(node=Py_ssize_t)
    cdef Py_ssize_t first_goal(self, Store store, Py_ssize_t first, Py_ssize_t stop) except -1
    cdef bint is_goal(self, Store store, Py_ssize_t node) except -1
    @cython.final
    @cython.locals(old=int, new=int)
    cdef tuple _slide(self, uint64_t before, uint64_t after)
