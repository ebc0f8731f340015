cimport cython
from rushsolve.engine.plain.heap cimport Heap
from rushsolve.engine.plain.rules cimport checked_cost, checked_estimate
from rushsolve.engine.plain.search cimport TreeSearch

cdef class BestFirst(TreeSearch):
    cdef object scorer
    cdef public object ceiling
    cdef readonly dict depths
    cdef list keys, node_depths
    cdef Heap frontier

    @cython.locals(states=list, keys=list, parents=list, last_moves=list, depths=dict,
                   frontier=Heap, watched=bint, node=Py_ssize_t, parent=object, estimate=object)
    cpdef bint run(self, Py_ssize_t effort) except -1
