"""Limits on input. They are far above what real files need, and make junk fail quickly."""

MAX_LINE = 100_000_000  # Characters in a line or a JSON document, which may hold many puzzles.
MAX_PYTHON_LIST = 10_000_000  # Characters. Python's parser takes far more memory than JSON's.
MAX_SOLUTION = 10_000_000  # Characters.
MAX_PUZZLE_TEXT = 20_000  # Characters in one puzzle.
MAX_PUZZLE_LINES = 1_000
MAX_NESTING = 20  # Brackets within brackets.
MAX_NUMBER = 999_999  # A coordinate, a length, a size or a tile.
MAX_SIDE = 16  # Cells in a row of a grid. A line with more holds a whole puzzle.

TOO_LONG = f"this has more than {MAX_PUZZLE_TEXT:,} characters, which is longer than any puzzle"
