"""Draw the scenes, train both networks, and write their weights into the package.

    python -m training WORK_FOLDER

The folder keeps the scenes and checkpoints, so a run that was stopped goes on where it was.
"""

import argparse
import time
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.optim import Optimizer
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from rushsolve import screenshots
from rushsolve.screenshots.network import EXIT, TARGET
from training.batches import MAIN_STEPS, SEED, Batches
from training.examples import UNKNOWN
from training.muon import Muon
from training.networks import Finder, Labeller, export

Losses = dict[str, Tensor]

STEPS = {"finder": 6_000, "labeller": MAIN_STEPS + 750}
LEARNING_RATE = 0.003
WARM_UP = 50  # Steps.
COOL_DOWN = 0.8  # The share of the steps, at the end, over which the learning rate falls.
LAST_RATE = 0.00025  # After the main steps.
STEPS_PER_CHECKPOINT = 250


def finder_losses(outputs: Tensor, answers: Tensor) -> Losses:
    counts = answers[:, 5]
    phase_errors = (outputs[:, 1:] - answers[:, 1:5]).square().mean(1)
    return {
        "inside": 3 * functional.binary_cross_entropy_with_logits(outputs[:, 0], answers[:, 0]),
        "phase": (phase_errors * counts).sum() / counts.sum().clamp(min=1),
    }


def labeller_losses(outputs: tuple[Tensor, Tensor], answers: Tensor) -> Losses:
    first, reviewed = outputs
    first_loss = functional.cross_entropy(first[:, :TARGET], answers[:, 0])
    return cell_losses(reviewed, answers) | {"before review": 0.3 * first_loss}


def cell_losses(outputs: Tensor, answers: Tensor) -> Losses:
    def yes_or_no(scores: Tensor, truth: Tensor) -> Tensor:
        known = truth != UNKNOWN
        return functional.binary_cross_entropy_with_logits(scores[known], truth[known].float())

    return {
        "label": functional.cross_entropy(outputs[:, :TARGET], answers[:, 0]),
        "target": 0.6 * yes_or_no(outputs[:, TARGET], answers[:, 1]),
        "exit": 1.5 * yes_or_no(outputs[:, EXIT], answers[:, 2]),
    }


NETWORKS = {"finder": (Finder, finder_losses), "labeller": (Labeller, labeller_losses)}


def optimisers_for(network: nn.Module) -> tuple[Optimizer, Optimizer]:
    """Muon for the hidden kernels, since it needs fewer steps, and AdamW for the rest."""
    kernels, others = [], []
    for name, weights in network.named_parameters():
        (kernels if weights.ndim == 4 and not name.startswith("head") else others).append(weights)
    return Muon(kernels), torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0)


def learning_rate(step: int, main_steps: int) -> float:
    if step > main_steps:
        return LAST_RATE
    return LEARNING_RATE * min(step / WARM_UP, 1, (1.01 - step / main_steps) / COOL_DOWN)


def train(name: str, folder: Path) -> nn.Module:
    """Return a running average of the network's weights, which reads better than the last ones."""
    torch.manual_seed(SEED)
    make, losses_of = NETWORKS[name]
    network = make().to(memory_format=torch.channels_last)
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.995), use_buffers=True)
    optimisers = optimisers_for(network)
    parts, checkpoint, done = [network, average, *optimisers], folder / f"{name}.pt", 0
    if checkpoint.exists():
        done, *states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    steps, history = range(done + 1, STEPS[name] + 1), []
    batches = Batches(name, folder)
    for step in steps:
        views, answers = (torch.from_numpy(part).permute(0, 3, 1, 2) for part in batches[step])
        losses = losses_of(network(views), answers)
        network.zero_grad()
        sum(losses.values()).backward()
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = learning_rate(step, min(STEPS[name], MAIN_STEPS))
            optimiser.step()
        average.update_parameters(network)
        history.append([loss.item() for loss in losses.values()])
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
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)  # With more, the result would depend on their number.
    torch.set_flush_denormal(True)
    for name in [options.only] if options.only else NETWORKS:
        export(train(name, options.folder), Path(screenshots.__file__).parent / f"{name}.npz")


if __name__ == "__main__":
    main()
