cimport cython

@cython.final
cdef class Frontier:
    cdef bint newest_first
    cdef dict buckets
    cdef list scores
    cdef object score

    @cython.locals(bucket=list)
    cdef void push(self, object score, Py_ssize_t node) except *
    @cython.locals(bucket=list)
    cdef Py_ssize_t pop(self) except -1
