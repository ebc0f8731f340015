from rushsolve.families.family import Family
from rushsolve.families.pegs.formats import FORMATS
from rushsolve.families.pegs.problem import pegs_problem
from rushsolve.families.pegs.scenes import scenes
from rushsolve.families.pegs.writing import WRITERS, write_line

FAMILY = Family("pegs", pegs_problem, FORMATS, write_line, WRITERS, scenes)
