"""The user's own code: puzzles and scorers, and the Python files that hold them."""
