from rushsolve.families.family import Family
from rushsolve.families.sudoku.formats import FORMATS
from rushsolve.families.sudoku.problem import SudokuProblem
from rushsolve.families.sudoku.scenes import scenes
from rushsolve.families.sudoku.writing import WRITERS, write_line

FAMILY = Family("sudoku", SudokuProblem, FORMATS, write_line, WRITERS, scenes)
