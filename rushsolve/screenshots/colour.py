"""Arrays of colours, with red, green and blue from 0 to 255 along the last axis."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]
Mask = NDArray[np.bool_]

TINT = 32  # Colours that are nearer may be shades of one.


def strongest(channels: Array) -> Array:
    # Many times faster than max(axis=-1).
    return np.asarray(np.maximum(np.maximum(channels[..., 0], channels[..., 1]), channels[..., 2]))


def distance(a: Array, b: Array) -> Array:
    return strongest(np.abs(a - b))


def chroma(colours: Array) -> Array:
    """How far from grey."""
    return strongest(colours) + strongest(-colours)
