"""Notes: what a result tells the user beside its answer."""

from collections.abc import Iterable
from typing import Any, Self

from rushsolve.wording import listed


class Note(str):
    """A sentence for people, with a code and values for the program.

    It is a string because results hand their notes to users as strings. Our own logic must only
    ever look at `code` and `values`, so that the wording is free to change.
    """

    code: str
    values: dict[str, Any]

    def __new__(cls, code: str, sentence: str, **values: Any) -> Self:
        note = super().__new__(cls, sentence)
        note.code, note.values = code, values
        return note

    def __getnewargs__(self) -> tuple[str, str]:  # type: ignore[override]
        return self.code, str(self)


def code_of(note: str) -> str | None:
    """None for a plain string, such as a note that a user's own reader has added."""
    return note.code if isinstance(note, Note) else None


GUESSES = {
    "kind": "use --kind to say what kind of puzzle it is",
    "goal": "use --goal to give the goal",
    "target": "use --target to name the target",
    "exit": "use --exit to say where the exit is",
    "pieces": "give each piece a label of its own, and write . for an empty cell and # for a wall",
    "size": "use --size to give the size",
    "axes": "add a header that names the columns, or convert the board with `show --as grid`",
    "encoding": "use --encoding to name the encoding",
    "picture": "write the board as text with `show --as grid`, check it, and use that instead",
    "skipped": "remove what was not used, or make it a comment",
}
"""The codes of the notes that report a guess, the most important first, and how to avoid each."""


def assumed(notes: Iterable[str]) -> list[str]:
    """What was guessed. It comes from the notes alone, so the two can't disagree."""
    codes = set(map(code_of, notes))
    return [code for code in GUESSES if code in codes] if codes else []


def merge_notes(notes: Iterable[str]) -> tuple[str, ...]:
    """One note for each kind of guess, the most important first, and then the other notes."""
    notes = list(dict.fromkeys(notes))
    guesses = []
    for code in assumed(notes):
        alike = [note for note in notes if isinstance(note, Note) and note.code == code]
        alike.sort(key=_is_harmless)
        whole = Note(code, "; ".join(alike), harmless=all(map(_is_harmless, alike)))
        guesses.append(whole if alike[1:] else alike[0])
    return *guesses, *(note for note in notes if code_of(note) not in GUESSES)


def guess_warning(notes: Iterable[str], is_surprising: bool) -> str:
    """The warning to show beside a verdict that a guess could have changed, or an empty string.

    Even a skipped title counts against a surprising verdict, such as "unsolvable".
    """
    codes = assumed(note for note in notes if is_surprising or not _is_harmless(note))
    others = [code for code in codes if code != "picture"]
    names = ["what was skipped" if code == "skipped" else f"the {code}" for code in others]
    warnings = [f"This depends on a guess about {listed(names)}; see the notes."] if names else []
    if "picture" in codes:
        warnings.append("The board was read from a picture; check that the drawing matches it.")
    return " ".join(warnings)


def _is_harmless(note: str) -> bool:
    """Whether it only reports something like a title, which hardly ever affects the puzzle."""
    return isinstance(note, Note) and bool(note.values.get("harmless"))
