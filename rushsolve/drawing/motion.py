"""How one scene turns into the next, and how long that takes at normal speed."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rushsolve.drawing.scene import Piece, Scene, SceneBoard, Steps
from rushsolve.errors import OptionError

OPENING_SECONDS = 1.0  # Seconds for which the start is shown.
PAUSE = 0.14  # Between two moves.
CLOSING_SECONDS = 1.2
EXIT_DISTANCE = 2  # Cells beyond the exit, at which the target is out of every picture.

MIN_SPEED = 0.001
FRAME_SECONDS = 0.04  # In a saved animation.
MAX_FRAMES_PER_MOVE = 30
MAX_ANIMATION_MOVES = 5000  # The most moves in a saved animation, and about the most frames.
MAX_CELLS_DRAWN = 500_000  # The limit on moves times the cells of the board.


class Frame(NamedTuple):
    scene: Scene
    number: int  # The move that is being made, or was made last.
    seconds: float


def check_speed(speed: float) -> None:
    if not MIN_SPEED <= speed < math.inf:
        raise OptionError(f"the speed must be a number of at least {MIN_SPEED}, not {speed:g}")


def max_moves(board: SceneBoard) -> int:
    """The most moves that a saved animation of this board may have."""
    return min(MAX_ANIMATION_MOVES, MAX_CELLS_DRAWN // (board.height * board.width))


def check_length(moves: int, board: SceneBoard) -> None:
    if moves > (limit := max_moves(board)):
        raise OptionError(
            f"an animation of this board can have at most {limit:,} moves, but this one has "
            f"{moves:,}; watch them with `animate` without --save, or list them with `solve "
            "--format moves`"
        )


def with_drive_off(scenes: Sequence[Scene]) -> list[Scene]:
    """The scenes and, if they end with the target at an exit, one in which it has driven off."""
    last = scenes[-1]
    exit = last.board.exit
    if not (last.solved and exit):
        return list(scenes)
    key, car = next(item for item in last.pieces.items() if item[1].shape == "target")
    cells = max(car.height, car.width) + EXIT_DISTANCE
    gone = car._replace(row=car.row + exit.down * cells, col=car.col + exit.right * cells)
    return [*scenes, last._replace(pieces={**last.pieces, key: gone}, moved=(key,))]


def duration(before: Scene, after: Scene) -> float:
    """The seconds that a move takes. A long slide takes longer than a short one, but is faster."""
    if not after.moved or after.moved[0] not in before.pieces:
        return 0.12
    old, new = before.pieces[after.moved[0]], after.pieces[after.moved[0]]
    cells = len(after.path) or math.hypot(new.row - old.row, new.col - old.col)
    return (0.3 if new.shape == "peg" else 0.16) + 0.1 * cells


def between(before: Scene, after: Scene, time: float) -> Scene:
    """The scene in mid-move, as `time` goes from 0 to 1. Later pieces lie on top."""
    if time >= 1:
        return after
    progress = time * time * (3 - 2 * time)  # Speed up, then slow down.
    pieces = {key: piece for key, piece in before.pieces.items() if key not in after.moved}
    for taken in before.pieces.keys() - after.pieces.keys():
        pieces[taken] = pieces[taken]._replace(scale=min(1, 2 - 2 * time))
    for key in after.moved:
        old, new = before.pieces.get(key), after.pieces[key]
        if old is None:
            pieces[key] = new._replace(scale=progress)
        elif after.path:
            pieces[key] = _along(old, after.path, progress * len(after.path))
        else:
            lift = math.sin(math.pi * progress) if new.shape == "peg" else 0
            row = old.row + (new.row - old.row) * progress - 0.4 * lift
            col = old.col + (new.col - old.col) * progress
            pieces[key] = old._replace(row=row, col=col, scale=1 + 0.25 * lift)
    return after._replace(pieces=pieces, solved=before.solved)


def _along(piece: Piece, path: Steps, steps: float) -> Piece:
    """The piece after some steps along a path. `steps` need not be a whole number."""
    row, col = piece.row, piece.col
    for done, (down, right) in enumerate(path[: math.ceil(steps)]):
        share = min(steps - done, 1)
        row, col = row + down * share, col + right * share
    return piece._replace(row=row, col=col)


def _frame_times(path: Steps, count: int) -> list[float]:
    """Evenly spaced times from 0 to 1, plus one at each corner, so that no corner is cut."""
    turns = [at / len(path) for at in range(1, len(path)) if path[at - 1] != path[at]]
    # This is the inverse of the formula for `progress` in `between`.
    corners = [0.5 - math.sin(math.asin(1 - 2 * progress) / 3) for progress in turns]
    even = (frame / count for frame in range(1, count + 1))
    apart = [t for t in even if t == 1 or all(abs(t - corner) * count > 0.5 for corner in corners)]
    return sorted(apart + corners)


def animation_frames(scenes: Sequence[Scene], speed: float) -> Iterator[Frame]:
    """The whole animation, a frame at a time. The longer it is, the fewer frames a move gets."""
    stages = with_drive_off(scenes)
    max_frames = max(1, min(MAX_FRAMES_PER_MOVE, max_moves(scenes[0].board) // len(scenes)))
    yield Frame(stages[0], 0, OPENING_SECONDS)
    for stage, (before, after) in enumerate(pairwise(stages), 1):
        number = min(stage, len(scenes) - 1)
        seconds = duration(before, after) / speed
        count = min(math.ceil(seconds / FRAME_SECONDS), max_frames)
        for then, now in pairwise([0, *_frame_times(after.path, count)]):
            yield Frame(between(before, after, now), number, seconds * (now - then))
        yield Frame(after, number, PAUSE / speed)
    yield Frame(stages[-1], len(scenes) - 1, CLOSING_SECONDS)


def move_counter(number: int, total: int) -> str:
    return f"Move {number}/{total}" if number else f"Start, {total} move{'s' * (total != 1)}"
