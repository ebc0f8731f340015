"""Moves that are named somewhere in free text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

# A move stands apart from its neighbours, unlike the `12-25` in a date or a file's name.
BEFORE = r"(?<![\w/+])(?<!\w[.-])(?<![0-9]:)"
AFTER = r"(?![\w/%])(?![.:-][0-9])"


class Mention(NamedTuple):
    start: int
    end: int
    move: str
    """As the puzzle's `spell` reads it."""
    sure: bool = True
    """False if it may as well be an ordinary number or word, as `8` and `up` may."""


def mentions_of(pattern: str, text: str, sure: bool = True) -> Iterator[Mention]:
    for match in re.finditer(f"{BEFORE}(?:{pattern}){AFTER}", text):
        yield Mention(*match.span(), match[0], sure)


def blanked(match: re.Match[str]) -> str:
    """Spaces in place of a match, so that all else keeps its place in the text."""
    return re.sub(r".", " ", match[0])
