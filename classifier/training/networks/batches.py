"""Tokenised examples in a file, and as batches of about equal length."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

Rows = NDArray[np.int64]
_PADDED_TO = 8
_SHORT = 40  # tokens; shorter texts count as this long, or a batch would hold thousands


def save_tokens(path: Path, texts: Sequence[NDArray[np.int16]], **more: Any) -> None:
    columns = np.concatenate(texts).T
    lengths, marks = list(map(len, texts)), columns[1:].astype(np.int8)
    np.savez_compressed(path, pieces=columns[0], marks=marks, lengths=lengths, **more)


def mix_in(path: Path, other: Path, share: float, seed: int) -> None:
    """Adds a sample of the other file's examples, `share` times as many as the file has."""
    own, more = dict(np.load(path)), dict(np.load(other))
    count, odds = round(share * len(own["lengths"])), more["weights"].astype(float)
    taken = np.zeros(len(odds), bool)
    taken[np.random.default_rng(seed).choice(len(odds), count, False, odds / odds.sum())] = True
    of_tokens, more["weights"] = taken.repeat(more["lengths"]), np.ones_like(more["weights"])
    for name in ("lengths", "targets", "weights"):
        own[name] = np.concatenate([own[name], more[name][taken]])
    for name in ("pieces", "marks"):
        own[name] = np.concatenate([own[name], more[name][..., of_tokens]], axis=-1)
    np.savez_compressed(path, **own)


class Texts:
    def __init__(self, path: Path, device: str) -> None:
        stored = dict(np.load(path))
        self.arrays = {name: torch.from_numpy(stored[name]).to(device) for name in stored}
        self._lengths = stored["lengths"]
        self._starts = self.arrays["lengths"].cumsum(0) - self.arrays["lengths"]
        self._tokens = torch.vstack([self.arrays["pieces"], self.arrays["marks"]]).T.long()

    def __len__(self) -> int:
        return len(self._lengths)

    def tokens(self, rows: Rows) -> Tensor:
        width = -(-self._lengths[rows].max() // _PADDED_TO) * _PADDED_TO
        chosen = torch.from_numpy(rows).to(self._starts.device)
        places = torch.arange(width, device=chosen.device)
        is_real = places < self.arrays["lengths"][chosen, None]
        return self._tokens[(self._starts[chosen, None] + places) * is_real] * is_real[..., None]

    def batches(self, tokens: int, chance: np.random.Generator) -> Iterator[Rows]:
        order = np.argsort(self._lengths * chance.uniform(0.92, 1.08, len(self)))
        numbers = np.maximum(self._lengths[order], _SHORT).cumsum() // tokens
        batches = np.split(order, np.flatnonzero(np.diff(numbers)) + 1)
        return (batches[n] for n in chance.permutation(len(batches)))
