"""Private. A file or a folder for each family of puzzles, and the table of them."""

from rushsolve.families import pegs_formats as pegs
from rushsolve.families.gravebox import formats as gravebox
from rushsolve.families.rushhour import formats as rushhour
from rushsolve.families.sudoku import formats as sudoku
from rushsolve.families.tiles import formats as tiles

FAMILIES = {
    "rushhour": rushhour.FORMATS,
    "gravebox": gravebox.FORMATS,
    "tiles": tiles.FORMATS,
    "pegs": pegs.FORMATS,
    "sudoku": sudoku.FORMATS,
}
