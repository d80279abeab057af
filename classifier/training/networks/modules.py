"""A pretrained encoder with Marsad's marks as further inputs, and a layer of answers on top."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils import parametrize
from transformers import AutoConfig, AutoModel

WEIGHTS = "weights.npz"
MARKS = 32  # room for their numbers
# A weight is a whole number of steps, each this share of its row's deviation. Coarse steps
# compress to under four bits.
FINE, COARSE = 0.08, 0.3
_MOST_STEPS = 63  # processors without VNNI overflow on more


class Encoder(nn.Module):  # type: ignore[misc]
    def __init__(self, body: Any, answers: int) -> None:
        super().__init__()
        self.body = body
        self.marks = nn.Embedding(MARKS, body.config.hidden_size, padding_idx=0)
        nn.init.zeros_(self.marks.weight)
        self.head = nn.Linear(body.config.hidden_size, answers)

    def forward(self, tokens: Tensor) -> tuple[Tensor, Tensor]:
        """From [text, token, piece and marks], the log-odds of each answer and a mean vector."""
        pieces, marks = tokens[..., 0], tokens[..., 1:]
        inputs = self.body.get_input_embeddings()(pieces) + self.marks(marks).sum(2)
        states = self.body(inputs_embeds=inputs, attention_mask=(marks[..., 0] > 0).long())[0]
        own = (marks[..., :1] == 1).to(states.dtype)  # the first part, without its context
        vector = (states * own).sum(1) / own.sum(1)
        return self.head(states[:, 0] + vector), vector

    def narrow(self, kept: list[Tensor]) -> None:
        """Keeps only these units of each layer's feed-forward part."""
        for layer, units in zip(self.body.encoder.layer, kept, strict=True):
            first, second = layer.intermediate.dense, layer.output.dense
            first.weight = nn.Parameter(first.weight.data[units])
            first.bias = nn.Parameter(first.bias.data[units])
            second.weight = nn.Parameter(second.weight.data[:, units])
        self.body.config.intermediate_size = len(kept[0])

    def rounded_parts(self) -> list[nn.Module]:
        linear = [part for part in self.body.encoder.modules() if isinstance(part, nn.Linear)]
        return [self.body.get_input_embeddings(), *linear]

    def train_rounded(self) -> None:
        """From here on it computes with the coarse weights that it will be shipped with."""
        for part in self.rounded_parts():
            parametrize.register_parametrization(part, "weight", _Rounded())


class _Rounded(nn.Module):  # type: ignore[misc]
    def forward(self, weight: Tensor) -> Tensor:
        steps, sizes = in_steps(weight.detach(), COARSE)
        return weight + (steps * sizes - weight).detach()


def in_steps(weight: Tensor, share: float) -> tuple[Tensor, Tensor]:
    """Whole steps, and their size for each row."""
    least = weight.abs().amax(1, keepdim=True) / _MOST_STEPS + 1e-9
    sizes = torch.maximum(weight.std(1, keepdim=True) * share, least)
    return (weight / sizes).round(), sizes


def save(encoder: Encoder, folder: Path, share: float) -> None:
    for part in filter(parametrize.is_parametrized, encoder.rounded_parts()):
        parametrize.remove_parametrizations(part, "weight", leave_parametrized=False)
    large = {part.weight.data_ptr() for part in encoder.rounded_parts()}
    arrays = {}
    for name, weight in encoder.state_dict().items():
        if weight.data_ptr() in large:
            steps, arrays[f"{name}.sizes"] = in_steps(weight, share)
            weight = steps.to(torch.int8)
        arrays[name] = weight
    encoder.body.config.save_pretrained(folder)
    np.savez_compressed(folder / WEIGHTS, **{n: a.cpu().numpy() for n, a in arrays.items()})


def load(folder: Path, answers: int = 0) -> Encoder:
    """With a new head, if `answers` is given."""
    arrays = {name: torch.from_numpy(array) for name, array in np.load(folder / WEIGHTS).items()}
    for name in [name for name in arrays if f"{name}.sizes" in arrays]:
        arrays[name] = arrays[name] * arrays.pop(f"{name}.sizes")
    body = AutoModel.from_config(AutoConfig.from_pretrained(folder), dtype=torch.float32)
    body.pooler = None
    encoder = Encoder(body, len(arrays["head.bias"]))
    encoder.load_state_dict(arrays)
    if answers:
        encoder.head = nn.Linear(body.config.hidden_size, answers)
    return encoder
