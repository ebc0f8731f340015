cimport cython
from libc.stdint cimport uint32_t, uint64_t
from rushsolve.engine cimport bitwise
from rushsolve.engine.space cimport Space
from rushsolve.engine.store cimport Store

cdef uint64_t WORD
cdef Py_ssize_t MAX_WORDS
cdef str DIRECTIONS

cdef class BlockSpace(Space):
    cdef object layout
    cdef bint can_turn, long_moves, mirrored, skips_moves
    cdef int pieces, fields
    cdef uint64_t visit, floor_low, floor_high, empty_low, empty_high, swept_low, swept_high
    cdef uint64_t[::1] low, high, bits, span, seen
    cdef uint32_t[::1] beside, word, image, rank
    cdef uint64_t[128] key
    cdef uint64_t[64] flags, wanted, goal_mask
    cdef uint32_t[128] place_of, queue, came_from, field_bit, field_mask, field_first
    cdef uint32_t[4096] flag_place

    @cython.final
    @cython.locals(place=Py_ssize_t)
    cdef void _tabulate_packing(self) except *
    @cython.locals(piece=Py_ssize_t, old=Py_ssize_t, new=Py_ssize_t, index=Py_ssize_t,
                   last=Py_ssize_t, moves=list)
    cpdef list moves_along(self, list path)
    @cython.final
    @cython.locals(width=Py_ssize_t, count=Py_ssize_t, word=Py_ssize_t, at=Py_ssize_t,
                   flags=uint64_t, bit=uint32_t, number=uint32_t)
    cdef void load(self, Store store, Py_ssize_t node) noexcept
    @cython.final
    @cython.locals(low=uint64_t, high=uint64_t, at=Py_ssize_t)
    cdef inline void _find_empty(self) noexcept
    @cython.final
    @cython.locals(low=uint64_t, high=uint64_t, can=bint, direction=Py_ssize_t, near=Py_ssize_t)
    cdef inline bint _can_move(self, Py_ssize_t place) noexcept
    @cython.final
    @cython.locals(low=uint64_t, high=uint64_t, head=Py_ssize_t, end=Py_ssize_t,
                   direction=Py_ssize_t, near=Py_ssize_t, fits=bint)
    cdef inline Py_ssize_t _reach(self, Py_ssize_t place) noexcept
    @cython.final
    @cython.locals(image=Py_ssize_t)
    cdef inline void _toggle(self, Py_ssize_t place) noexcept
    @cython.final
    @cython.locals(width=Py_ssize_t, side=Py_ssize_t, word=Py_ssize_t)
    cdef inline void _stage(self, Store store, Py_ssize_t at) noexcept
    @cython.locals(first=Py_ssize_t, movers=Py_ssize_t, piece=Py_ssize_t, place=Py_ssize_t,
                   image=Py_ssize_t, index=Py_ssize_t, last=Py_ssize_t, end=Py_ssize_t,
                   near=Py_ssize_t, last_low=uint64_t, last_high=uint64_t, is_clear=bint,
                   min_rank=uint32_t)
    cdef Py_ssize_t expand(self, Store store, Py_ssize_t node, Py_ssize_t at) except -1
    @cython.final
    @cython.locals(first=Py_ssize_t, changes=int, last=Py_ssize_t, image_changes=int, is_new=bint,
                   last_of_image=Py_ssize_t, piece=Py_ssize_t, place=Py_ssize_t, image=Py_ssize_t)
    cdef inline Py_ssize_t _last_moved(self, Store store, Py_ssize_t parent) noexcept
    @cython.final
    @cython.locals(low=uint64_t, high=uint64_t, index=Py_ssize_t)
    cdef inline void _sweep(self, Py_ssize_t end) noexcept
    @cython.locals(word=Py_ssize_t)
    cdef bint is_goal(self, Store store, Py_ssize_t node) except -1
    @cython.final
    @cython.locals(codes=list, piece=Py_ssize_t, old=Py_ssize_t, new=Py_ssize_t, index=Py_ssize_t)
    cdef tuple _find_move(self, object change, object change_of_image)
    @cython.final
    @cython.locals(route=str, came_from=Py_ssize_t, direction=Py_ssize_t)
    cdef str _route(self, Py_ssize_t index)
