cdef class PlainSearch:
    cdef public object rules, budget, solution, bound
    cdef public bint finished
    cdef public Py_ssize_t expanded

    cpdef bint run(self, Py_ssize_t effort) except -1

cdef class TreeSearch(PlainSearch):
    cdef list states, parents, last_moves
