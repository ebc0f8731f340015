cimport cython
from libc.stdint cimport uint32_t, uint64_t
from rushsolve.families.rushhour.census.layouts cimport Layouts
from rushsolve.families.rushhour.census.search cimport FleetSearch

cdef uint64_t WORD, FIRST_COLUMN
cdef int TARGET_GROUP, MAX_LAYOUTS, ROWS, COLUMNS, TAKEN, NEEDED

@cython.final
cdef class PuzzleFinder:
    cdef Layouts layouts
    cdef FleetSearch search, trial
    cdef object budget
    cdef list found
    cdef uint64_t walls, target_places, goal
    cdef int target_row, line_count
    cdef int[16] lines, first_group, stop_group
    cdef uint64_t[2] rest
    cdef uint64_t[::1] placings
    cdef uint32_t[::1] farthest

    @cython.locals(layouts=Layouts)
    cpdef list find(self, list groups, uint64_t walls, budget)
    @cython.locals(line=int, group=int, end=Py_ssize_t)
    cdef void _choose_groups(self, int depth, Py_ssize_t first, Py_ssize_t stop)
    @cython.locals(layouts=Layouts, side=int, end=Py_ssize_t, shift=int, settled=uint64_t,
                   room=Py_ssize_t, at=Py_ssize_t, layout=int, cells=uint64_t, taken=uint64_t, needed=uint64_t)
    cdef Py_ssize_t _extend_placings(self, int line, int group, Py_ssize_t first, Py_ssize_t stop) except -1
    @cython.locals(search=FleetSearch, at=Py_ssize_t, done=Py_ssize_t, node=Py_ssize_t, layers=list)
    cdef void _search_fleet(self, Py_ssize_t first, Py_ssize_t stop)
    @cython.locals(search=FleetSearch, clusters_left=Py_ssize_t, cluster=Py_ssize_t, first=Py_ssize_t,
                   stop=Py_ssize_t, node=Py_ssize_t, best=Py_ssize_t, moves=int)
    cdef void _evaluate_clusters(self, list layers)
    @cython.locals(side=int)
    cdef bint _comes_before(self, Py_ssize_t node, Py_ssize_t other) noexcept
    @cython.locals(cells=uint64_t, places=uint64_t, line=int, layout=int)
    cdef uint64_t _cells(self, Py_ssize_t node, int side) noexcept
    @cython.locals(byte=int)
    cdef inline int _layout(self, int line, uint64_t places) noexcept
    @cython.locals(rows=uint64_t, columns=uint64_t, idle_rows=uint64_t, idle_columns=uint64_t,
                   walls=uint64_t, row=uint64_t, column=uint64_t, wall=uint64_t, _=int)
    cdef bint _is_minimal(self, Py_ssize_t node, int moves) except -1
    @cython.locals(trial=FleetSearch, side=int, line=int, layout=int, done=Py_ssize_t, left=int,
                   first=Py_ssize_t, node=Py_ssize_t)
    cdef bint _is_shorter(self, uint64_t rows, uint64_t columns, uint64_t walls, int moves) except -1
    @cython.locals(search=FleetSearch, states=Py_ssize_t, other=Py_ssize_t, bit=int, line=int,
                   place=int, start=object, rows=object, columns=object)
    cdef void _record(self, Py_ssize_t node, int moves, Py_ssize_t cluster)
