"""The finder and the labeller in PyTorch. `rushsolve/screenshots/network.py` mirrors them."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from rushsolve.screenshots.network import (
    CELL_PIXELS,
    COLOUR_SAMPLE,
    EXIT,
    HEADS,
    LEAST_DIFFERENCE,
    LIKENESSES,
    MIDDLE,
    SHARPNESS,
    SKETCH,
    TARGET,
    CellLabel,
)


class Layer(nn.Module):
    """A convolution and a batch normalisation, which are saved as one convolution."""

    def __init__(self, inputs: int, outputs: int, stride: int = 1, side: int = 3) -> None:
        super().__init__()
        self.convolution = nn.Conv2d(inputs, outputs, side, stride, min(side - 1, 1), bias=False)
        self.norm = nn.BatchNorm2d(outputs)

    def forward(self, features: Tensor) -> Tensor:
        return self.norm(self.convolution(features))


class Block(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.local = Layer(width, width)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.local(features).relu()


class Level(nn.Module):
    def __init__(self, inputs: int, width: int, stride: int, depth: int) -> None:
        super().__init__()
        self.shrink = Layer(inputs, width, stride, stride + 2)
        self.blocks = nn.Sequential(*(Block(width) for _ in range(depth)))

    def forward(self, features: Tensor) -> Tensor:
        return self.blocks(self.shrink(features).relu())


class Attention(nn.Module):
    """Each cell takes in the average of all cells, and of those whose keys are like its own."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.project = Layer(width, 2 * HEADS * 16, side=1)
        self.output, self.overall = nn.Conv2d(HEADS * 16, width, 1), nn.Conv2d(width, width, 1)
        nn.init.zeros_(self.output.weight)

    def forward(self, features: Tensor) -> Tensor:
        count, _, rows, cols = features.shape
        both = self.project(features).permute(0, 2, 3, 1).reshape(count, rows * cols, 2, HEADS, -1)
        keys, values = both.permute(2, 0, 3, 1, 4)
        keys = functional.normalize(keys, dim=-1)
        heard = functional.scaled_dot_product_attention(keys, keys, values, scale=SHARPNESS)
        heard = heard.transpose(1, 2).reshape(count, rows, cols, -1).permute(0, 3, 1, 2)
        return features + self.output(heard) + self.overall(features.mean((2, 3), keepdim=True))


class Finder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        shapes = (4, 16, 4, 0), (16, 32, 2, 1), (32, 48, 2, 2), (48, 80, 2, 3)
        self.levels = nn.ModuleList(Level(*shape) for shape in shapes)
        self.narrow = nn.ModuleList([nn.Conv2d(48, 32, 1), nn.Conv2d(80, 48, 1)])
        self.merge = nn.ModuleList([Layer(32, 32), Layer(48, 48)])
        self.head = nn.Conv2d(32, 5 * 4, 1)

    def forward(self, features: Tensor) -> Tensor:
        levels = [features := level(features) for level in self.levels]
        for at in 2, 1:
            coarse = functional.interpolate(self.narrow[at - 1](features), scale_factor=2)
            features = self.merge[at - 1](levels[at] + coarse).relu()
        return functional.pixel_shuffle(self.head(features), 2)


class Labeller(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        shapes = (4, 32, 4, 0), (32, 48, 2, 2), (48, 80, 2, 2)
        self.levels = nn.Sequential(*(Level(*shape) for shape in shapes))
        self.colours = nn.Conv2d(3 + 4 + 4, 80, 1)
        self.blocks = nn.ModuleList(Block(80) for _ in range(4))
        self.attention = nn.ModuleList(Attention(80) for _ in range(2))
        self.head = nn.Conv2d(80, EXIT + 1, 1)
        inputs = 80 + 3 * len(LIKENESSES)
        self.review = nn.Sequential(
            nn.Conv2d(inputs, 64, 1), nn.ReLU(), nn.Conv2d(64, 48, 3, padding=1), nn.ReLU()
        )
        self.head_of_review = nn.Conv2d(48, EXIT + 1, 1)
        nn.init.zeros_(self.head_of_review.weight)

    def forward(self, views: Tensor) -> tuple[Tensor, Tensor]:
        """The first answers, and the reviewed ones."""
        features = self.levels(views) + self.colours(_colours(views))
        for at, attention in enumerate(self.attention):
            features = self.blocks[2 * at + 1](attention(self.blocks[2 * at](features)))
        outputs = self.head(features)
        hidden = self.review(torch.cat([features, _votes(views, outputs)], 1))
        return outputs, outputs + self.head_of_review(hidden)


def _pixels_of_cells(views: Tensor, part: slice, side: int = CELL_PIXELS) -> Tensor:
    """The axes are the view, the row, the column, the colour channel and the pixel."""
    cells = views.permute(0, 2, 3, 1).unflatten(2, (-1, side)).unflatten(1, (-1, side))
    return cells[:, :, part, :, part, :3].permute(0, 1, 3, 5, 2, 4).flatten(4)


@torch.no_grad()
def _colours(views: Tensor) -> Tensor:
    sketches = _pixels_of_cells(functional.avg_pool2d(views, 2), SKETCH, CELL_PIXELS // 2)
    colours = _pixels_of_cells(views, COLOUR_SAMPLE).median(4).values
    parts = colours, _differences(colours), _differences(sketches.flatten(3))
    return torch.cat(parts, 3).permute(0, 3, 1, 2)


def _differences(cells: Tensor) -> Tensor:
    padded = functional.pad(cells, (0, 0, 1, 1, 1, 1))
    beside = padded[:, 1:-1, :-2], padded[:, 1:-1, 2:], padded[:, :-2, 1:-1], padded[:, 2:, 1:-1]
    differences = torch.stack([(cells - other).abs().mean(3) for other in beside], 3)
    return (differences + LEAST_DIFFERENCE).log() + 2


@torch.no_grad()
def _votes(views: Tensor, outputs: Tensor) -> Tensor:
    _, _, rows, cols = outputs.shape
    middles = _pixels_of_cells(views, MIDDLE)
    means = middles.mean(4)
    spreads = (middles - means[..., None]).square().mean(4).sqrt()
    looks = torch.cat([means, spreads], 3).flatten(1, 2)
    distances = torch.cdist(looks, looks).square() + 1e6 * torch.eye(rows * cols)
    labels = outputs[:, :TARGET].softmax(1).flatten(2)
    kinds = torch.cat([labels[:, :2], labels[:, 2 : CellLabel.OUTSIDE].sum(1, keepdim=True)], 1)
    votes = [kinds @ (-distances / likeness**2).clamp(min=-30).exp() for likeness in LIKENESSES]
    return torch.cat(votes, 1).log1p().unflatten(2, (rows, cols))
