"""The notation, look and forms of sliding tiles, and the family that puts them together."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import Self

from rushsolve.drawing.colours import WHITE, WIDE_PALETTE, Colour, mix
from rushsolve.drawing.exercise import Guide
from rushsolve.drawing.scene import Piece, Pieces, Scene, grid
from rushsolve.engine.problem import Problem
from rushsolve.errors import IllegalMoveError, unreadable
from rushsolve.families.tiles import formats
from rushsolve.families.tiles.goals import likelier_goal
from rushsolve.families.tiles.rules import BLANK, TileCells, TileRules
from rushsolve.forms import GridForms
from rushsolve.look import GridLook, cut_into_rows
from rushsolve.notation import SyntaxNotation
from rushsolve.puzzle import Family
from rushsolve.reading.grids import Size
from rushsolve.reading.mentions import DIRECTIONS, OFFSETS, Mention, blanked, whole_matches
from rushsolve.reading.writing import Rows, as_line, on_one_line
from rushsolve.rules import replace
from rushsolve.wording import cell_name, listed

_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
_WORD = "up|down|left|right"
_DIRECTION = f"{_WORD}|[udlr]"
_WRITTEN = rf"(?i)(?:(blank|tile) ?)?(?:([0-9]{{1,19}}) ?)?({_DIRECTION})?"
_MENTION = rf"""(?ix:
      tiles\ (?P<line>[0-9]{{1,6}}(?:,\ [0-9]{{1,6}}){{0,9}},?\ and\ [0-9]{{1,6}})
            \ (?P<line_to>{_WORD})
    | (?P<blank>blank|empty|space|gap|hole|0) (?:\ (?:tile|space|cell|square))?
            (?:\ (?:moves?|slides?|goes))? (?:\ to\ the)? \ (?P<blank_to>{_WORD})
    | (?P<verb>(?:(?:move|slide|push)[sd]?:? | swap\ (?:the\ )?(?:0|blank)\ (?:with|and))
            \ (?:the\ )?)? (?P<noun>tile[ :#]{{0,2}})?
            (?: (?P<tile>[0-9]{{1,6}}) (?:(?:\ tile)?(?:\ to\ the)?\ (?P<tile_to>{_WORD}))?
              | (?P<directions>(?:{_WORD})++ | (?-i:[UDLR]++|[udlr]++)) )
    )"""


class TileNotation(SyntaxNotation[TileRules]):
    """We write a move as the number of its tile. Others write directions and sentences."""

    mover = "blank"  # What a bare direction moves.

    def spell(self, state: TileCells, written: str, last: bool) -> str:
        match = re.fullmatch(_WRITTEN, written, re.A)
        if not match or not (match[2] or match[3]):
            raise unreadable(written, "the number of a tile, or U, D, L or R")
        mover, number, direction = match.groups("")
        if not number:
            return str(self._tile_moved(state, mover.lower() or self.mover, direction[0].upper()))
        move = str(int(number))
        if direction and move in self.rules.moves(state):
            possible = self._direction_of(state, int(move))
            if possible[0] != direction[0].lower():
                raise IllegalMoveError(f"tile {move} can only move {possible}")
        return move

    def say(self, state: TileCells, move: str) -> str:
        return f"tile {move} {self._direction_of(state, int(move))}"

    def group(self, said: Sequence[str]) -> Iterator[tuple[int, str]]:
        """Tiles that slide the same way lie in a line, and a player pushes them all at once."""
        for direction, run in groupby(map(str.split, said), key=itemgetter(2)):
            tiles = [tile for _, tile, _ in run]
            yield len(tiles), f"{'tiles' if tiles[1:] else 'tile'} {listed(tiles)} {direction}"

    def in_arrows(self, moves: Sequence[str]) -> str:
        arrows = "".join(_ARROWS[words.split()[-1]] for words in self.say_all(moves))
        fives = (arrows[at : at + 5] for at in range(0, len(arrows), 5))
        return f"The way each tile slides into the gap: {' '.join(fives)}"

    def read_answer(self, text: str) -> list[str] | None:
        """The moves of a text that is nothing but directions: `ULD`, `U L D` or `up, left`."""
        letters = re.sub(r"""[\s,;.'"\[\]()>-]+""", " ", text)
        if not re.fullmatch(f"(?: |{_DIRECTION})++", letters, re.I | re.A):
            return None
        return re.findall(_DIRECTION, letters, re.I) or None

    def find(self, text: str) -> Iterator[Mention]:
        tiles = {str(tile) for tile in self.rules.start if tile != BLANK}
        text = _without_boards(text, tiles, self.rules.height)
        text = re.sub(r"\([0-9]+, ?[0-9]+\)", blanked, text)  # The coordinates of a cell.
        for match in whole_matches(_MENTION, text):
            sure = bool(match["verb"] and ":" not in match["verb"]) or bool(match["noun"])
            # Leave the verb out, or the 3 in `3 moves: R` would seem to be next to a move.
            span = max(match.start(), match.end("verb")), match.end()
            if match["line"]:
                for tile in re.findall("[0-9]+", match["line"]):
                    yield Mention(*span, f"{tile} {match['line_to']}")
            elif match["blank"]:
                yield Mention(*span, f"blank {match['blank_to']}")
            elif match["tile"]:
                move = " ".join(filter(None, [match["tile"], match["tile_to"]]))
                yield Mention(*span, move, sure or bool(match["tile_to"]))
            else:
                for direction in re.findall(_DIRECTION, match["directions"], re.I):
                    move = f"tile {direction}" if match["noun"] else direction
                    yield Mention(*span, move, sure or bool(match["verb"]))

    def with_directions(self, mover: str) -> Self:
        return replace(self, mover=mover)

    def _tile_moved(self, state: TileCells, mover: str, letter: str) -> int:
        height, width = self.rules.height, self.rules.width
        row, col = divmod(state.index(BLANK), width)
        direction, (down, right) = DIRECTIONS[letter], OFFSETS[letter]
        row, col = (row + down, col + right) if mover == "blank" else (row - down, col - right)
        if 0 <= row < height and 0 <= col < width:
            return state[row * width + col]
        blank = f"the blank at {cell_name(state.index(BLANK), width)}"
        if mover == "blank":
            raise IllegalMoveError(f"{blank} can't move {direction}")
        raise IllegalMoveError(f"no tile can move {direction} to {blank}")

    def _direction_of(self, state: TileCells, tile: int) -> str:
        """The direction in which a tile beside the blank moves."""
        directions = {-self.rules.width: "up", self.rules.width: "down", -1: "left", 1: "right"}
        return directions[state.index(BLANK) - state.index(tile)]


def _without_boards(text: str, tiles: set[str], height: int) -> str:
    """Blanks out drawn boards. A board has every tile once, and a blank or the right height."""
    cells = list(re.finditer(r"\w+|(?<![^\s|,\[/])[.xX□](?!\w)", text))
    signs, at = list(text), 0
    while at < len(cells):
        if size := _board_at(cells[at : at + len(tiles) + 1], tiles, height):
            start, end = cells[at].start(), cells[at + size - 1].end()
            signs[start:end] = re.sub(".", " ", text[start:end])
        at += size or 1
    return "".join(signs)


def _board_at(cells: list[re.Match[str]], tiles: set[str], height: int) -> int:
    """The number of these cells that form a board, or 0 if they form none."""
    labels = [cell[0] for cell in cells]
    others = [label for label in labels if label not in tiles]
    if len(others) == 1 and others[0] in ("0", "_", "__", ".", "x", "X", "□"):
        return len(cells) if tiles <= set(labels) else 0
    if len(others) <= 1 and set(labels[: len(tiles)]) == tiles:
        drawn = cells[0].string[cells[0].start() : cells[len(tiles) - 1].end()]
        rows = [row for row in drawn.split("\n") if re.search("[0-9]", row)]
        return len(tiles) if len(rows) == height else 0
    return 0


class TileLook(GridLook[TileRules]):
    guide = Guide(
        "Sliding tiles",
        "Slide one tile at a time into the empty square, until the board matches the goal.",
        "A move is written as the number of the tile that slides.",
        tier_starts=(10, 18, 26),
    )

    def rows(self, state: TileCells) -> Rows:
        blank = "_" if 0 in state else "0"
        labels = [blank if tile == BLANK else str(tile) for tile in state]
        return cut_into_rows(labels, self.rules.width)

    @cached_property
    def goal_rows(self) -> Rows:
        return self.rows(self.rules.goal)

    def describe(self) -> str:
        return "sliding tiles {}x{}".format(*self.size())

    def scene(self, state: TileCells) -> Scene:
        board = grid(*self.size())
        return Scene(board, self._tiles(state), goal=Scene(board, self._tiles(self.rules.goal)))

    def _tiles(self, cells: TileCells) -> Pieces:
        return {
            tile: Piece("tile", str(tile), self._colours[tile], *divmod(cell, self.rules.width))
            for cell, tile in enumerate(cells)
            if tile != BLANK
        }

    @cached_property
    def _colours(self) -> dict[int, Colour]:
        """A hue for each row of the goal and a shade for each column, to make progress visible."""
        colours = {}
        for cell, tile in enumerate(self.rules.goal):
            row, col = divmod(cell, self.rules.width)
            hue = WIDE_PALETTE[row]
            colours[tile] = hue._replace(rgb=mix(hue.rgb, WHITE.rgb, 0.6 * col / self.rules.width))
        return colours


class TileForms(GridForms[TileRules]):
    short_row_is_a_puzzle = True
    settings = ("size", "goal")
    example = "1 2 3/4 0 6/7 5 8"
    read = staticmethod(formats.read)

    @classmethod
    def blank(cls, size: Size | None) -> str:
        height, width = size or (4, 4)
        solved = cut_into_rows([*map(str, range(1, height * width)), "0"], width)
        return as_line({"start": on_one_line(solved), "goal": "blank-last"})

    def line(self, state: TileCells) -> str:
        if not self._has_usual_goal():
            return super().line(state)
        start = on_one_line(self.look.rows(state))
        return as_line({"kind": self.kind, "start": start, "goal": "blank-last"})

    def needs_keys(self) -> bool:
        rules = self.rules
        is_plain = self._has_usual_goal() and rules.height == rules.width
        return not is_plain or likelier_goal(rules.start, rules.width) is not None

    def _has_usual_goal(self) -> bool:
        return self.rules.goal == (*range(1, len(self.rules.goal)), BLANK)


def _fast(rules: TileRules, metric: str) -> Problem:
    # Imported late, for a faster start-up.
    from rushsolve.families.tiles.problem import TilesProblem

    return TilesProblem(rules)


TILES = Family("tiles", TileNotation, TileLook, TileForms, _fast)
