"""Results as a notebook shows them: HTML with SVG in it, which needs no plotting library."""

import io
from collections.abc import Iterable, Sequence
from html import escape
from math import log1p
from typing import Any

from rushsolve.drawing import svg
from rushsolve.drawing.text import printable
from rushsolve.drawing.themes import DARK
from rushsolve.engine.outcome import Facts, Outcome
from rushsolve.puzzle import Puzzle
from rushsolve.wording import amount, counted, duration, format_number

MAX_PLAYED = 200  # Of a longer solution, only the start is drawn and these moves are listed.
MAX_BARS = 200
NO_MATH = 'class="tex2jax_ignore mathjax_ignore"'  # Keeps MathJax away from dollar signs.
BLUE, RED = "#3b82c4", "#e5484d"  # Both show on a light page and on a dark one.


def outcome_html(outcome: Outcome[Any], puzzle: Puzzle[Any] | None, metric: str) -> str:
    """The verdict and the moves. With its puzzle, the solution is played too."""
    moves = list(map(str, outcome.solution or []))
    verdict = "Unsolvable, proved" if outcome.status == "unsolvable" else "No solution found"
    if outcome.cost is not None:
        unit = "cost" if metric == "moves" and outcome.cost != len(moves) else metric
        best = "cheapest" if unit == "cost" else "shortest"
        proof = f"proved {best}" if outcome.optimal else f"not proved {best}"
        verdict = f"Solved with {amount(outcome.cost, unit)}, {proof}"
    work = f"{outcome.algorithm}, {outcome.expanded:,} expanded, {duration(outcome.seconds)}"
    listed = ", ".join(moves[:MAX_PLAYED]) + (", …" if moves[MAX_PLAYED:] else "")
    picture = "" if puzzle is None else _picture(puzzle, [] if moves[MAX_PLAYED:] else moves)
    return _page(verdict, [work, listed], picture, outcome.notes)


def analysis_html(facts: Facts, hardest: Puzzle[Any] | None) -> str:
    """The counts, the states by their distance from a goal, and the hardest position."""
    title = {"unsolvable": "Unsolvable, proved", "limit": "Stopped early"}.get(facts.status, "")
    if facts.moves is not None:
        length = counted(facts.moves, facts.metric[:-1])
        title = f"{title}; solvable in {length}" if title else f"Solvable in {length}"
    counts = (
        (facts.states, "state"),
        (facts.goal_states, "goal state"),
        (facts.shortest_solutions, "shortest solution"),
    )
    parts = [counted(count, noun) for count, noun in counts if count is not None]
    pictures = []
    if facts.distances and facts.moves is not None:
        caption = (
            f"The number of states at each distance from a goal, in {facts.metric}. "
            "The start is in the red bar."
        )
        pictures.append(_captioned(_histogram(facts.distances, facts.moves), caption))
    if hardest and facts.hardest:
        caption = f"The hardest position: {counted(facts.hardest['moves'], facts.metric[:-1])}"
        pictures.append(_captioned(_picture(hardest, []), caption))
    row = f'<div style="display:flex;flex-wrap:wrap;align-items:end">{"".join(pictures)}</div>'
    return _page(title or "Solvable", [", ".join(parts)], row, facts.notes)


def comparison_html(summaries: Sequence[Any]) -> str:
    """A row for each `Summary`, with a bar for the states that it expanded."""
    most = log1p(max((each.expanded for each in summaries), default=0)) or 1
    heads = "search", "solved", "proved", "excess", "time", "expanded", "(logarithmic)"
    rows = ["".join(f"<th>{head}</th>" for head in heads)]
    for each in summaries:
        cells = (
            each.search,
            f"{each.solved:,} of {each.puzzles:,}",
            f"{each.proved:,}",
            "" if each.excess is None else format_number(round(each.excess, 2)),
            duration(each.seconds),
            f"{each.expanded:,.0f}{'+' if each.stopped else ''}",
        )
        bar = _svg(200, 14, [_bar(0, 0, 200 * log1p(each.expanded) / most, 14, BLUE)])
        rows.append("".join(f"<td>{cell}</td>" for cell in [*map(_text, cells), bar]))
    return f"<table {NO_MATH}>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


def _picture(puzzle: Puzzle[Any], moves: list[str]) -> str:
    scenes, file = puzzle.look.scenes(moves), io.BytesIO()
    if not moves:
        return svg.picture(scenes[0])
    svg.write_animation(file, scenes, 1, DARK)
    return file.getvalue().decode()


def _histogram(counts: list[int], start: int) -> str:
    """With very many distances, a bar is the highest of several."""
    width, height, each = 420, 200, -(-len(counts) // MAX_BARS)
    shapes, step, most = [], width / len(counts) * each, max(counts)
    for at in range(0, len(counts), each):
        size = max(1, height * max(counts[at : at + each]) / most)
        colour = RED if at <= start < at + each else BLUE
        shapes.append(_bar(at / each * step, 18 + height - size, step * 0.9, size, colour))
    for x, y, anchor, text in (
        (0, 12, "start", f"highest bar: {most:,}"),
        (0, height + 34, "start", "0"),
        (width, height + 34, "end", f"{len(counts) - 1:,}"),
    ):
        style = f'text-anchor="{anchor}" font-size="12" fill="currentColor"'
        shapes.append(f'<text x="{x}" y="{y}" {style}>{text}</text>')
    return _svg(width, height + 38, shapes)


def _bar(x: float, y: float, width: float, height: float, colour: str) -> str:
    return (
        f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" fill="{colour}"/>'
    )


def _svg(width: int, height: int, shapes: Iterable[str]) -> str:
    size = f'width="{width}" height="{height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{"".join(shapes)}</svg>'


def _captioned(picture: str, caption: str) -> str:
    return f'<div style="margin-right:2em">{picture}<p>{_text(caption)}</p></div>'


def _page(title: str, lines: Iterable[str], pictures: str, notes: Iterable[str]) -> str:
    above = "<br/>".join([f"<b>{_text(title)}</b>", *map(_text, filter(None, lines))])
    below = "".join(f"<p>Note: {_text(note)}</p>" for note in notes)
    return f"<div {NO_MATH}><p>{above}</p>{pictures}{below}</div>"


def _text(text: str) -> str:
    return escape(printable(text))
