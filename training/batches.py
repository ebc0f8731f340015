"""The scenes, which are drawn once and kept in files, and the batch of examples for each step."""

import pickle
import random
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rushsolve.atomic import replacing
from training.examples import finder_example, labeller_example
from training.pen import chance
from training.scenes import Scene, make_scene

SEED = 0
BATCH = 32
SCENES_PER_FILE = 500
# Training starts with few scenes and takes in more as it goes, so that it need not wait for all.
FIRST_SCENES, NEW_SCENES_PER_STEP = 2000, 8
# A scene that is not yet tried counts as the hardest. Without an upper limit, the few scenes that
# nobody could read would fill the batches.
EASIEST, HARDEST = 0.0005, 0.15


@cache
def scene_file(folder: Path, number: int) -> list[Scene]:
    path = folder / f"scenes-{number}.pickle"
    if not path.exists():
        state, first = random.getstate(), number * SCENES_PER_FILE
        scenes = [make_scene(f"{SEED} {seed}") for seed in range(first, first + SCENES_PER_FILE)]
        random.setstate(state)
        with replacing(path) as file:
            pickle.dump(scenes, file)
    return pickle.loads(path.read_bytes())


class Batches:
    """Like a student with flash cards, training comes back to the scenes that it got wrong.

    A tenth of the scenes cause most of the loss, so each is chosen in proportion to its last loss.
    """

    def __init__(self, network: str, folder: Path) -> None:
        self.network, self.folder = network, folder
        self.losses = np.empty(0)
        self._chosen: list[int] = []

    def for_step(self, step: int) -> list[NDArray[Any]]:
        """The views, and the answers for them."""
        random.seed(f"{SEED} {self.network} {step}")
        new = FIRST_SCENES + NEW_SCENES_PER_STEP * step - len(self.losses)
        self.losses = np.append(self.losses, [HARDEST] * new)
        totals = self.losses.cumsum()
        if self.network == "finder":
            self._chosen = [_choose(totals) for _ in range(BATCH)]
            examples = [finder_example(self._scene(number)) for number in self._chosen]
        else:
            (side,) = random.choices([7, 8, 9, 10], [7, 79, 7, 7])
            self._chosen = [self._choose_for(side, totals) for _ in range(BATCH)]
            examples = [labeller_example(self._scene(number), side) for number in self._chosen]
        return [np.stack(part) for part in zip(*examples, strict=True)]

    def record(self, losses: NDArray[Any]) -> None:
        """Remember the loss for each example of the last batch."""
        self.losses[self._chosen] = losses.clip(EASIEST, HARDEST)

    def state_dict(self) -> list[float]:
        return self.losses.tolist()

    def load_state_dict(self, losses: list[float]) -> None:
        self.losses = np.array(losses)

    def _scene(self, number: int) -> Scene:
        file, place = divmod(number, SCENES_PER_FILE)
        return scene_file(self.folder, file)[place]

    def _choose_for(self, side: int, totals: NDArray[Any]) -> int:
        """Mostly a scene whose board just fills a view of this many cells, as it will in use."""
        while True:
            number = _choose(totals)
            boards = [grid.board for grid in self._scene(number).grids]
            fills = any(max(board.rows, board.cols) + 2 == side for board in boards)
            if fills or chance(0.25 if side == 8 else 0.03):
                return number


def _choose(totals: NDArray[Any]) -> int:
    return int(totals.searchsorted(random.random() * totals[-1]))
