"""Write a network's weights in the form that rushsolve reads, and read them back to train on."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from training.networks import Layer

FAINT = 0.05  # The strength of a new layer, which should change little at first.
KERNEL_SIZE = 0.06  # The root mean square at which the optimiser keeps a kernel's weights.


@torch.no_grad()
def export(network: nn.Module, path: Path) -> None:
    """Save the weights as 16-bit floats, with a kernel's axes as rows, columns, in, out."""
    arrays = {}
    for name, module in network.named_modules():
        if isinstance(module, Layer):
            norm = module.norm
            scale = norm.weight / (norm.running_var + norm.eps).sqrt()
            kernel = module.convolution.weight * scale.view(-1, 1, 1, 1)
            bias = norm.bias - norm.running_mean * scale
        elif isinstance(module, nn.Conv2d) and module.bias is not None:
            kernel, bias = module.weight, module.bias
        else:
            continue
        arrays[f"{name}.weight"] = kernel.permute(2, 3, 1, 0).half().contiguous().numpy()
        arrays[f"{name}.bias"] = bias.half().numpy()
    np.savez_compressed(path, **arrays)


@torch.no_grad()
def restore(network: nn.Module, path: Path, views: Tensor) -> None:
    """Undo `export`. The network may have blocks that the file lacks.

    The file has no batch normalisations, so they are fitted to these views.
    """
    arrays = {name: torch.from_numpy(array).float() for name, array in np.load(path).items()}
    hooks = []
    for name, module in network.named_modules():
        kernel, bias = arrays.get(f"{name}.weight"), arrays.get(f"{name}.bias")
        if isinstance(module, Layer) and kernel is None:
            module.norm.weight.fill_(FAINT)
        elif isinstance(module, Layer):
            scale = kernel.square().mean((0, 1, 2)).sqrt() / KERNEL_SIZE + 1e-6
            module.convolution.weight.copy_((kernel / scale).permute(3, 2, 0, 1))
            module.norm.weight.copy_(scale)
            module.norm.bias.copy_(bias)
            hooks.append(module.norm.register_forward_pre_hook(_cancel_normalising))
        elif kernel is not None:
            module.weight.copy_(kernel.permute(3, 2, 0, 1))
            module.bias.copy_(bias)
    network(views)
    for hook in hooks:
        hook.remove()


def _cancel_normalising(norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
    """Make the layer give back the mean and the spread that it takes away."""
    variance, mean = torch.var_mean(inputs[0], (0, 2, 3), correction=0)
    norm.bias += norm.weight * mean
    norm.weight *= (variance + norm.eps).sqrt()
