"""Sudoku. `puzzle.py` has the rules, and `problem.py` a quicker way through them."""
