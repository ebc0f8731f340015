cimport cython
from rushsolve.search.algorithm cimport Algorithm
from rushsolve.search.frontier cimport Frontier
from rushsolve.search.scorers cimport Scorer
from rushsolve.search.space cimport Space
from rushsolve.search.store cimport Store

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
