"""A linear model of passages, as arrays."""

import io
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from classifier.verdicts.cues import Numbers
from classifier.verdicts.features import Features
from classifier.verdicts.labels import IMPLIED_BY, LABELS

Floats = NDArray[np.float32]
Score = TypeVar("Score", bound=np.generic)


def columns_of(names: Numbers, vocabulary: Numbers) -> Numbers:
    """Each feature's place in a sorted vocabulary, whose first entry stands for all it lacks."""
    places = vocabulary.searchsorted(names)
    return np.where(vocabulary.take(places, mode="clip") == names, places, 0)


def with_implied(scores: NDArray[Score]) -> NDArray[Score]:
    for category in IMPLIED_BY:
        columns = list(map(LABELS.index, (category, *IMPLIED_BY[category])))
        scores[:, columns[0]] = scores[:, columns].max(axis=1)
    return scores


@dataclass(frozen=True)
class Scorer:
    vocabulary: Numbers
    weights: Floats  # feature by label
    bias: Floats
    features_digest: str

    def log_odds(self, features: Features) -> Floats:
        """For each passage and key, the odds that a policy with nothing better states the key."""
        columns = columns_of(features.names, self.vocabulary)
        rows = pairwise(features.starts.tolist())
        sums = [features.values[a:b].dot(self.weights.take(columns[a:b], 0)) for a, b in rows]
        return with_implied(np.array(sums) + self.bias)

    def completed_by(self, other: Self) -> Self:
        """With the labels that only `other` knows, since this one was trained before them."""
        known, vocabulary = len(self.bias), np.union1d(self.vocabulary, other.vocabulary)
        weights = np.zeros((len(vocabulary), len(other.bias)), np.float32)
        weights[vocabulary.searchsorted(self.vocabulary), :known] = self.weights
        weights[vocabulary.searchsorted(other.vocabulary), known:] = other.weights[:, known:]
        bias = np.append(self.bias, other.bias[known:])
        return replace(self, vocabulary=vocabulary, weights=weights, bias=bias)

    def to_bytes(self) -> bytes:
        step = np.abs(self.weights).max(axis=0) / 127 + np.float32(1e-9)
        file = io.BytesIO()
        np.savez_compressed(
            file,
            vocabulary=self.vocabulary,
            weights=np.ascontiguousarray(np.round(self.weights / step), np.int8),
            step=step,
            bias=self.bias,
            features=self.features_digest,
        )
        return file.getvalue()

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        with np.load(io.BytesIO(stored)) as arrays:
            weights = arrays["weights"] * arrays["step"]
            return cls(arrays["vocabulary"], weights, arrays["bias"], str(arrays["features"]))
