"""The rows, columns and boxes of a sudoku, in each of which a digit stands once."""

SIDE = 9

Cells = tuple[int, ...]  # In reading order; 0 is empty.

UNITS = [
    *([row * SIDE + col for col in range(SIDE)] for row in range(SIDE)),
    *([row * SIDE + col for row in range(SIDE)] for col in range(SIDE)),
    *(
        [(top + row) * SIDE + left + col for row in range(3) for col in range(3)]
        for top in (0, 3, 6)
        for left in (0, 3, 6)
    ),
]


def clash(cells: Cells, cell: int, digit: int) -> int | None:
    """Another cell of the same row, column or box that holds the digit."""
    row, col = divmod(cell, SIDE)
    peers = UNITS[row] + UNITS[SIDE + col] + UNITS[2 * SIDE + row // 3 * 3 + col // 3]
    return next((peer for peer in peers if cells[peer] == digit and peer != cell), None)
