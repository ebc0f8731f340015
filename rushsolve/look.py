"""Look: how a puzzle's positions are shown, as text, as rows of labels and as scenes to draw."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any, Generic, Self

from rushsolve.drawing.colouring import distinct_colours, recoloured
from rushsolve.drawing.exercise import Guide
from rushsolve.drawing.scene import Pieces, Scene, Steps, tiled
from rushsolve.drawing.text_scenes import TextScenes, cut_into_cells
from rushsolve.errors import OptionError, shown
from rushsolve.notation import Notation, with_notation
from rushsolve.position import Position
from rushsolve.reading.writing import Rows, as_grid
from rushsolve.rules import AnyRules, replace


class Look(Generic[AnyRules]):
    """The default: a position is the text `show(state)`, drawn as tiles if it is a grid."""

    guide = Guide("Puzzle")
    """What a booklet tells its reader about this kind of puzzle."""

    def __init__(self, kind: str, rules: AnyRules, notation: Notation[Any]) -> None:
        self.kind, self.rules, self.notation = kind, rules, notation
        self.show: Callable[[Any], Any] = str

    def text(self, state: Any) -> str:
        return str(self.show(state)).strip("\n")

    def rows(self, state: Any) -> Rows:
        """The grid of labels, with `.` for an empty cell."""
        return cut_into_cells(self.text(state))

    @cached_property
    def goal_rows(self) -> Rows | None:
        """The goal's grid of labels, where there is just one goal."""
        return None

    def size(self) -> tuple[int, int]:
        rows = self.rows(self.rules.start)
        return len(rows), len(rows[-1])

    def position(self, state: Any) -> Any:
        """What a user's scorer function is given."""
        return state

    def describe(self) -> str:
        """The kind of puzzle and what was understood of it, in a few words."""
        return self.kind

    def scene(self, state: Any) -> Scene:
        text = self.text(state)
        return TextScenes([text]).scene(text)

    def on_one_board(self, states: Iterable[Any]) -> Self:
        """This look for just these states, with one board that is large enough for them all."""
        text_scenes = TextScenes(list(map(self.text, states)))
        return replace(
            self,
            rows=lambda state: text_scenes.grids[self.text(state)],
            scene=lambda state: text_scenes.scene(self.text(state)),
        )

    def pieces_after(self, pieces: Pieces, move: str, state: Any) -> Pieces:
        """Override this where pieces look alike, so that only the move tells which one went."""
        return self.scene(state).pieces

    def path_of(self, move: str) -> Steps:
        """The steps of a move that may turn corners."""
        return ()

    def scenes(self, moves: Sequence[str] = ()) -> list[Scene]:
        """What to draw at the start, and after each of some legal moves."""
        states = list(accumulate(moves, self.notation.play, initial=self.rules.start))
        scenes = self._scenes_along(states, moves)
        for at, words in enumerate(map(self.notation.say, states, moves), 1):
            scenes[at] = scenes[at]._replace(caption=with_notation(words, moves[at - 1 : at]))
        scenes[-1] = scenes[-1]._replace(solved=bool(self.rules.is_goal(states[-1])))
        return scenes

    def _scenes_along(self, states: list[Any], moves: Sequence[str]) -> list[Scene]:
        """All scenes share one board, which is as large as the largest text."""
        texts = list(map(self.text, states))
        text_scenes = TextScenes(texts)
        scenes = [text_scenes.scene(texts[0])]
        for move, text in zip(moves, texts[1:], strict=True):
            scenes.append(text_scenes.then(scenes[-1], move, text))
        return scenes


class GridLook(Look[AnyRules]):
    """For a puzzle whose positions are grids of one size. A subclass defines `rows`."""

    def rows(self, state: Any) -> Rows:
        raise NotImplementedError

    def text(self, state: Any) -> str:
        return as_grid(self.rows(state))

    def position(self, state: Any) -> Position:
        return Position(self.rows(state), self.goal_rows)

    def describe(self) -> str:
        return "{} {}x{}".format(self.kind, *self.size())

    def scene(self, state: Any) -> Scene:
        return tiled(self.rows(state), self.goal_rows)

    def on_one_board(self, states: Iterable[Any]) -> Self:
        return self

    def _scenes_along(self, states: list[Any], moves: Sequence[str]) -> list[Scene]:
        scenes = [self.scene(states[0])]
        for move, state in zip(moves, states[1:], strict=True):
            pieces = self.pieces_after(scenes[-1].pieces, move, state)
            scenes.append(scenes[-1].then(move, pieces, self.path_of(move)))
        colours = distinct_colours(scenes, {})
        return [recoloured(scene, colours) for scene in scenes]


def cut_into_rows(labels: Sequence[str], width: int) -> Rows:
    cells = tuple(labels)
    return tuple([cells[at : at + width] for at in range(0, len(cells), width)])


def checked_show(show: Any) -> Callable[[Any], Any]:
    if show is not None and not callable(show):
        raise OptionError(f"`show` must be a function, not {shown(show)}")
    return show or str
