from rushsolve.families.family import Family
from rushsolve.families.sudoku.formats import FORMATS
from rushsolve.families.sudoku.problem import SudokuProblem
from rushsolve.families.sudoku.scenes import scenes
from rushsolve.families.sudoku.writing import WRITERS, write_line

CONTENDERS = ("dfs", "bfs", "idastar")
FAMILY = Family("sudoku", SudokuProblem, CONTENDERS, FORMATS, write_line, WRITERS, scenes)
