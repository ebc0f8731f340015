cimport cython
from rushsolve.engine.space cimport Space
from rushsolve.engine.store cimport Store

cdef class NumberedSpace(Space):
    cdef object moves, apply, key, goal_test, plain
    cdef list states
    cdef dict numbers

    @cython.locals(own=Py_ssize_t, number=Py_ssize_t)
    cdef Py_ssize_t expand(self, Store store, Py_ssize_t node, Py_ssize_t at) except -1
    cdef bint is_goal(self, Store store, Py_ssize_t node) except -1
