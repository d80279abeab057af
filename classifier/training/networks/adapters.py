"""Low-rank additions to a trained encoder's upper layers (Hu et al., 2021).

A small update would vanish in the coarse steps of its weights, so it is kept beside them.
"""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from classifier.training.networks.modules import FINE, Encoder, in_steps

ADAPTERS = "adapters.npz"
_LAYERS, _RANK = 8, 8


class Adapted(nn.Module):  # type: ignore[misc]
    def __init__(self, part: nn.Module, down: Tensor, up: Tensor) -> None:
        super().__init__()
        self.part = part
        self.down, self.up = (nn.Parameter(w, w.is_floating_point()) for w in (down, up))

    def forward(self, inputs: Tensor) -> Tensor:
        return self.part(inputs) + inputs @ self.down.T @ self.up


class _InSteps(Adapted):
    def __init__(self, part: nn.Module, down: Tensor, up: Tensor, sizes: Tensor) -> None:
        super().__init__(part, down, up)
        self.sizes = nn.Buffer(sizes)

    def forward(self, inputs: Tensor) -> Tensor:
        return self.part(inputs) + inputs @ self.down.T.float() @ (self.up * self.sizes)


def adapt(encoder: Encoder, folder: Path) -> None:
    """From here on only the additions learn. They start from the saved ones, or at nothing."""
    encoder.requires_grad_(False)
    for part in encoder.modules():  # both of these save a CPU much time
        if isinstance(part, nn.Dropout):
            part.p = 0
        elif isinstance(part, nn.Linear):
            part.bfloat16()
    upper, saved = set(encoder.body.encoder.layer[-_LAYERS:].modules()), _saved(folder)
    for name, part in list(encoder.named_modules()):
        if isinstance(part, nn.Linear) and part in upper:
            weights = _in_floats(*saved[name]) if saved else _new(part)
            encoder.set_submodule(name, Adapted(part, *weights))


def _new(part: nn.Linear) -> tuple[Tensor, Tensor]:
    down = torch.randn(_RANK, part.in_features) / part.in_features**0.5
    return down, torch.zeros(_RANK, part.out_features)


def _in_floats(down: Tensor, up: Tensor, sizes: Tensor) -> tuple[Tensor, Tensor]:
    lengths = down.float().norm(dim=1, keepdim=True)
    return down / lengths, up * sizes * lengths


def save_adapters(encoder: Encoder, folder: Path) -> None:
    arrays: dict[str, Tensor] = {}
    for name, part in encoder.named_modules():
        if isinstance(part, Adapted):
            (down, of_down), (up, of_up) = (in_steps(w.data, FINE) for w in (part.down, part.up))
            stored = down.to(torch.int8), up.to(torch.int8), of_down * of_up
            arrays |= {f"{name}:{n}": one.cpu() for n, one in enumerate(stored)}
    np.savez_compressed(folder / ADAPTERS, **arrays)


def add_saved_adapters(encoder: Encoder, folder: Path) -> None:
    for name, weights in _saved(folder).items():
        encoder.set_submodule(name, _InSteps(encoder.get_submodule(name), *weights))


def _saved(folder: Path) -> dict[str, list[Tensor]]:
    stored = np.load(folder / ADAPTERS) if (folder / ADAPTERS).exists() else {}
    names = dict.fromkeys(key.partition(":")[0] for key in stored)
    return {name: [torch.from_numpy(stored[f"{name}:{n}"]) for n in range(3)] for name in names}
