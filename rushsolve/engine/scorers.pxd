cimport cython
from libc.stdint cimport int64_t
from rushsolve.engine.space cimport Space
from rushsolve.engine.store cimport Store

cdef class Scorer:
    cdef readonly bint newest_first, uses_estimate, proves, by_depth
    cdef readonly object sums

    cdef object score(self, Space space, Store store, Py_ssize_t node, int depth, int estimate)
    cdef int bound(self, object score) except -1

cdef class Expression(Scorer):
    cdef int count
    cdef int levels[32]
    cdef int terms[32]
    cdef int64_t weights[32]
    cdef int64_t depth_weight
    cdef bint breaks_ties

    @cython.locals(total=int64_t, index=int, term=int, sums=tuple)
    cdef object score(self, Space space, Store store, Py_ssize_t node, int depth, int estimate)
    @cython.locals(total=int64_t)
    cdef int bound(self, object score) except -1
