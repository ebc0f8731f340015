"""Turns a puzzle and its result into an exercise for a booklet."""

import os
from collections.abc import Iterable
from itertools import islice
from typing import Any, TypeVar

from rushsolve.drawing.exercise import MAX_PUZZLES, Exercise
from rushsolve.drawing.fonts import missing
from rushsolve.drawing.scene import Scene
from rushsolve.drawing.text import ems
from rushsolve.errors import OptionError, place
from rushsolve.families.labels import new_labels
from rushsolve.notation import Step, with_notation
from rushsolve.pack import is_pack_name
from rushsolve.puzzle import Puzzle
from rushsolve.solving import Result, measure
from rushsolve.tiers import tier_of
from rushsolve.wording import amount

MAX_LABEL_WIDTH = 4.5  # In ems. A wider one would be too small to read.
NAMED = "vehicle", "target", "block"  # The pieces whose moves begin with their label.

Item = TypeVar("Item")


def list_at_most(puzzles: Iterable[Item], limit: int, holder: str) -> list[Item]:
    """List the puzzles, so that too many or none are refused before any is solved."""
    listed = list(islice(puzzles, limit + 1))
    if len(listed) > limit:
        raise OptionError(
            f"a {holder} holds at most {limit:,} puzzles; split them into several {holder}s"
        )
    if not listed:
        raise OptionError(f"there is no puzzle to put in the {holder}")
    return listed


def list_for_booklet(puzzles: Iterable[Item]) -> list[Item]:
    return list_at_most(puzzles, MAX_PUZZLES, "booklet")


def exercise_of(puzzle: Puzzle[Any], result: Result) -> Exercise:
    guide, scene, moves = puzzle.look.guide, puzzle.look.scenes()[0], result.solution or []
    source = puzzle.source or ""
    file = source if is_pack_name(source) else os.path.basename(source)
    source = "" if file in ("", "<stdin>", "<argument>") else place(file, puzzle.line)
    if guide.filled_in and moves:
        filled = puzzle.look.scene(puzzle.notation.play_all(puzzle.rules.start, moves))
        remarks = [f"Note: {note}." for note in result.notes[len(puzzle.notes) :]]
        return Exercise(guide, scene, "", source, filled, remarks)
    letters = _letters_for(scene)
    key = [(step.numbers, _tuples_as_words(step, letters)) for step in puzzle.notation.steps(moves)]
    remarks = [f"{letter} stands for {label[:40]}" for label, letter in letters.items()]
    scene = _relabelled(scene, letters)
    tier = tier_of(puzzle, result.cost if result.optimal else None, result.metric)
    return Exercise(guide, scene, _par(puzzle, result), source, key, remarks, tier)


def _tuples_as_words(step: Step, letters: dict[str, str]) -> str:
    """The words and the notation, with the labels that are printed on the board."""
    words = " ".join(letters.get(word, word) for word in step.words.split(" "))
    moves = []
    for move in step.moves:
        label = max((label for label in letters if move.startswith(label)), key=len, default="")
        moves.append(letters.get(label, "") + move.removeprefix(label))
    return with_notation(words, moves)


def _par(puzzle: Puzzle[Any], result: Result) -> str:
    if result.status == "unsolvable":
        return "It has no solution (proved)"
    if result.solution is None or result.cost is None:
        return "No solution was found; there may be one"
    if not result.solution:
        return "It is solved already"
    par = f"Par: {amount(result.cost, measure(puzzle, result.metric))}"
    return f"{par}, the best possible" if result.optimal else f"{par}, not proved best"


def _letters_for(scene: Scene) -> dict[str, str]:
    """A free letter for each label that could not be read on its piece."""
    labels = [piece.label for piece in scene.pieces.values() if piece.shape in NAMED]
    taken = {label.upper() for label in labels}
    unfit = [k for k in labels if ems(k) > MAX_LABEL_WIDTH or not k.isprintable() or missing(k)]
    names = new_labels()
    return dict(zip(unfit, (name for name in names if name not in taken), strict=False))


def _relabelled(scene: Scene, letters: dict[str, str]) -> Scene:
    pieces = {
        key: piece._replace(label=letters.get(piece.label, piece.label))
        for key, piece in scene.pieces.items()
    }
    return scene._replace(pieces=pieces, goal=scene.goal and _relabelled(scene.goal, letters))
