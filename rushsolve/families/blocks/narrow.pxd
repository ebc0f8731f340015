cimport cython
from libc.stdint cimport uint32_t, uint64_t
from rushsolve.engine cimport bitwise
from rushsolve.engine.store cimport Store
from rushsolve.families.blocks.space cimport BlockSpace

cdef uint64_t WORD

cdef class NarrowBlockSpace(BlockSpace):
    cdef uint64_t[64] overlapping, adjacent, in_range, mirror
    cdef uint64_t[65] place
    cdef uint32_t[65] index

    @cython.locals(state=uint64_t, rest=uint64_t, image=uint64_t, once=uint64_t, twice=uint64_t,
                   bit=uint64_t, last=uint64_t, blocked=uint64_t, free=uint64_t, others=uint64_t,
                   others_image=uint64_t, waiting=uint64_t, first=Py_ssize_t, pieces=Py_ssize_t,
                   piece=Py_ssize_t, index=Py_ssize_t, movers=Py_ssize_t)
    cdef Py_ssize_t expand(self, Store store, Py_ssize_t node, Py_ssize_t at) except -1
    @cython.final
    @cython.locals(parent=Py_ssize_t, new=uint64_t, in_image=uint64_t)
    cdef inline uint64_t _just_moved(self, Store store, Py_ssize_t node, uint64_t image) noexcept
    cdef bint is_goal(self, Store store, Py_ssize_t node) except -1
