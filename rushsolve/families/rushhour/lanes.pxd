cimport cython
from libc.stdint cimport uint64_t
from rushsolve.engine.store cimport Store

cdef int EMPTY, WALL, MAX_SIDE, NO_VEHICLE

@cython.final
cdef class Lanes:
    cdef readonly object board
    cdef readonly int count, target, exit_place
    cdef readonly bint exit_is_forth
    cdef int[128] base, stride, length, horizontal, lane, start, lowest, highest

    @cython.locals(vehicle=int, row=int, col=int, length=int, horizontal=bint, cells=int, start=int,
                   vehicles=tuple)
    cdef void _measure(self, bytes grid, int height, int width) except *
    @cython.locals(room=int, number=int)
    cdef int _room(self, bytes grid, int vehicle, int index, int end, int step) noexcept
    @cython.locals(vehicle=int, places=int)
    cpdef int count_places(self) noexcept
    @cython.locals(vehicle=int, place=int, index=int)
    cdef bytes grid(self, list places)
    @cython.locals(vehicle=int, distance=int, total=int, index=Py_ssize_t, vehicles=tuple)
    cdef list write_moves(self, list slides)

@cython.final
cdef class Occupancy:
    cdef Lanes lanes
    cdef int[128] place, moved
    cdef uint64_t[8] words
    cdef int[256] owner, front, step, room

    @cython.locals(count=int, word=int, vehicle=int, index=int, new=uint64_t, changes=uint64_t)
    cdef void load(self, Store store, Py_ssize_t node) noexcept
    @cython.locals(first=int, last=int)
    cdef inline void _set_place(self, int vehicle, int place) noexcept
    @cython.locals(index=int)
    cdef inline void _set_owner(self, int vehicle, int owner) noexcept
