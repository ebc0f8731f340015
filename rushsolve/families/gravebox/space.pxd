cimport cython
from libc.stdint cimport uint64_t
from rushsolve.engine cimport bitwise
from rushsolve.engine.space cimport Space
from rushsolve.engine.store cimport Store

cdef uint64_t ONE
cdef int MISPLACED

cdef class BoxSpace(Space):
    cdef object box
    cdef list tiles
    cdef bint reduced
    cdef int columns, cells, total
    cdef uint64_t row, pairs, gaps, taken, order, goal_taken, goal_order
    cdef int[1024] sideways, in_place, costs
    cdef int[256] pair_costs

    @cython.final
    @cython.locals(key=uint64_t)
    cdef void _load(self, Store store, Py_ssize_t node) noexcept
    @cython.final
    @cython.locals(top=uint64_t, bottom=uint64_t, mirrored=uint64_t, upper=int, lower=int,
                   middle=int)
    cdef void _set_state(self, uint64_t taken, uint64_t order) noexcept
    @cython.final
    cdef Py_ssize_t _stage(self, Store store, Py_ssize_t node, Py_ssize_t at, uint64_t taken,
                           uint64_t order) noexcept
    @cython.locals(taken=uint64_t, order=uint64_t, lefts=uint64_t, left=uint64_t, pair=uint64_t,
                   others=uint64_t, to=uint64_t, columns=int, down=int, old=int, new=int)
    cdef Py_ssize_t expand(self, Store store, Py_ssize_t node, Py_ssize_t at) except -1
    cdef bint is_goal(self, Store store, Py_ssize_t node) except -1
    @cython.final
    @cython.locals(taken=uint64_t, order=uint64_t, total=int, _=int)
    cdef int _sum(self, int *values) noexcept
    @cython.final
    cdef int _outside_middle_row(self) noexcept
    cdef int estimate(self, Store store, Py_ssize_t node, int enough) except -1
    @cython.locals(taken=uint64_t, order=uint64_t, lefts=uint64_t, guess=int, is_pair=int, _=int)
    cdef int guess(self, Store store, Py_ssize_t node) except -1
    cdef int term(self, int index, Store store, Py_ssize_t node) except -1

@cython.locals(pair=uint64_t, rest=uint64_t)
cdef uint64_t reorder(uint64_t order, int old, int new) noexcept
