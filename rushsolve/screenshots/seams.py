"""Measure what lies on the upright seams of a grid, for each of them at once: [row, seam]."""

from math import log

import numpy as np

from rushsolve.screenshots.colour import Array, distance, strongest

DEEP_NOTCH = 60  # A step in colour that counts as much as any greater one.


def bands(pixels: Array, side: int, reach: float = 0.22, skip: float = 0.15) -> Array:
    """The pixels round each seam: [row, seam, along it, across it]."""
    half, ends = round(side * reach), round(side * skip)
    inner = pixels[side:-side, side - half : -half]
    cells = inner.reshape(len(inner) // side, side, -1, side, 3).swapaxes(1, 2)
    return cells[:, :, ends:-ends, : 2 * half]


def strokes(pixels: Array, side: int) -> Array:
    """A line changes the colour wherever it is crossed; a letter on the seam only in places."""
    changes = np.sort(_spread(bands(pixels, side), 3), axis=2)
    return changes[:, :, changes.shape[2] // 4]


def notches(pixels: Array, side: int) -> Array:
    """How far the seam's ends are from both cells. A windscreen stops short of a car's sides."""
    band = bands(pixels, side, 0.3, 0.05)
    middle, part = band[:, :, :, side * 3 // 20 : -side * 3 // 20], band.shape[2] // 4
    depths = [
        np.minimum(
            distance(middle[:, :, end], band[:, :, end, :1]),
            distance(middle[:, :, end], band[:, :, end, -1:]),
        )
        .clip(max=DEEP_NOTCH)
        .mean(axis=2)
        for end in (slice(part), slice(-part, None))
    ]
    return np.asarray(np.minimum(*depths).max(axis=2))


def crossings(pixels: Array, side: int) -> Array:
    """How clearly something runs through the seam. Between two vehicles, some line is calm."""
    return np.asarray(_spread(bands(pixels, side, 0.18), 2).min(axis=2))


def flanks(pixels: Array, side: int) -> Array:
    """How clearly both sides of a vehicle run through the seam. A road's markings are narrower."""
    band = bands(pixels, side, 0.18, 0.07)
    part = band.shape[2] // 3
    near, far = _spread(band[:, :, :part], 2), _spread(band[:, :, -part:], 2)
    return np.asarray(np.minimum(near, far).min(axis=2))


def border(line: float, change: float) -> float:
    """How much a seam looks like a border, by the line on it and the change of colour across it."""
    return log(line + 8) + repainting(change)


def parting(line: float, notch: float, crossing: float, paint: float) -> float:
    """How much it looks as if two pieces meet at a seam, by their shapes and their colours."""
    shape = 0.35 * log(line + 8) + 1.1 * log(notch + 8) - 0.65 * log(1 + crossing / 16)
    return shape + repainting(paint)


def repainting(paint: float) -> float:
    """The part of that which the colours give."""
    return log(1 + paint / 16)


def _spread(band: Array, axis: int) -> Array:
    rows = np.ascontiguousarray(np.moveaxis(band, axis, 0))  # Many times faster to reduce.
    return strongest(rows.max(axis=0) - rows.min(axis=0))
