cimport cython

cdef int EMPTY, WALL, FARTHEST

@cython.final
cdef class Lanes:
    cdef readonly object board
    cdef readonly int count
    cdef readonly int target, exit_place
    cdef readonly bint outward
    cdef int base[128]
    cdef int stride[128]
    cdef int length[128]
    cdef int horizontal[128]
    cdef int lane[128]
    cdef int start[128]
    cdef int lowest[128]
    cdef int highest[128]

    @cython.locals(v=int, row=int, col=int, length=int, horizontal=bint, cells=int, vehicles=tuple)
    cdef void _measure(self, bytes grid, int height, int width) except *
    @cython.locals(room=int, number=int)
    cdef int _room(self, bytes grid, int v, int index, int end, int direction) noexcept
    @cython.locals(v=int, places=int)
    cpdef int count_places(self) noexcept
    @cython.locals(v=int, place=int, index=int)
    cdef bytes grid(self, list places)
    @cython.locals(v=int, distance=int, total=int, index=Py_ssize_t, vehicles=tuple)
    cdef list name(self, list slides)
