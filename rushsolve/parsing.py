"""Turns blocks into puzzles. The first family that recognises a block reads it."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

from rushsolve.errors import PuzzleError, quoted, unknown
from rushsolve.families import FAMILIES
from rushsolve.families.pairs import ParsedBlock
from rushsolve.families.public_formats import redrawn
from rushsolve.families.rushhour.family import RUSH_HOUR
from rushsolve.families.rushhour.formats.line import read_usual
from rushsolve.families.unrecognised import (
    error_for_whole_file,
    explain_other_input,
    explain_unrecognised,
)
from rushsolve.notes import GUESSES, Note, assumed, merge_notes
from rushsolve.puzzle import Puzzle
from rushsolve.reading.account import Account
from rushsolve.reading.block import Block
from rushsolve.reading.grids import flat, is_rectangle, touching_fraction
from rushsolve.reading.lines import Line
from rushsolve.reading.oneline import STANDARD_LINE
from rushsolve.reading.options import ReadOptions
from rushsolve.reading.records import cells_in
from rushsolve.reading.row_pattern import RowPattern
from rushsolve.reading.settings import SETTINGS
from rushsolve.regex import regex
from rushsolve.rules import Rules

MAX_HELD_LINES = 2000

_SIX_ROWS = regex(r"(?:\S{6}(?:\n|$)){6}|(?:\S(?: \S){5}(?:\n|$)){6}")

Parsed = Puzzle[Any] | PuzzleError


class Entry(NamedTuple):
    """One puzzle of an input. It is parsed only when it is needed, perhaps in a worker."""

    source: str | None
    line: int | None
    content: Block | str | Puzzle[Any] | Exception | Callable[[], Parsed]
    """A line with no title or setting is kept as a string, which is faster to send to a worker."""
    options: ReadOptions = ReadOptions()
    notes: tuple[Note, ...] = ()  # About the whole file.
    name: str | None = None  # What its file calls it.

    def puzzle(self) -> Puzzle[Any]:
        """The one place where all notes meet, and where `--strict` is applied."""
        try:
            puzzle = self._parsed()
        except PuzzleError as error:
            if not self.notes:
                raise
            reason = f"{self.notes[0]}. After it was read that way, {error.reason}"
            raise PuzzleError(reason, error.source, error.line, error.kind) from None
        if puzzle.notes or self.notes:
            puzzle.notes = merge_notes(filter(self._should_report, (*puzzle.notes, *self.notes)))
        if self.options.strict and (codes := assumed(puzzle.notes)):
            guesses = zip(puzzle.notes, map(GUESSES.get, codes), strict=False)
            reason = "; ".join(f"{guess} ({remedy})" for guess, remedy in guesses)
            reason = f"--strict does not allow guesses, but {reason}"
            raise PuzzleError(reason, self.source, self.line, puzzle.kind, code="strict")
        return puzzle

    def _parsed(self) -> Puzzle[Any]:
        content = self.content
        if isinstance(content, str):
            if rules := read_usual(content):
                return _placed(Puzzle(rules, RUSH_HOUR), self.source, self.line)
            line = Line(self.line or 0, content)
            content = Block(self.line, [line], source=self.source, is_single=True)
        if isinstance(content, Block):
            ((_, content),) = parse(content)
        elif callable(content):
            content = content()
        if isinstance(content, Exception):
            raise content
        return content

    def _should_report(self, note: str) -> bool:
        is_about_keys = isinstance(note, Note) and "keys" in note.values and note.values["harmless"]
        return not (is_about_keys and self.options.keeps_extra_keys)


def parse_stream(blocks: Iterable[Block | None]) -> Iterator[ParsedBlock | None]:
    """Passes on pauses, and leaves a block unparsed if a worker can parse it later."""
    for block in blocks:
        if block is None:
            yield None
        elif _is_independent(block):
            yield block, block
        else:
            yield from parse(block)


def merge_format_errors(items: Iterable[ParsedBlock | None]) -> Iterator[ParsedBlock | None]:
    """Merges into one the many errors that a file in an unknown format produces.

    Items are held back from the start of the input for as long as most of them are errors.
    """
    held: list[ParsedBlock] = []
    errors: list[tuple[Block, PuzzleError]] = []
    for item in (items := iter(items)):
        if item is not None:
            block, found = next(parse(item[0])) if held and item[1] is item[0] else item
            held.append((block, found))
            if isinstance(found, PuzzleError):
                errors.append((block, found))
        is_far = item and max(item[0].line or 0, len(held)) > MAX_HELD_LINES  # Or in one list.
        if item is None or len(errors) * 2 < len(held) or is_far:
            yield from chain(held, [None] if item is None else [], items)
            return
    error = error_for_whole_file(errors, [block for block, _ in held]) if errors[1:] else None
    yield from [(errors[0][0], error)] if error else held


def _is_independent(block: Block) -> bool:
    """Whether the block is certainly one puzzle, and needs no other block as its goal."""
    if not block.is_single or (block.settings.get("goal") or "").lower() == "next":
        return False
    is_usual = block.lines and STANDARD_LINE.fullmatch(block.lines[0].text)
    return bool(is_usual or block.is_record or block.settings.own)


def parse(block: Block) -> Iterator[tuple[Block, Parsed]]:
    """Yields each part of the block, with the puzzle in it or the error."""
    found: Parsed | list[Block]
    try:
        found = _read(block)
    except PuzzleError as error:
        found = block.split_by_width() or error
        error.source, error.line = block.source, error.line or block.line
    if isinstance(found, list):
        for part in found:
            yield from parse(part)
    else:
        yield block, found


def _read(block: Block) -> Puzzle[Any] | list[Block]:
    if block.error:
        raise PuzzleError(block.error)
    if board := _usual_grid(block):
        return board
    block = redrawn(block) or block
    _check_keys(block)
    _check_last_title(block)
    kind = block.kind or _implied_kind(block)
    if kind is not None and kind not in FAMILIES:
        raise PuzzleError(unknown("kind", block.settings.get("kind") or "", FAMILIES))
    try:
        return _read_as(block, [kind] if kind else FAMILIES)
    except PuzzleError:
        # A `kind:` further up the file may not be meant for this puzzle, so try without it.
        options, own, inherited = block.settings
        if "kind" not in inherited or "kind" in own or "kind" in options:
            raise
        others = {key: value for key, value in inherited.items() if key != "kind"}
        block = replace(block, settings=block.settings._replace(inherited=others))
        note = Note("kind", f"`kind: {kind}` earlier in the file was ignored")
        with suppress(PuzzleError):
            return _read_as(block.with_note(note), FAMILIES)
        raise


def _usual_grid(block: Block) -> Puzzle[Any] | None:
    """A short cut for the commonest grid: six rows of six, with nothing else to account for."""
    is_bare = block.given is block.lines and not (any(block.settings) or block.notes)
    text = "\n".join([line.text for line in block.lines]) if is_bare else ""
    rules = _SIX_ROWS.fullmatch(text) and read_usual("".join(text.split()))
    return _placed(Puzzle(rules, RUSH_HOUR), block.source, block.line) if rules else None


def _placed(puzzle: Puzzle[Any], source: str | None, line: int | None) -> Puzzle[Any]:
    puzzle.source, puzzle.line = source, line
    return puzzle


def _implied_kind(block: Block) -> str | None:
    """With a target or an exit, a grid of numbers is Rush Hour if they all form long pieces."""
    first = block.lines[0].text if block.is_single and block.lines else ""
    if "AA" in first and STANDARD_LINE.fullmatch(first):
        return "rushhour"  # Databases hold millions of these, and no other family need look.
    is_grid = block.settings.name_target_or_exit() and block.is_numeric and len(block.grid) > 1
    is_board = is_grid and is_rectangle(block.grid) and touching_fraction(block.grid) == 1
    return "rushhour" if is_board else None


def _read_as(block: Block, kinds: Iterable[str]) -> Puzzle[Any] | list[Block]:
    for kind in kinds if block.rows else ():
        account = Account(block)
        try:
            found = FAMILIES[kind].forms.read(block, account)
            if isinstance(found, Rules):
                puzzle = _placed(Puzzle(found, FAMILIES[kind]), block.source, block.line)
                puzzle.notes = (*notes_on_settings(block, puzzle), *account.close())
                _check_for_a_goal(block, puzzle)
                return puzzle
        except PuzzleError as error:
            if block.kind is None and (other := explain_other_input(block)):
                raise other from None
            error.kind = error.kind or kind
            raise error.suggest(FAMILIES[error.kind].forms.example) from None
        if found:
            return found
    if parts := block.split_paragraphs():
        return parts
    raise explain_other_input(block) or explain_unrecognised(block)


def _check_for_a_goal(block: Block, puzzle: Puzzle[Any]) -> None:
    """Refuses an unused key that holds the start's cells in another order than the goal's."""
    if not block.unused or not puzzle.look.goal_rows or block.settings.get("goal"):
        return
    start, goal = flat(block.grid), list(chain(*puzzle.look.goal_rows))
    for key, value in block.unused.items():
        if sorted(cells := cells_in(value)) == sorted(start) and cells not in (start, goal):
            reason = f"`{key[:40]}` holds the same cells as the start, so it may be the goal"
            raise PuzzleError(f"{reason}; call it `goal` if it is, or else give --goal")


def notes_on_settings(block: Block, puzzle: Puzzle[Any]) -> list[str]:
    """A note for each setting that was ignored. A size that contradicts the board is an error."""
    if not any(block.settings) and not block.stated_size:
        return []
    options, own, _ = block.settings
    notes: list[str] = []
    sizes = [block.stated_size]
    for key in SETTINGS:
        value, name = block.settings.get(key), f"--{key}" if key in options else f"`{key}:`"
        code = "ignored" if key in options else "skipped"  # An option is for every puzzle.
        if value is None:
            continue
        if key != "kind" and key not in puzzle.forms.settings:
            reason = f"it doesn't apply to this {puzzle.kind} puzzle"
            notes.append(Note(code, f"{name} was ignored: {reason}"))
        elif key == "size" and key in own and key not in options:
            sizes.append(block.settings.size())
        elif key == "size" and block.settings.size() != puzzle.look.size():
            notes.append(Note(code, f"{name} was ignored: this board has a size of its own"))
        elif own.get(key, value) != value:
            notes.append(Note(code, f"{name} overrides the file's `{key}:`"))
    height, width = puzzle.look.size()
    for size in sizes:
        if size and size != (height, width) and "size" in puzzle.forms.settings:
            raise PuzzleError(
                f"the size is given as {size[0]}x{size[1]}, but the board has {height} rows "
                f"and {width} columns; fix one of them"
            )
    return notes


def _check_keys(block: Block) -> None:
    """Refuses a setting that was mistyped, and so taken for a title."""
    for number, text, _ in block.titles:
        if key := re.match(r" *+([A-Za-z]{3,8}) ?[:=]", text):
            from difflib import get_close_matches

            if get_close_matches(key[1].lower(), SETTINGS, cutoff=0.75):
                raise PuzzleError(unknown("key", key[1], ("start", *SETTINGS)), line=number)


def _check_last_title(block: Block) -> None:
    """Refuses a first row that has words beside it, and so was taken for a title."""
    is_below_title = block.titles and not (block.signs or block.is_table)
    if not is_below_title or len(block.grid) < 2 or len(block.rows) < 2:
        return
    number, text, _ = block.titles[-1]
    row = RowPattern(block.rows).row_within(text)
    if row and row != text.strip() and block.lines[0].number <= number + 1:
        raise PuzzleError(
            f"{quoted(text.strip())} seems to contain the board's first row, {quoted(row)}; put "
            "that row on a line of its own, or put # before the line if all of it is a title",
            line=number,
        )
