"""Finds the boards that are drawn in a text: as grids, in frames, as lists, or each on one line.

It knows only the shape of the board and the puzzle's labels. `series.py` says what the signs mean.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from typing import NamedTuple

from rushsolve.reading.lines import is_frame_line
from rushsolve.reading.writing import Rows

BLANK = " "
MAX_OTHER_NUMBERS = 3  # Beside a board on one line, such as its f, g and h.

_TOKEN = re.compile(r"""->|[:=]|(?:(?!->)[^\s,;:=|/'"`()\[\]{}])+""")
_SIGN = re.compile(r"[^a-z:=]|[bovx]|-?[0-9]{1,3}|([._-])\1|None|null")
_QUOTED_BLANK = re.compile(r"""(?<=[\s,\[(])(['"]) ?\1""")
_EXIT = re.compile(r"(?:[-=]++>|<[-=]++|\b(?i:exit)\b)(?:\W|(?i:exit))*+$")
_WALLS = "*#█+>K"  # Around a board. Some courses mark the exit with a K.


class Span(NamedTuple):
    line: int  # From 0.
    start: int
    end: int


class Row(NamedTuple):
    cells: tuple[str, ...]
    span: Span


class Board(NamedTuple):
    cells: tuple[str, ...]  # In reading order. There are none if rows are missing.
    spans: list[Span]

    @property
    def line(self) -> int:
        return self.spans[0].line + 1


def find_boards(start: Rows, lines: Sequence[str]) -> list[Board]:
    """The boards of the same shape as `start`. Its walls may be left blank, as around a cross."""
    boards, cells = _BoardFinder(start).find(lines), list(chain(*start))
    if "#" not in cells:
        return boards
    floor = (tuple(cell for cell in row if cell != "#") for row in start)
    bare = [
        _with_walls(board, cells) for board in _BoardFinder(tuple(filter(None, floor))).find(lines)
    ]
    return max(boards, bare, key=lambda found: sum(bool(board.cells) for board in found))


def _with_walls(board: Board, start: list[str]) -> Board:
    if not board.cells:
        return board
    drawn = iter(board.cells)
    return board._replace(cells=tuple(cell if cell == "#" else next(drawn) for cell in start))


class _BoardFinder:
    def __init__(self, start: Rows) -> None:
        self.widths = [len(row) for row in start]
        self.size = sum(self.widths)
        self.counts = Counter(chain(*start))
        self.labels = {*self.counts, *map(str.lower, self.counts)}

    def find(self, lines: Sequence[str]) -> list[Board]:
        lines = ["-" if is_frame_line(line) else line for line in lines]
        whole = [list(self._on_one_line(at, line)) for at, line in enumerate(lines)]
        rows = [None if whole[at] else self._row(at, lines) for at in range(len(lines))]
        # A row of dashes is a rule between boards, unless other rows have dashes as cells.
        signs = {sign for row in rows if row and len(set(row.cells)) > 1 for sign in row.cells}
        boards: list[Board] = []
        pending: list[Row] = []
        for line, row, found in zip(lines, rows, whole, strict=True):
            if row and row.cells[0] in signs:
                pending.append(row)
            elif pending and self._ends_grid(line, pending):
                self._gather(pending, boards)
                pending = []
            boards += found
        self._gather(pending, boards)
        return _without_strays(boards)

    def _ends_grid(self, line: str, rows: list[Row]) -> bool:
        """A rule may stand between the rows of a board, and so may an empty line after each."""
        if line.strip():
            return bool(re.search(r"[^\W_]", line))
        last_touch = len(rows) > 1 and rows[-1].span.line == rows[-2].span.line + 1
        return last_touch or len(rows) >= len(self.widths)

    def _gather(self, rows: list[Row], boards: list[Board]) -> None:
        """Cuts rows into boards. A step number or a heading of the columns can pass for a row."""
        height, at, unused = len(self.widths), 0, []
        while at < len(rows):
            here, below = (self._board(rows[top : top + height]) for top in (at, at + 1))
            like = Counter(boards[-1].cells) if boards else self.counts
            if here and below and (len(rows) - at) % height:
                here = (
                    here if _difference(here.cells, like) < _difference(below.cells, like) else None
                )
            if here:
                boards.append(here)
            else:
                unused.append(rows[at].span)
                if len(unused) == height // 2 + 1:
                    boards.append(Board((), unused[:1]))
            at, unused = (at + height, []) if here else (at + 1, unused)

    def _board(self, rows: list[Row]) -> Board | None:
        if [len(row.cells) for row in rows] != self.widths:
            return None
        return Board(tuple(chain(*(row.cells for row in rows))), [row.span for row in rows])

    def _row(self, at: int, lines: Sequence[str]) -> Row | None:
        line = lines[at]
        if not line or len(line) > 20 * max(self.widths) + 80:
            return None
        start = line.rfind(":") + 1  # After a heading, such as `Step 3:`.
        text = _EXIT.sub("", line[start:])
        for cells in chain(_cuts(text), self._with_blank(at, lines)):
            cells = self._without_margins(cells)
            if len(cells) in self.widths and all(map(self._is_sign, cells)):
                return Row(tuple(map(self._sign, cells)), Span(at, start, len(line)))
        return None

    def _with_blank(self, at: int, lines: Sequence[str]) -> Iterator[list[str]]:
        """A row whose empty cell is only a gap. A full row next to it shows where the gap is."""
        own = list(_TOKEN.finditer(lines[at]))
        if len(own) + 1 != self.widths[0] or not all(token[0] in self.labels for token in own):
            return
        for other in (*lines[at + 1 : at + 2], *lines[max(at - 1, 0) : at]):
            full = list(_TOKEN.finditer(other))
            if len(full) == len(own) + 1 and all(token[0] in self.labels for token in full):
                nearest = [min(full, key=lambda each: _apart(each, token)) for token in own]
                cells = dict.fromkeys(full, BLANK) | dict(zip(nearest, own, strict=True))
                if len(set(nearest)) == len(own):
                    yield [cell[0] for cell in cells.values()]

    def _without_margins(self, cells: list[str]) -> list[str]:
        """Takes off a wall at either end, or a row's number."""
        surplus = len(cells) - max(self.widths)
        if surplus not in (1, 2) or len(set(cells)) == 1:
            return cells
        first, last = (
            cell in set(_WALLS) - (self.labels - {"#"}) for cell in (cells[0], cells[-1])
        )
        first = first or (cells[0].isdigit() and not any(map(str.isdigit, cells[1:])))
        if surplus == 2:
            return cells[1:-1] if first and last else cells
        return cells[:-1] if last else cells[first:]

    def _on_one_line(self, at: int, line: str) -> Iterator[Board]:
        if len(line) < self.size or not re.search(r"[^\W_]", line):
            return
        tokens = _TOKEN.finditer(_with_blanks_marked(line))
        cut = [(self._cells_in(token[0]), Span(at, *token.span())) for token in tokens]
        for _, group in groupby(cut, lambda token: (bool(token[0]), len(token[0]) == self.size)):
            run = [(cell, span) for cells, span in group for cell in cells]
            count, others = divmod(len(run), self.size)
            if not count or others > MAX_OTHER_NUMBERS:
                continue
            cells = tuple(cell for cell, _ in run)
            first = min(
                range(others, -1, -1),
                key=lambda first: _difference(cells[first : first + self.size], self.counts),
            )
            span = Span(at, run[0][1].start, run[-1][1].end)
            for start in range(first, first + count * self.size, self.size):
                yield Board(cells[start : start + self.size], [span])

    def _cells_in(self, token: str) -> list[str]:
        """A token is one cell, a packed row or a packed board. A word has no cells."""
        is_packed = token not in self.labels and len(token) in (self.size, *self.widths)
        cells = list(token) if is_packed else [token]
        return list(map(self._sign, cells)) if all(map(self._is_sign, cells)) else []

    def _is_sign(self, cell: str) -> bool:
        return cell in self.labels or bool(_SIGN.fullmatch(cell))

    def _sign(self, cell: str) -> str:
        """`07` is the tile 7."""
        return cell if cell in self.labels else re.sub("^0+(?=[0-9])", "", cell)


def _cuts(text: str) -> Iterator[list[str]]:
    """The possible ways to split a line into cells, the likeliest first."""
    tokens = _TOKEN.findall(_with_blanks_marked(text))
    if tokens:
        yield list(tokens[0]) if len(tokens) == 1 else tokens
    if framed := re.fullmatch(r"\s*\|(.*)\|\s*", text):  # Here a space may be an empty cell.
        inside = framed[1]
        if "|" in inside:
            yield [cell.strip() or BLANK for cell in inside.split("|")]
            return
        yield list(inside)
        yield from (list(inside[1 - gap :: 2]) for gap in (0, 1) if not inside[gap::2].strip())


def _with_blanks_marked(text: str) -> str:
    """`[1, ' ', 3]` as `[1, _  , 3]`."""
    return _QUOTED_BLANK.sub(lambda blank: "_".ljust(len(blank[0])), text)


def _apart(one: re.Match[str], other: re.Match[str]) -> int:
    return abs(sum(one.span()) - sum(other.span()))


def _difference(cells: Sequence[str], counts: Counter[str]) -> int:
    return (Counter(cells) - counts).total()


def _without_strays(boards: list[Board]) -> list[Board]:
    """Drops a first or last one-line board that is unlike its neighbour: it is just a long
    number."""
    for _ in "end", "beginning":
        while boards and len(boards[-1].spans) == 1:
            own, other = set(boards[-1].cells), set(boards[-2:][0].cells)
            if own and own <= other and len(other - own) <= 1:
                break
            boards.pop()
        boards.reverse()
    return boards
