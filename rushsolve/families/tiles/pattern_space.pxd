cimport cython
from libc.stdint cimport uint8_t, uint64_t
from rushsolve.families.tiles.space cimport GridSpace
from rushsolve.engine.store cimport Store

cdef uint64_t ONES, WORD

cdef class PatternSpace(GridSpace):
    cdef object puzzle
    cdef list flip, goal, order
    cdef uint8_t[::1] tables
    cdef uint64_t tile_bits, goal_key
    cdef Py_ssize_t third
    cdef int group_bits
    cdef int mirror[16]

    @cython.locals(key=uint64_t, mirrored=uint64_t, parent=Py_ssize_t, gap=int, before=int,
                   index=int, cell=int)
    cdef Py_ssize_t expand(self, Store store, Py_ssize_t node, Py_ssize_t at) except -1
    cdef bint is_goal(self, Store store, Py_ssize_t node) except -1
    cdef int estimate(self, Store store, Py_ssize_t node, int enough) except -1
    @cython.final
    @cython.locals(size=uint64_t, total=int)
    cdef inline int _look_up(self, uint64_t key) noexcept

@cython.locals(differences=uint64_t, zeros=uint64_t, change=uint64_t)
cdef uint64_t slide(uint64_t key, uint64_t cell) noexcept
