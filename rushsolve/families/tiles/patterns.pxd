cimport cython
from libc.stdint cimport uint8_t, uint64_t
from rushsolve.families.tiles.space cimport GridSpace
from rushsolve.search.bfs cimport Flood
from rushsolve.search.store cimport Store

cdef uint64_t ONE

cdef class GroupSpace(GridSpace):
    cdef int size, columns
    cdef uint64_t board, not_left, not_right

    @cython.final
    @cython.locals(before=uint64_t, sideways=uint64_t)
    cdef inline uint64_t _region(self, uint64_t region, uint64_t free) noexcept
    @cython.locals(key=uint64_t, region=uint64_t, cells=uint64_t, free=uint64_t, reach=uint64_t,
                   cell=uint64_t, to=uint64_t, tile=int, index=int)
    cdef Py_ssize_t expand(self, Store store, Py_ssize_t node, Py_ssize_t at) except -1

@cython.locals(store=Store, index=uint64_t, depth=int, first=Py_ssize_t, end=Py_ssize_t, node=Py_ssize_t)
cpdef void fill_table(uint8_t[::1] table, Flood flood) except *
