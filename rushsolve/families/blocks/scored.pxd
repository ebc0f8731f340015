cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from rushsolve.engine cimport bitwise
from rushsolve.engine.store cimport Store
from rushsolve.families.blocks.space cimport BlockSpace

cdef int INFINITE, LEVELS

cdef class ScoredSpace(BlockSpace):
    cdef uint32_t[::1] distance, squares, weight
    cdef int stride, places
    cdef uint8_t[::1] visits
    cdef uint64_t goal_low, goal_high
    cdef uint32_t[128] misplaced

    @cython.final
    @cython.locals(count=int, piece=int)
    cdef int _list_misplaced(self, Store store, Py_ssize_t node) noexcept
    @cython.locals(misplaced=int, total=int, at=int, piece=int, place=Py_ssize_t, low=uint64_t,
                   high=uint64_t, in_the_way=uint64_t)
    cdef int estimate(self, Store store, Py_ssize_t node, int enough) except -1
    @cython.final
    @cython.locals(rings=int, head=int, end=int, at=int, piece=int, direction=int, near=Py_ssize_t,
                   low=uint64_t, high=uint64_t)
    cdef int _count_rings(self, Py_ssize_t place) noexcept
    @cython.locals(first=Py_ssize_t, total=int, nearest=int, at=int, direction=int,
                   place=Py_ssize_t, near=Py_ssize_t, low=uint64_t, high=uint64_t)
    cdef int guess(self, Store store, Py_ssize_t node) except -1
    @cython.final
    @cython.locals(needed=int, total=int, stride=int, found=int, _=int, wider_low=uint64_t,
                   wider_high=uint64_t)
    cdef int _to_empty(self, uint64_t low, uint64_t high) noexcept
    @cython.final
    @cython.locals(first=int, fewest=int, piece=int, at=int)
    cdef int _rarest_visit_count(self, int guess) noexcept
    @cython.locals(misplaced=int, total=int, at=int, guess=int)
    cdef int term(self, int index, Store store, Py_ssize_t node) except -1
