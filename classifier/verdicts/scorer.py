"""A linear model of passages, as arrays."""

import io
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from classifier.verdicts.features import Features, Numbers, Passage, features, names_by_number
from classifier.verdicts.labels import IMPLIED_BY, LABELS

Floats = NDArray[np.float32]
Score = TypeVar("Score", bound=np.generic)


def columns_of(numbers: Numbers, vocabulary: Numbers) -> Numbers:
    """Each feature's place in a sorted vocabulary, whose first entry stands for all it lacks."""
    places = vocabulary.searchsorted(numbers)
    return np.where(vocabulary.take(places, mode="clip") == numbers, places, 0)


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

    def log_odds(self, found: Features) -> Floats:
        """For each passage and key, the odds that a policy with nothing better states the key."""
        columns = columns_of(found.numbers, self.vocabulary)
        rows = pairwise(found.starts.tolist())
        sums = [found.values[a:b].dot(self.weights.take(columns[a:b], 0)) for a, b in rows]
        return with_implied(np.array(sums) + self.bias)

    def explain(self, passage: Passage, label: str) -> list[tuple[str, float]]:
        """What the bias and each named feature add to the label's log-odds, the strongest first.

        A category takes the odds of the best label that implies it, and so its explanation too.
        """
        labels = (label, *IMPLIED_BY.get(label, ()))
        best = max((self._shares(passage, one) for one in labels), key=lambda s: sum(s.values()))
        return sorted(best.items(), key=lambda share: -abs(share[1]))

    def _shares(self, passage: Passage, label: str) -> dict[str, float]:
        found, names, at = features([passage]), names_by_number(passage), LABELS.index(label)
        shares = found.values * self.weights[columns_of(found.numbers, self.vocabulary), at]
        pairs = zip(found.numbers.tolist(), shares.tolist(), strict=True)
        return {"bias": float(self.bias[at])} | {names[n]: share for n, share in pairs if share}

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
