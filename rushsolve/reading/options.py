"""What the user says about the puzzles, beyond what their files say."""

from typing import NamedTuple


class ReadOptions(NamedTuple):
    kind: str | None = None
    target: str | None = None
    size: int | str | None = None
    goal: str | None = None
