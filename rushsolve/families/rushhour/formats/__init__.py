"""The ways in which people write a Rush Hour board, a file each, the most general last."""

from rushsolve.families.rushhour.formats import grid, jam, line, table

FORMATS = (line.FORMAT, table.FORMAT, jam.FORMAT, grid.FORMAT)
