cimport cython
from rushsolve.search.algorithm cimport Algorithm
from rushsolve.search.bfs cimport Flood
from rushsolve.search.store cimport Store

cdef class Bidirectional(Algorithm):
    cdef Flood forward, backward, growing, waiting

    @cython.locals(side=Flood, other=Flood, first=Py_ssize_t, depth=int)
    cdef void step(self) except *
    @cython.final
    @cython.locals(near=Store, far=Store, node=Py_ssize_t, twin=Py_ssize_t)
    cdef void _look_for_meeting(self, Py_ssize_t first) except *
