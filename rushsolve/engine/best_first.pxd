cimport cython
from rushsolve.engine.algorithm cimport Algorithm
from rushsolve.engine.frontier cimport Frontier
from rushsolve.engine.scorers cimport Scorer
from rushsolve.engine.space cimport Space
from rushsolve.engine.store cimport Store

cdef class BestFirst(Algorithm):
    cdef Scorer scorer
    cdef Store store
    cdef bint reopened
    cdef Frontier frontier

    @cython.locals(store=Store, space=Space, node=Py_ssize_t, first=Py_ssize_t, end=Py_ssize_t,
                   child=Py_ssize_t, depth=int)
    cdef void step(self) except *
    @cython.final
    @cython.locals(store=Store, space=Space, scorer=Scorer, known=Py_ssize_t, node=Py_ssize_t,
                   before=int, estimate=int)
    cdef void _consider(self, Py_ssize_t staged, int depth) except *
