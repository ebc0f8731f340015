cimport cython
from rushsolve.engine.space cimport Space
from rushsolve.engine.store cimport Store

@cython.final
cdef class Stepper:
    cdef Space space
    cdef Store store
    cdef int far

    @cython.locals(node=Py_ssize_t, end=Py_ssize_t)
    cpdef list children(self, object state)
    @cython.locals(estimate=int)
    cpdef object estimate(self, object state)
