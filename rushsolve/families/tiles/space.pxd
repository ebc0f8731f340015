cimport cython
from libc.stdint cimport uint64_t
from rushsolve.engine.space cimport Space
from rushsolve.engine.store cimport Store

cdef uint64_t ONE
cdef int MISPLACED

cdef class GridSpace(Space):
    cdef int cells
    cdef int degree[100]
    cdef int around[400]

cdef class TileSpace(GridSpace):
    cdef object puzzle
    cdef bint reduced
    cdef int rows, columns, bits, blank, misplaced, manhattan
    cdef int homes[100]
    cdef int row[100]
    cdef int col[100]
    cdef int ends[100]

    @cython.final
    @cython.locals(at=int)
    cdef inline int _home(self, Store store, Py_ssize_t node, int cell) noexcept
    @cython.locals(gap=int, parent=Py_ssize_t, index=int, cell=int, swap=uint64_t, old=int, new=int)
    cdef Py_ssize_t expand(self, Store store, Py_ssize_t node, Py_ssize_t at) except -1
    @cython.locals(cell=int)
    cdef bint is_goal(self, Store store, Py_ssize_t node) except -1
    @cython.final
    @cython.locals(misplaced=int, manhattan=int, cell=int, home=int)
    cdef void _measure(self, Store store, Py_ssize_t node) noexcept
    cdef int term(self, int index, Store store, Py_ssize_t node) except -1
    @cython.locals(conflicts=int, row=int, col=int)
    cdef int estimate(self, Store store, Py_ssize_t node, int enough) except -1
    @cython.final
    @cython.locals(present=int, longest=int, index=int, cell=int, home=int, in_line=bint, run=int)
    cdef inline int _conflicts(self, int first, int stride, int count) noexcept
