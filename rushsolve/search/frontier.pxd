cimport cython

@cython.final
cdef class Frontier:
    cdef dict buckets
    cdef list scores
    cdef object score

    cdef void push(self, object score, Py_ssize_t node) except *
    cdef Py_ssize_t pop(self) except -1
