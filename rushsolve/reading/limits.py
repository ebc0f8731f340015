"""Limits on input. They lie far above what real files hold, and make junk fail quickly."""

MAX_LINE = 10_000_000  # Characters. A JSON array of many puzzles may be one line.
MAX_PUZZLE_TEXT = 20_000  # Characters in one puzzle.
MAX_PUZZLE_LINES = 1_000
MAX_NESTING = 20  # Brackets within brackets.
MAX_VALUES = 1_000_000  # In one object or inner list. An outermost list may be of any length.
MAX_NUMBER = 999_999  # A coordinate, a length, a size or a tile.
