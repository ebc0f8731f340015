"""The options that say how to read a puzzle. They override the settings in its file."""

from typing import NamedTuple

from rushsolve.reading.settings import SETTINGS


class ReadOptions(NamedTuple):
    kind: str | None = None
    target: str | None = None
    size: int | str | None = None
    goal: str | None = None
    exit: str | None = None
    encoding: str | None = None
    strict: bool = False
    keeps_extra_keys: bool = (
        False  # Whether a record's own keys, such as `student`, are used later.
    )

    def given(self) -> dict[str, str]:
        return {key: str(getattr(self, key)) for key in SETTINGS if getattr(self, key) is not None}
