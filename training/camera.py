"""What makes a drawing a photograph: perspective and uneven light."""

import math
from random import choice, gauss, randint, uniform

import numpy as np
from PIL import Image, ImageChops, ImageEnhance

from rushsolve.screenshots.geometry import Points, corners
from training.boards import Board
from training.pen import (
    BLACK,
    WHITE,
    Pen,
    Point,
    chance,
    faded,
    hsv,
)


class Camera:
    """Looks at the middle of a board from above, at a slant. Lengths are in cells."""

    def __init__(self, board: Board, pitch: float) -> None:
        distance, bearing = 8 + 20 * uniform(0, 1) ** 2, uniform(0, math.tau)
        tilt = math.radians(choice([uniform(0, 15), uniform(5, 32), uniform(15, 45)]))
        roll = gauss(0, 0.08) if chance(0.6) else uniform(0, math.tau)
        if chance(0.5):
            bearing = gauss(randint(0, 3) * math.pi / 2, 0.15)
        back = np.array([math.cos(bearing), math.sin(bearing), 0]) * math.sin(tilt)
        back[2] = math.cos(tilt)
        self.eye = np.array([board.cols / 2, board.rows / 2, 0]) + back * distance
        right = np.array([math.cos(roll), math.sin(roll), 0])
        right -= back * (right @ back)
        right /= np.linalg.norm(right)
        span = max(board.rows, board.cols) * pitch
        self.size = [round(span * choice([uniform(1.15, 1.7), uniform(1.4, 2.6)])) for _ in "xy"]
        x, y = (side / 2 + uniform(-0.4, 0.4) * (side - span * 1.15) for side in self.size)
        focus = pitch * distance
        lens = np.array([[focus, 0, x], [0, focus, y], [0, 0, 1]])
        turn = np.array([right, np.cross(back, right), -back])
        self._rows = (lens @ np.column_stack([turn, -turn @ self.eye])).tolist()

    def project(self, x: float, y: float, height: float = 0) -> Point:
        u, v, w = (a * x + b * y + c * height + d for a, b, c, d in self._rows)
        return u / w, v / w

    def quad(self, board: Board) -> Points:
        return np.array([self.project(*corner) for corner in corners(board.cols, board.rows)])


def lit(image: Image.Image) -> Image.Image:
    """Uneven light, a shadow, glare, and the sensor's noise."""
    side = 24
    light = Image.new("RGB", (side, side), hsv(choice([35, 35, 210]), uniform(0, 0.25), 1))
    pen = Pen(light, (0, 0), (side, 0), (0, side))
    pen.stain(0, 0, 1, 1, BLACK, uniform(0.05, 0.55), (uniform(0.25, 0.5),) * 2)
    if chance(0.35):
        shadow = [(uniform(-0.5, 1.5), uniform(-0.5, 1.5)) for _ in range(3)]
        pen.polygon(shadow, faded(BLACK, uniform(0.15, 0.5)))
    image = ImageChops.multiply(image, light.resize(image.size, Image.Resampling.BILINEAR))
    pen = Pen(image, (0, 0), (image.width, 0), (0, image.width))
    if chance(0.3):
        x, y, size, strength = (
            uniform(0.2, 0.8),
            uniform(0.2, 0.8),
            uniform(0.05, 0.4),
            uniform(0.02, 0.08),
        )
        for share in 1, 0.85, 0.7, 0.55, 0.4, 0.25:
            pen.oval(x, y, size * share, size * share * 0.7, faded(WHITE, strength))
    grain = choice([(0.004, 0.004)] * 3 + [(1, 0.01), (0.01, 1)])  # Stripes, as on a screen.
    pen.stain(0, 0, 1, image.height / image.width, (128, 128, 128), uniform(0.02, 0.12), grain)
    image = ImageEnhance.Color(image).enhance(uniform(0.85, 1.35))
    gain = uniform(1, 1.4)
    return image.point([min(round(level * gain), 255) for level in range(256)] * 3)
