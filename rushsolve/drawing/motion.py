"""How one scene turns into the next, and how long that takes at normal speed."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rushsolve.drawing.scene import Board, Piece, Scene, Way
from rushsolve.errors import OptionError

OPENING = 1.0  # Seconds to take in the start.
REST = 0.14  # Between two moves.
CLOSING = 1.2
RUNWAY = 2  # Cells beyond the exit, by which the target is out of every picture.

SLOWEST = 0.001
FRAME = 0.04  # Seconds, in a file.
MOST_FRAMES = 30  # In one move, however slow.
LONGEST_FILM = 5000  # Moves, and about as many frames.
MOST_CELLS = 500_000  # In all of them together.


class Frame(NamedTuple):
    scene: Scene
    number: int
    """Of the move that is being made, or was made last."""
    seconds: float


def check_speed(speed: float) -> None:
    if not SLOWEST <= speed < math.inf:
        raise OptionError(f"the speed must be a number from {SLOWEST} up, not {speed:g}")


def most_moves(board: Board) -> int:
    """How many a file may play."""
    return min(LONGEST_FILM, MOST_CELLS // (board.height * board.width))


def check_length(moves: int, board: Board) -> None:
    if moves > (most := most_moves(board)):
        raise OptionError(
            f"an animation of this board holds at most {most:,} moves, not {moves:,}; watch them "
            "with `animate` and no --save, or list them with `solve --format moves`"
        )


def with_finale(scenes: Sequence[Scene]) -> list[Scene]:
    """The scenes and, if they end with the target at an exit, one in which it has driven off."""
    last = scenes[-1]
    exit = last.board.exit
    if not (last.solved and exit):
        return list(scenes)
    key, car = next(item for item in last.pieces.items() if item[1].shape == "target")
    way = max(car.height, car.width) + RUNWAY
    gone = car._replace(row=car.row + exit.down * way, col=car.col + exit.right * way)
    return [*scenes, last._replace(pieces={**last.pieces, key: gone}, moved=(key,))]


def duration(before: Scene, after: Scene) -> float:
    """A long slide takes longer than a short one, but goes faster."""
    if not after.moved or after.moved[0] not in before.pieces:
        return 0.12
    old, new = before.pieces[after.moved[0]], after.pieces[after.moved[0]]
    cells = len(after.way) or math.hypot(new.row - old.row, new.col - old.col)
    return (0.3 if new.shape == "peg" else 0.16) + 0.1 * cells


def between(before: Scene, after: Scene, time: float) -> Scene:
    """The scene in mid-move, as `time` goes from 0 to 1. Later pieces lie on top."""
    if time >= 1:
        return after
    way = time * time * (3 - 2 * time)  # Speed up, then slow down.
    pieces = {key: piece for key, piece in before.pieces.items() if key not in after.moved}
    for taken in before.pieces.keys() - after.pieces.keys():
        pieces[taken] = pieces[taken]._replace(scale=min(1, 2 - 2 * time))
    for key in after.moved:
        old, new = before.pieces.get(key), after.pieces[key]
        if old is None:
            pieces[key] = new._replace(scale=way)
            continue
        if after.way:
            pieces[key] = along(old, after.way, way * len(after.way))
            continue
        lift = math.sin(math.pi * way) if new.shape == "peg" else 0
        pieces[key] = old._replace(
            row=old.row + (new.row - old.row) * way - 0.4 * lift,
            col=old.col + (new.col - old.col) * way,
            scale=1 + 0.25 * lift,
        )
    return after._replace(pieces=pieces, solved=before.solved)


def along(piece: Piece, way: Way, steps: float) -> Piece:
    """A piece that has gone so many steps of its way, the last perhaps in part."""
    row, col = piece.row, piece.col
    for done, (down, right) in enumerate(way[: math.ceil(steps)]):
        share = min(steps - done, 1)
        row, col = row + down * share, col + right * share
    return piece._replace(row=row, col=col)


def _times(way: Way, count: int) -> list[float]:
    """When a move is drawn: evenly, and at each corner, which a gliding piece would else cut."""
    turns = [at / len(way) for at in range(1, len(way)) if way[at - 1] != way[at]]
    corners = [
        0.5 - math.sin(math.asin(1 - 2 * share) / 3) for share in turns
    ]  # Undoes the easing.
    even = (frame / count for frame in range(1, count + 1))
    apart = [
        time for time in even if time == 1 or all(abs(time - k) * count > 0.5 for k in corners)
    ]
    return sorted(apart + corners)


def film(scenes: Sequence[Scene], speed: float) -> Iterator[Frame]:
    """The whole animation, a frame at a time. The longer it is, the fewer frames a move gets."""
    stages = with_finale(scenes)
    most = max(1, min(MOST_FRAMES, most_moves(scenes[0].board) // len(scenes)))
    yield Frame(stages[0], 0, OPENING)
    for stage, (before, after) in enumerate(pairwise(stages), 1):
        number = min(stage, len(scenes) - 1)
        seconds = duration(before, after) / speed
        count = min(math.ceil(seconds / FRAME), most)
        for then, now in pairwise([0, *_times(after.way, count)]):
            yield Frame(between(before, after, now), number, seconds * (now - then))
        yield Frame(after, number, REST / speed)
    yield Frame(stages[-1], len(scenes) - 1, CLOSING)


def counter(number: int, total: int) -> str:
    if number:
        return f"Move {number}/{total}"
    return f"Start, {total} move{'' if total == 1 else 's'}"
