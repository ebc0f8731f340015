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
BATCH = 24
SCENES_PER_FILE = 500
# Training starts with few scenes and takes in more as it goes, so that it need not wait for all.
FIRST_SCENES, NEW_SCENES_PER_STEP = 2000, 3


# Pictures that rushsolve has saved must always be read, so the last steps practise on more of them.
MAIN_STEPS, OWN_SHARE = 15_000, 0.12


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
    """Item n is the views and the answers for step n. It depends on nothing but the seed."""

    def __init__(self, network: str, folder: Path) -> None:
        self.network, self.folder = network, folder

    def __getitem__(self, step: int) -> list[NDArray[Any]]:
        random.seed(f"{SEED} {self.network} {step}")
        if self.network == "finder":
            examples = [finder_example(self._any_scene(step)) for _ in range(BATCH)]
        else:
            (side,) = random.choices([7, 8, 9, 10], [7, 77, 8, 8])
            examples = [labeller_example(self._scene_for(side, step), side) for _ in range(BATCH)]
        return [np.stack(part) for part in zip(*examples, strict=True)]

    def _any_scene(self, step: int) -> Scene:
        """The newer scenes are likelier, since the older ones have been used more often."""
        if step > MAIN_STEPS and chance(OWN_SHARE):
            return make_scene(str(random.random()), is_own=True)
        files = (FIRST_SCENES + NEW_SCENES_PER_STEP * min(step, MAIN_STEPS)) // SCENES_PER_FILE
        return random.choice(scene_file(self.folder, int(files * random.random() ** 0.4)))

    def _scene_for(self, side: int, step: int) -> Scene:
        """Mostly one whose board just fills a view of this many cells, as it will in use."""
        while True:
            scene = self._any_scene(step)
            boards = [grid.board for grid in scene.grids]
            fills = any(max(board.rows, board.cols) + 2 == side for board in boards)
            if fills or chance(0.25 if side == 8 else 0.03):
                return scene
