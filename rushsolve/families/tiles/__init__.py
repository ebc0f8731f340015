from rushsolve.families.family import Family
from rushsolve.families.tiles.formats import FORMATS
from rushsolve.families.tiles.problem import TilesProblem
from rushsolve.families.tiles.scenes import scenes
from rushsolve.families.tiles.writing import WRITERS, write_line

FAMILY = Family("tiles", TilesProblem, FORMATS, write_line, WRITERS, scenes)
