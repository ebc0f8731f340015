from rushsolve.families.family import Family
from rushsolve.families.rushhour.formats import FORMATS
from rushsolve.families.rushhour.problem import RushHourProblem
from rushsolve.families.rushhour.scenes import scenes
from rushsolve.families.rushhour.writing import WRITERS, write_line

CONTENDERS = ("bfs", "astar", "depth+blockers", "depth+2*chain", "blockers,depth", "dfs")
FAMILY = Family("rushhour", RushHourProblem, CONTENDERS, FORMATS, write_line, WRITERS, scenes)
