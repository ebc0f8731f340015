"""Run the two small convolutional networks with NumPy. `training/` makes their weights.

The *finder* looks at a square view, and gives five numbers for every fourth pixel. The first is the
log-odds that the pixel lies in a grid. The others are the cosine and sine of its place within a
cell, across and then down, where a whole cell is one turn.

The *labeller* looks at a straightened grid with a ring of cells round it. For each cell it gives a
score for each `CellLabel`, then the log-odds that it is the target's, and that it is the exit.
What a cell holds depends on the others: a lone grey square is empty if the floor elsewhere is the
same grey, and a wall if it is not. So the cells exchange what they know by attention, and at the
end the labeller reviews each answer, knowing what it made of the cells that look alike.
"""

from enum import IntEnum
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

Array = NDArray[np.float32]  # Rows, then columns, then channels.
Weights = dict[str, Array]

VIEW_PIXELS = 128  # The side of the views that the finder is trained on.
FINDER_STEP = 4  # Pixels between two of the finder's outputs.
NEAR_MARGIN = 0.22  # Of a grid's side: the room round it when the finder takes a closer look.
CELL_PIXELS = 16  # The side of a cell, as the labeller sees it.
MIDDLE = slice(3, 13)  # The pixels of a cell by which it is compared with others.
COLOUR_SAMPLE = slice(3, 13, 2)  # The pixels of a cell whose median is taken as its colour.
SKETCH = slice(2, 6)  # The pixels of a cell, at half its size, where a letter would be.
LEAST_DIFFERENCE = 0.01  # Between two colours. Anything less is noise.
HEADS = 4  # Attention compares the cells in this many ways at once.
SHARPNESS = 10  # How strongly a cell prefers the cells that are most like it.
LIKENESSES = 0.04, 0.12, 0.3, 0.7, 5  # How near two cells' colours must be, from strict to lax.


class CellLabel(IntEnum):
    EMPTY = 0
    WALL = 1
    LEFT_END = 2
    ACROSS = 3  # The middle of a horizontal vehicle.
    RIGHT_END = 4
    TOP_END = 5
    DOWN = 6  # The middle of a vertical vehicle.
    BOTTOM_END = 7
    OUTSIDE = 8
    FOREIGN = 9  # A cell of another game, or of a grid that doesn't fit the picture.


TARGET, EXIT = len(CellLabel), len(CellLabel) + 1  # The labeller's last two channels.


def vehicle_labels(length: int, horizontal: bool) -> list[CellLabel]:
    if horizontal:
        return [CellLabel.LEFT_END, *[CellLabel.ACROSS] * (length - 2), CellLabel.RIGHT_END]
    return [CellLabel.TOP_END, *[CellLabel.DOWN] * (length - 2), CellLabel.BOTTOM_END]


def as_input(view: Image.Image) -> Array:
    """An RGBX view with its brightness and contrast evened out. X is 0 beyond the picture."""
    pixels = np.asarray(view)
    sample = pixels[1::5, 1::5].reshape(-1, 4)
    seen = sample[sample[:, 3] > 0, :3]
    mean, spread = (seen.mean(), seen.std() + 20) if seen.size else (0, 1)
    change = np.diag(np.array([1 / spread] * 3 + [1 / 255], np.float32))
    change[3, :3] = -mean / spread / 255
    return (pixels.reshape(-1, 4).astype(np.float32) @ change).reshape(pixels.shape)


def run_finder(view: Array) -> Array:
    weights = _weights("finder")
    *levels, features = _encode(weights, view)
    for at in reversed(range(1, len(levels))):
        coarse = _convolve(weights, f"narrow.{at - 1}", features).repeat(2, 0).repeat(2, 1)
        features = np.maximum(_convolve(weights, f"merge.{at - 1}", levels[at] + coarse), 0)
    # Each position answers for a square of two by two.
    rows, cols, _ = features.shape
    squares = _convolve(weights, "head", features).reshape(rows, cols, -1, 2, 2)
    return squares.transpose(0, 3, 1, 4, 2).reshape(2 * rows, 2 * cols, -1)


def run_labeller(view: Array) -> Array:
    weights = _weights("labeller")
    features = _encode(weights, view)[-1] + _convolve(weights, "colours", _colours(view))
    for at in range(2):
        features = _block(weights, f"blocks.{2 * at}", features)
        features = _attend(weights, f"attention.{at}", features)
        features = _block(weights, f"blocks.{2 * at + 1}", features)
    outputs = _convolve(weights, "head", features)
    hidden = np.concatenate([features, _votes(view, outputs)], axis=-1)
    for layer in "review.0", "review.2":
        hidden = np.maximum(_convolve(weights, layer, hidden), 0)
    return outputs + _convolve(weights, "head_of_review", hidden)


def _colours(view: Array) -> Array:
    """Each cell's colour, and how far its colour and its letter are from its four neighbours'."""
    halved = view.reshape(len(view) // 2, 2, -1, 2, 4).mean(axis=(1, 3))
    sketches = _pixels_of_cells(halved, SKETCH, CELL_PIXELS // 2)
    colours = np.median(_pixels_of_cells(view, COLOUR_SAMPLE), axis=2)
    sketches = sketches.reshape(*colours.shape[:2], -1)
    return np.concatenate([colours, _differences(colours), _differences(sketches)], axis=-1)


def _differences(cells: Array) -> Array:
    padded = np.pad(cells, ((1, 1), (1, 1), (0, 0)))
    beside = padded[1:-1, :-2], padded[1:-1, 2:], padded[:-2, 1:-1], padded[2:, 1:-1]
    differences = np.stack([np.abs(cells - other).mean(axis=-1) for other in beside], axis=-1)
    return np.asarray(np.log(differences + LEAST_DIFFERENCE) + 2)  # Centred near 0.


def _pixels_of_cells(view: Array, part: slice, side: int = CELL_PIXELS) -> Array:
    """The axes are the row, the column, the pixel and the colour channel."""
    rows, cols = view.shape[0] // side, view.shape[1] // side
    cells = view.reshape(rows, side, cols, side, -1)[:, part, :, part, :3]
    return cells.swapaxes(1, 2).reshape(rows, cols, -1, 3)


def _attend(weights: Weights, layer: str, features: Array) -> Array:
    """Each cell takes in the average of all cells, and of those whose keys are like its own."""
    rows, cols, _ = features.shape
    both = _convolve(weights, f"{layer}.project", features).reshape(rows * cols, 2, HEADS, -1)
    keys, values = both.transpose(1, 2, 0, 3)
    keys = keys / np.linalg.norm(keys, axis=-1, keepdims=True)
    heard = softmax(SHARPNESS * keys @ keys.swapaxes(1, 2)) @ values
    alike = _convolve(weights, f"{layer}.output", heard.swapaxes(0, 1).reshape(rows, cols, -1))
    overall = _convolve(weights, f"{layer}.overall", features.mean(axis=(0, 1), keepdims=True))
    return features + alike + overall


def _votes(view: Array, outputs: Array) -> Array:
    """For each cell, how many cells that look like it seem to be empty, walls and vehicles."""
    rows, cols, _ = outputs.shape
    middles = _pixels_of_cells(view, MIDDLE)
    looks = np.concatenate([middles.mean(axis=2), middles.std(axis=2)], axis=-1)
    looks = looks.reshape(rows * cols, -1)
    distances = np.square(looks[:, None] - looks).sum(axis=-1)
    np.fill_diagonal(distances, np.inf)
    labels = softmax(outputs[..., :TARGET]).reshape(rows * cols, -1)
    kinds = np.column_stack([labels[:, :2], labels[:, 2 : CellLabel.OUTSIDE].sum(axis=1)])
    votes = [np.exp(-distances / likeness**2) @ kinds for likeness in LIKENESSES]
    return np.asarray(np.log1p(np.concatenate(votes, axis=1)).reshape(rows, cols, -1))


def softmax(scores: Array) -> Array:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def _encode(weights: Weights, features: Array) -> list[Array]:
    """The features at each level of detail, from fine to coarse."""
    levels: list[Array] = []
    while f"{(level := f'levels.{len(levels)}')}.shrink.weight" in weights:
        features = np.maximum(_convolve(weights, f"{level}.shrink", features), 0)
        depth = 0
        while f"{(block := f'{level}.blocks.{depth}')}.local.weight" in weights:
            features, depth = _block(weights, block, features), depth + 1
        levels.append(features)
    return levels


def _block(weights: Weights, block: str, features: Array) -> Array:
    return features + np.maximum(_convolve(weights, f"{block}.local", features), 0)


def _convolve(weights: Weights, layer: str, features: Array) -> Array:
    """A kernel of side 1 looks at one position. Any other is padded by 1, and strides side - 2."""
    kernel = weights[f"{layer}.weight"]
    side = len(kernel)
    if side > 1:
        padded = np.pad(features, ((1, 1), (1, 1), (0, 0)))
        windows = sliding_window_view(padded, kernel.shape[:3])[:: side - 2, :: side - 2]
        features = windows.reshape(*windows.shape[:2], -1)
    rows, cols, inputs = features.shape
    outputs = features.reshape(-1, inputs) @ kernel.reshape(inputs, -1) + weights[f"{layer}.bias"]
    return outputs.reshape(rows, cols, -1)


@cache
def _weights(network: str) -> Weights:
    with (files(__package__) / f"{network}.npz").open("rb") as file, np.load(file) as arrays:
        return {name: array.astype(np.float32) for name, array in arrays.items()}
