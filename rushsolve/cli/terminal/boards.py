"""Boards that are printed, not animated: a puzzle, the steps of a solution, a hint."""

import math
from collections.abc import Sequence
from itertools import count
from typing import Any

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from rushsolve.cli.terminal.canvas import Canvas
from rushsolve.cli.terminal.layout import TerminalLayout
from rushsolve.cli.terminal.style import BOLD, TerminalStyle
from rushsolve.cli.terminal.views import draw_arrows, draw_goal, draw_scene, fit
from rushsolve.drawing.motion import max_moves
from rushsolve.drawing.scene import Scene
from rushsolve.notation import Step, with_notation
from rushsolve.puzzle import Puzzle

GUTTER = 2
TEXT_ROWS = 4  # Kept free for the text around a board.
MAX_STEPS = 1000
MAX_CAPTION = 120
MIN_CAPTION_ROOM = 22  # Small boards stand far enough apart for a caption this long.


def print_board(console: Console, scene: Scene, tallest: int = 3) -> None:
    print_hint(console, scene, scene._replace(moved=()), tallest)


def print_hint(console: Console, before: Scene, after: Scene, tallest: int = 3) -> None:
    """The board before a move, with the move marked on it. Cells are large if there is room."""
    style, height = TerminalStyle.of(console), console.height if console.is_terminal else 25
    view = fit(before, style, console.width, height - TEXT_ROWS, tallest)
    if view.layout.down == 1:  # Scrolling is better than a cramped board.
        view = fit(before, style, console.width, math.inf, tallest=1)
    print_canvas(console, view.with_goal(draw_coming_move(view.layout, before, after)))


def draw_coming_move(layout: TerminalLayout, before: Scene, after: Scene) -> Canvas:
    """New pieces are shown only if the move does nothing else, or two positions would be mixed."""
    only_adds = before.pieces.items() <= after.pieces.items()
    shown = before._replace(pieces=after.pieces) if only_adds else before
    return _draw_move(layout, before, after, shown)


def max_steps(puzzle: Puzzle[Any]) -> int:
    """The length of the longest solution whose steps are drawn."""
    return min(MAX_STEPS, max_moves(puzzle.look.scenes()[0].board))


def print_ends(console: Console, puzzle: Puzzle[Any], moves: Sequence[str]) -> None:
    """The first and last board of a solution that is too long to draw."""
    end, limit = puzzle.at(puzzle.notation.play_all(puzzle.rules.start, moves)), max_steps(puzzle)
    print_board(console, puzzle.look.scenes()[0])
    console.print(
        f"Steps are drawn for up to {limit:,} moves. This is the position after all {len(moves):,}:"
    )
    print_board(console, end.look.scenes()[0]._replace(goal=None))


def print_solution(console: Console, puzzle: Puzzle[Any], moves: Sequence[str]) -> None:
    """Draw each step, with repeats as one."""
    if len(moves) > max_steps(puzzle):
        print_ends(console, puzzle, moves)
        return
    scenes, steps = puzzle.look.scenes(moves), puzzle.notation.steps(moves)
    shown = [_as_one(step, scenes[step.first : step.last + 1]) for step in steps]
    print_steps(console, [scenes[0], *shown], [step.numbers for step in steps])


def _as_one(step: Step, scenes: Sequence[Scene]) -> Scene:
    """The board after a step, marked with all that its moves have shifted."""
    last = scenes[-1]
    moved = dict.fromkeys(key for scene in scenes for key in scene.moved if key in last.pieces)
    path = tuple(offset for scene in scenes for offset in scene.path)
    caption = with_notation(step.words, step.moves)
    return last._replace(moved=tuple(moved), path=path, caption=caption)


def print_steps(
    console: Console, scenes: Sequence[Scene], numbers: Sequence[str] = (), per_row: int = 0
) -> None:
    """The start and the board after each step, by default as many side by side as fit."""
    style, start = TerminalStyle.of(console), scenes[0]
    layout = fit(start._replace(goal=None), style, console.width, math.inf, tallest=1).layout
    left = layout.frame[0] if start.board.numbered else 0
    if start.goal:
        console.file.writelines(
            f"{'':{left}}{line}\n" for line in draw_goal(start.goal, layout).lines()
        )

    captions = ["Start"] + [
        f"{number}. {style.escape(_shortened(scene.caption))}"
        for number, scene in zip(numbers or count(1), scenes[1:], strict=False)
    ]
    indent, longest = left + 1, max(map(cell_len, captions))
    narrowest = max(layout.width, indent + min(longest, MIN_CAPTION_ROOM)) + GUTTER
    per_row = per_row or max(1, (console.width + GUTTER) // narrowest)
    pitch = max(layout.width, indent + longest) + GUTTER
    pitch = max(layout.width + GUTTER, min(pitch, (console.width + GUTTER) // per_row))
    room = max(1, pitch - GUTTER - indent)
    for first in range(0, len(scenes), per_row):
        texts = [_wrapped(console, text, room) for text in captions[first : first + per_row]]
        top = max(map(len, texts))
        strip = Canvas(style, per_row * pitch, top + layout.height)
        for place, lines in enumerate(texts):
            before, scene = scenes[max(0, first + place - 1)], scenes[first + place]
            for y, line in enumerate(lines, top - len(lines)):
                strip.write(place * pitch + indent, y, line, BOLD)
            strip.paste(place * pitch, top, _draw_move(layout, before, scene, scene))
        print_canvas(console, strip)


def _wrapped(console: Console, caption: str, room: int) -> list[str]:
    """A caption that is too long for one line breaks before its notation, if that is enough."""
    if cell_len(caption) <= room:
        return [caption]
    words, bracket, notation = caption.rpartition(" (")
    if bracket and max(cell_len(words), cell_len(notation) + 1) <= room:
        return [words, f"({notation}"]
    return [line.plain.rstrip() for line in Text(caption).wrap(console, room)]


def print_canvas(console: Console, canvas: Canvas) -> None:
    console.file.write("".join(f"{line}\n" for line in canvas.lines()))
    console.file.flush()


def _shortened(caption: str) -> str:
    half = MAX_CAPTION // 2
    return caption if len(caption) <= MAX_CAPTION else f"{caption[:half]}..{caption[-half:]}"


def _draw_move(layout: TerminalLayout, before: Scene, after: Scene, shown: Scene) -> Canvas:
    canvas = draw_scene(shown, layout, marked=after.moved)
    for key in after.moved:
        if key in before.pieces:
            draw_arrows(canvas, layout, before.pieces[key], after.pieces[key], after.path, shown)
    return canvas
