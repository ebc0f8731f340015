"""The optimiser for the networks' kernels."""

import torch
from torch import nn


class Muon(torch.optim.Optimizer):
    """Momentum whose step is made nearly orthogonal (Keller Jordan and others, 2024).

    PyTorch's own takes no kernels, and works in a type of float that most processors are slow at.
    """

    def __init__(self, kernels: list[nn.Parameter]) -> None:
        super().__init__(kernels, {"lr": 0})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for kernel in group["params"]:
            if kernel.grad is None:
                continue
            momentum = self.state[kernel].setdefault("momentum", torch.zeros_like(kernel))
            momentum.lerp_(kernel.grad, 0.1)
            step = kernel.grad.lerp(momentum, 0.9).flatten(1)
            step /= step.norm() + 1e-7
            for _ in range(4):  # Newton-Schulz iterations.
                gram = step @ step.T
                step = 3.4445 * step + (2.0315 * gram @ gram - 4.775 * gram) @ step
            kernel.mul_(1 - group["lr"] * 0.1)
            kernel.sub_(step.view(kernel.shape), alpha=group["lr"] * 0.2 * max(step.shape) ** 0.5)
