"""Draw the scenes, train both networks, and write their weights into the package.

    python -m training WORK_FOLDER

The folder keeps the scenes and checkpoints, so a run that was stopped goes on where it was.
"""

import argparse
import time
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional
from torch.optim import Optimizer
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from rushsolve import screenshots
from rushsolve.screenshots.network import EXIT, TARGET
from training.batches import SEED, Batches
from training.examples import UNKNOWN
from training.muon import Muon
from training.networks import Finder, Labeller
from training.weights import export, restore

Losses = dict[str, Tensor]  # Each has a number for every example of the batch.

STEPS = {"finder": 6_000, "labeller": 10_000}
LEARNING_RATE = 0.0025
WARM_UP = 150  # Steps.
COOL_DOWN = 0.8  # The share of the steps, at the end, over which the learning rate falls.
STEPS_PER_CHECKPOINT = 250


def mean_of_known(losses: Tensor, known: Tensor) -> Tensor:
    """Each example's share of the mean loss, over the places where the answer is known."""
    return (losses * known).sum((1, 2)) * len(known) / known.sum().clamp(min=1)


def yes_or_no_loss(scores: Tensor, truth: Tensor) -> Tensor:
    losses = functional.binary_cross_entropy_with_logits(scores, truth.float(), reduction="none")
    return mean_of_known(losses, truth != UNKNOWN)


def label_loss(outputs: Tensor, truth: Tensor) -> Tensor:
    return functional.cross_entropy(outputs[:, :TARGET], truth, reduction="none").mean((1, 2))


def finder_losses(outputs: Tensor, answers: Tensor) -> Losses:
    phase_errors = (outputs[:, 1:] - answers[:, 1:5]).square().mean(1)
    return {
        "inside": 3 * yes_or_no_loss(outputs[:, 0], answers[:, 0]),
        "phase": mean_of_known(phase_errors, answers[:, 5]),
    }


def labeller_losses(outputs: tuple[Tensor, Tensor], answers: Tensor) -> Losses:
    first, reviewed = outputs
    return {
        "label": label_loss(reviewed, answers[:, 0]),
        "target": 0.2 * yes_or_no_loss(reviewed[:, TARGET], answers[:, 1]),
        "exit": 0.6 * yes_or_no_loss(reviewed[:, EXIT], answers[:, 2]),
        "before review": 0.3 * label_loss(first, answers[:, 0]),
    }


NETWORKS = {"finder": (Finder, finder_losses), "labeller": (Labeller, labeller_losses)}


def optimisers_for(network: nn.Module) -> tuple[Optimizer, Optimizer]:
    """Muon for the hidden kernels, since it needs fewer steps, and AdamW for the rest."""
    kernels, others = [], []
    for name, weights in network.named_parameters():
        (kernels if weights.ndim == 4 and not name.startswith("head") else others).append(weights)
    return Muon(kernels), torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0)


def learning_rate(step: int, steps: int) -> float:
    return LEARNING_RATE * min(step / WARM_UP, 1, (1.01 - step / steps) / COOL_DOWN)


def tensors(batch: list[NDArray[Any]]) -> list[Tensor]:
    return [torch.from_numpy(part).permute(0, 3, 1, 2) for part in batch]


def train(name: str, folder: Path, start: Path | None) -> nn.Module:
    """Return a running average of the network's weights, which reads better than the last ones."""
    torch.manual_seed(SEED)
    make, losses_of = NETWORKS[name]
    network = make().to(memory_format=torch.channels_last)
    batches = Batches(name, folder)
    if start:
        restore(network, start, tensors(batches.for_step(0))[0])
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.995), use_buffers=True)
    optimisers = optimisers_for(network)
    parts, checkpoint, done = [network, average, batches, *optimisers], folder / f"{name}.pt", 0
    if checkpoint.exists():
        done, *states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    steps, history = range(done + 1, STEPS[name] + 1), []
    for step in steps:
        views, answers = tensors(batches.for_step(step))
        losses = losses_of(network(views), answers)
        totals = sum(losses.values())
        batches.record(totals.detach().numpy())
        network.zero_grad()
        totals.mean().backward()
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = learning_rate(step, STEPS[name])
            optimiser.step()
        average.update_parameters(network)
        history.append([loss.mean().item() for loss in losses.values()])
        if step % STEPS_PER_CHECKPOINT == 0:
            torch.save([step, *(part.state_dict() for part in parts)], checkpoint)
            export(average.module, folder / f"{name}.npz")
            means = zip(losses, np.mean(history, axis=0), strict=True)
            report = ", ".join(f"{part} {mean:.4f}" for part, mean in means)
            print(f"{time.strftime('%X')} {name}, step {step}: {report}", flush=True)
            history.clear()
    return average.module


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__.split("\n")[0])
    parser.add_argument("folder", type=Path, help="for the scenes and checkpoints")
    parser.add_argument("--only", choices=NETWORKS, help="train this network alone")
    parser.add_argument(
        "--improve", action="store_true", help="start from the package's weights, not random ones"
    )
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)  # With more, the result would depend on their number.
    torch.set_flush_denormal(True)
    for name in [options.only] if options.only else NETWORKS:
        file = Path(screenshots.__file__).parent / f"{name}.npz"
        export(train(name, options.folder, file if options.improve else None), file)


if __name__ == "__main__":
    main()
