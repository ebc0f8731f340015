cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t
from rushsolve.engine cimport bitwise
from rushsolve.families.rushhour.census.layouts cimport Layouts

cdef Py_ssize_t BATCH, MAX_CHILDREN, MIN_SLOT_BITS, CHECK_EVERY
cdef uint64_t ONE, WORD, ROW_MIXER, COLUMN_MIXER

@cython.final
cdef class FleetSearch:
    cdef Layouts layouts
    cdef object budget
    cdef int[16] groups
    cdef uint64_t[16][256] in_rows, in_columns
    cdef uint64_t[128] field, before
    cdef uint64_t[2] forth, back, walled, mixers
    cdef uint32_t[257] words
    cdef uint64_t[258] moves
    cdef uint64_t[::1] positions, known
    cdef uint32_t[::1] parents, starts, clusters, slots
    cdef Py_ssize_t count, room, start_count
    cdef int64_t epoch, checked, slot_mask
    cdef int shift
    cdef int64_t expanded

    @cython.locals(side=int, row=int, column=int, cell=int)
    cdef void begin(self, uint64_t walls)
    cdef inline uint64_t _covering(self, int line, int cell) noexcept
    @cython.locals(layouts=Layouts, group=int, side=int, shift=int, touching=uint64_t, cell=int,
                   layout=int, along=uint64_t, across=uint64_t, at=Py_ssize_t, place=int)
    cdef void _tabulate_line(self, int line, int cells) noexcept
    @cython.locals(node=Py_ssize_t)
    cdef void add_start(self, uint64_t rows, uint64_t columns)
    @cython.locals(last=Py_ssize_t, first_child=Py_ssize_t)
    cdef void expand(self, Py_ssize_t first, Py_ssize_t stop, uint64_t row_moves, uint64_t column_moves)
    @cython.locals(listed=Py_ssize_t, node=Py_ssize_t, rows=uint64_t, columns=uint64_t,
                   blocked_rows=uint64_t, blocked_columns=uint64_t, line=Py_ssize_t,
                   byte=uint64_t, moves=uint64_t)
    cdef Py_ssize_t _choose_moves(self, Py_ssize_t first, Py_ssize_t stop, uint64_t row_moves, uint64_t column_moves) noexcept
    @cython.locals(forth=uint64_t, back=uint64_t, ahead=uint64_t, behind=uint64_t)
    cdef inline uint64_t _slides(self, int side, uint64_t taken, uint64_t blocked) noexcept
    cdef inline Py_ssize_t _list(self, Py_ssize_t word, uint64_t moves, uint64_t wanted, Py_ssize_t listed) noexcept
    @cython.locals(count=Py_ssize_t, index=Py_ssize_t, moves=uint64_t, word=Py_ssize_t, bit=uint64_t,
                   side=Py_ssize_t, start=uint32_t, moved=uint64_t, other=uint64_t, slot=uint64_t,
                   node=int64_t, at=Py_ssize_t, is_last=uint64_t)
    cdef void _add_children(self, Py_ssize_t listed) noexcept
    @cython.locals(parent=Py_ssize_t, later_rows=uint64_t, later_columns=uint64_t, child=Py_ssize_t,
                   word=Py_ssize_t, is_sibling=uint64_t, side=Py_ssize_t, old=uint64_t, new=uint64_t,
                   left=Py_ssize_t, reached=Py_ssize_t)
    cdef void _note_known_moves(self, Py_ssize_t first_child) noexcept
    @cython.locals(start=Py_ssize_t)
    cdef void _merge(self, uint32_t one, uint32_t other) noexcept
    @cython.locals(node=Py_ssize_t)
    cdef void _make_room(self)
    cdef void _forget_nodes(self)
    @cython.locals(rows=uint64_t, columns=uint64_t, slot=uint64_t)
    cdef void _enter(self, Py_ssize_t node) noexcept
