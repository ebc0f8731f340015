"""How others write tile moves: as directions, in sentences, and between drawings of the board."""

import re
from collections.abc import Iterator

from rushsolve.reading.mentions import AFTER, BEFORE, Mention, blanked

STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
WORDS = {word[0]: word for word in STEPS}

_WORD = "up|down|left|right"
_DIRECTION = f"{_WORD}|[udlr]"
_WRITTEN = rf"(?i)(?:(?P<mover>blank|tile) ?)?(?:(?P<tile>[0-9]{{1,19}}) ?)?(?P<way>{_DIRECTION})?"
_MENTION = rf"""(?ix) {BEFORE} (?:
      (?P<blank>blank|empty|space|gap|hole|0) (?:\ (?:tile|space|cell|square))?
            (?:\ (?:moves?|slides?|goes))? (?:\ to\ the)? \ (?P<blank_way>{_WORD})
    | (?P<verb>(?:(?:move|slide|push)[sd]?:? | swap\ (?:the\ )?(?:0|blank)\ (?:with|and))
            \ (?:the\ )?)? (?P<noun>tile[ :#]{{0,2}})?
            (?: (?P<tile>[0-9]{{1,6}}) (?:(?:\ tile)?(?:\ to\ the)?\ (?P<tile_way>{_WORD}))?
              | (?P<ways>(?:{_WORD})++ | (?-i:[UDLR]++|[udlr]++)) )
    ) {AFTER}"""


def read_written(move: str) -> tuple[str | None, int | None, str | None] | None:
    """What moves (`blank` or `tile`), the tile's number and the direction, each if it is said."""
    match = re.fullmatch(_WRITTEN, move, re.A)
    if not match or not (match["tile"] or match["way"]):
        return None
    mover, tile, way = match.groups()
    return mover and mover.lower(), int(tile) if tile else None, way and WORDS[way[0].lower()]


def directions_in(text: str) -> list[str] | None:
    """The moves of a text that is nothing but directions: `ULD`, `U L D` or `up, left`."""
    letters = re.sub(r"""[\s,;.'"\[\]()>-]+""", " ", text)
    if not re.fullmatch(f"(?: |{_DIRECTION})++", letters, re.I | re.A):
        return None
    return re.findall(_DIRECTION, letters, re.I) or None


def find_moves(text: str, tiles: set[str], height: int) -> Iterator[Mention]:
    text = re.sub(r"\([0-9]+, ?[0-9]+\)", blanked, _without_boards(text, tiles, height))  # A cell.
    for match in re.finditer(_MENTION, text):
        sure = bool(match["verb"] and ":" not in match["verb"]) or bool(match["noun"])
        # The verb stays outside, or the 3 of `3 moves: R` would stand beside a move.
        span = max(match.start(), match.end("verb")), match.end()
        if match["blank"]:
            yield Mention(*span, f"blank {match['blank_way']}")
        elif match["tile"]:
            move = " ".join(filter(None, [match["tile"], match["tile_way"]]))
            yield Mention(*span, move, sure or bool(match["tile_way"]))
        else:
            for way in re.findall(_DIRECTION, match["ways"], re.I):
                move = f"tile {way}" if match["noun"] else way
                yield Mention(*span, move, sure or bool(match["verb"]))


def _without_boards(text: str, tiles: set[str], height: int) -> str:
    """A board is every tile once: with a blank among them, or else in the board's own rows."""
    cells = list(re.finditer(r"\w+|(?<![^\s|,\[/])[.xX□](?!\w)", text))
    pieces, copied, at = [], 0, 0
    while at < len(cells):
        size = _board_at(cells[at : at + len(tiles) + 1], tiles, height)
        if size:
            start, end = cells[at].start(), cells[at + size - 1].end()
            pieces += [text[copied:start], re.sub(".", " ", text[start:end])]
            copied = end
        at += size or 1
    return "".join([*pieces, text[copied:]])


def _board_at(cells: list[re.Match[str]], tiles: set[str], height: int) -> int:
    """How many of these cells are a board, or 0."""
    labels = [cell[0] for cell in cells]
    others = [label for label in labels if label not in tiles]
    if len(others) == 1 and others[0] in ("0", "_", "__", ".", "x", "X", "□"):
        return len(cells) if tiles <= set(labels) else 0
    if len(others) <= 1 and set(labels[: len(tiles)]) == tiles:
        drawn = cells[0].string[cells[0].start() : cells[len(tiles) - 1].end()]
        rows = [row for row in drawn.split("\n") if re.search("[0-9]", row)]
        return len(tiles) if len(rows) == height else 0
    return 0
