from rushsolve.families.family import Family
from rushsolve.families.rushhour.formats import FORMATS
from rushsolve.families.rushhour.notation import read_slide
from rushsolve.families.rushhour.problem import RushHourProblem
from rushsolve.families.rushhour.scenes import scenes
from rushsolve.families.rushhour.writing import WRITERS, write_line

FAMILY = Family("rushhour", RushHourProblem, FORMATS, write_line, WRITERS, scenes, read_slide)
