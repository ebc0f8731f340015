"""A peg board is drawn with one sign for a peg, and another for an empty hole."""

import re
from math import gcd

from rushsolve.errors import PuzzleError, quoted
from rushsolve.families.pegs.rules import TRIANGLE_SIDES, PegBoard, PegRules, Place, triangle
from rushsolve.notes import Note
from rushsolve.reading.account import Account
from rushsolve.reading.block import Block
from rushsolve.reading.cells import csv_cells, delimiter_of
from rushsolve.reading.lines import is_frame_line
from rushsolve.wording import counted

# Of two signs, the earlier is the hole. So `o` is a peg next to `.`, and a hole next to `x`.
HOLES = "._-0○"
SIGNS = HOLES + "oO1*●•pPx"
MAX_TYPOS = 2
_ADVICE = "write x for a peg, . for an empty hole, and # where there is no hole"

Drawing = dict[Place, str]  # The sign in each hole, in reading order.


def read(block: Block, notes: Account) -> PegRules | None:
    is_named = block.kind is not None
    if not is_named and _foreign_signs("".join(block.rows)) > MAX_TYPOS:
        return None
    rows = _rows(block.rows)
    if start := _triangle(rows, is_named):
        board = triangle(max(start)[0] + 1)
        is_pegs = is_named or sum(sign not in SIGNS for sign in start.values()) <= MAX_TYPOS
    else:
        board, start = None, _drawn(rows, notes)
        is_pegs = is_named or _is_usual(start, rows, block, notes)
    if not is_pegs:
        return None
    if not start:
        raise PuzzleError(f"the board has no holes; {_ADVICE}")
    notes.use([*start.values(), *re.findall("[X#]", "".join(block.rows))])  # X was read as x.
    pegs, finish = _pegs(start, notes), None
    text = block.settings.get("goal") or ""
    if _foreign_signs(text) > (MAX_TYPOS if "goal" in block.settings.own else 0):
        code = "ignored" if "goal" in block.settings.options else "skipped"
        notes.append(Note(code, "the goal was ignored: it is not a drawing of pegs"))
    elif text:
        rows = _rows(text.splitlines())
        goal = _triangle(rows, True) if board else _drawn(rows, Account(block))
        if not goal or goal.keys() != start.keys():
            raise PuzzleError("the goal must be drawn like the start, with the same holes")
        finish = _pegs(goal, [], "of the goal ")
    return PegRules(board or PegBoard(start), pegs, finish)


def _foreign_signs(text: str) -> int:
    return len(set(text).difference(SIGNS, "X#, ;\t\n/|+=[]\"'"))


def _rows(texts: list[str]) -> list[str]:
    texts = texts[0].split("/") if len(texts) == 1 else texts
    return [text.replace("X", "x") for text in texts if not is_frame_line(text)]


def _cells(rows: list[str]) -> list[list[str]]:
    """Where no delimiter separates the cells, each column of the text is one."""
    delimiter = delimiter_of("".join(rows))
    if delimiter != " " and any(delimiter in row.strip(" ,;\t") for row in rows):
        return [csv_cells(row, delimiter) for row in rows]
    return [list(re.sub("""[|"',;]""", " ", row.expandtabs())) for row in rows]


def _triangle(texts: list[str], is_named: bool) -> Drawing | None:
    """Rows of one, two, three signs and so on, or under `kind:` all of them in one row."""
    rows = [re.sub(r"""[\s,;|/"']""", "", text) for text in texts]
    rows = [row for row in rows if row.strip("#")]  # Those have no hole, and may be a comment.
    signs = "".join(rows)
    for side in TRIANGLE_SIDES:
        if is_named and len(rows) == 1 and len(signs) == len(triangle(side).holes):
            rows = [signs[row * (row + 1) // 2 :][: row + 1] for row in range(side)]
    wrong = [(length, row) for length, row in enumerate(rows, 1) if len(row) != length]
    # Otherwise two signs would run together.
    is_unlike = len(wrong) > 1 and not (is_named and wrong[0][0] > 4)
    if len(rows) < 3 or is_unlike or "#" in signs or len(rows[0]) > 3:
        return None
    for length, row in wrong:
        holes = counted(len(row), "hole")
        raise PuzzleError(f"row {length}, {quoted(row)}, has {holes}; it needs {length}")
    return {(row, col): sign for row, text in enumerate(rows) for col, sign in enumerate(text)}


def _drawn(texts: list[str], notes: Account) -> Drawing:
    rows = _cells(texts)
    cells = {
        (r, c): sign for r, row in enumerate(rows) for c, sign in enumerate(row) if sign.strip()
    }
    left = min((col for _, col in cells), default=0)
    pitch = gcd(*(col - left for _, col in cells)) or 1  # Above 1 if spaces separate the signs.
    cells = {(row, (col - left) // pitch): sign for (row, col), sign in cells.items()}
    widths = [sum(bool(sign.strip()) for sign in row) for row in rows]
    off_board, corner, signs = "#", cells.get((0, 0), "#"), set(cells.values())
    is_cross = len({width % 2 for width in widths}) == 1 and widths == widths[::-1]
    if len(set(widths)) == 1:
        has_third_sign = len(signs) == 3 and "#" not in signs and corner == cells[max(cells)]
        if has_third_sign and _is_symmetric({place for place in cells if cells[place] == corner}):
            off_board = corner
            notes.use(sign for sign in cells.values() if sign == corner)
            notes.append(Note("pieces", f"{corner} was read as a place with no hole; {_ADVICE}"))
    elif is_cross and "#" not in signs and all(col < widths[row] for row, col in cells):
        cells = {(r, c + (max(widths) - widths[r]) // 2): sign for (r, c), sign in cells.items()}
        notes.append(Note("size", "the short rows were centred; put # where there is no hole"))
    cells = {place: sign for place, sign in cells.items() if sign != off_board}
    top, left = (min((place[axis] for place in cells), default=0) for axis in (0, 1))
    return {(row - top, col - left): sign for (row, col), sign in cells.items()}


def _is_symmetric(places: set[Place]) -> bool:
    right = max(col for _, col in places)
    return places == {(row, right - col) for row, col in places}


def _is_usual(drawing: Drawing, rows: list[str], block: Block, notes: list[str]) -> bool:
    """Whether it is pegs, though no `kind:` says so. A mistyped triangle must not pass."""
    signs = list(drawing.values())
    if len(signs) < 9 or len(set(signs)) != 2:
        return False
    rare, common = sorted(set(signs), key=signs.count)
    has_one_hole = signs.count(rare) == 1 and common not in HOLES + "o"  # Whichever signs it uses.
    if not (has_one_hole or set(signs) <= set(SIGNS)):
        return False
    if (0, 0) not in drawing and _is_symmetric(set(drawing)):
        return any((row, col + 1) in drawing for row, col in drawing)
    if len(rows) < 3 or set(signs) != set("x.") or signs.count("x") < 4:
        return False
    if len({len(re.findall("[x.#]", row)) for row in rows}) > 1:
        if block.split_paragraphs():
            return False  # It may be several triangles.
        advice = "check each row, or if that really is its shape, put `kind: pegs` above it"
        raise PuzzleError(f"this looks like a peg board, but it is not symmetric; {advice}")
    notes.append(Note("kind", "the grid has only x and . in it, so it was read as peg solitaire"))
    return True


def _pegs(drawing: Drawing, notes: list[str], where: str = "") -> list[int]:
    signs = list(drawing.values())
    found = sorted(set(signs), key=SIGNS.find)
    if len(found) > 2 or not set(found) <= set(SIGNS):
        odd = min(found, key=lambda sign: (sign in set(SIGNS), signs.count(sign)))
        raise PuzzleError(f"hole {signs.index(odd) + 1} {where}holds {quoted(odd)}; {_ADVICE}")
    peg = found[-1] if found[-1] not in HOLES else None
    if peg and found[0] not in HOLES and signs.count(peg) * 2 < len(signs):
        guess = f"{peg} was read as a peg and {found[0]} as a hole"
        notes.append(Note("pieces", f"{guess}; if it is the other way round, {_ADVICE}"))
    return [hole for hole, sign in enumerate(signs, 1) if sign == peg]
