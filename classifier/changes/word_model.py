"""A linear model of the words that an edit removed and added. `marsad train` can retrain it."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import sqrt
from typing import Self

import numpy as np

from classifier.changes.questions import Question, as_text
from classifier.verdicts.lexicon import analyse


@dataclass(frozen=True)
class WordModel:
    weights: dict[str, float]  # by the name of a feature, such as "old +قد"
    bias: float

    def log_odds(self, question: Question) -> float:
        found = features(question).items()
        return self.bias + sum(self.weights.get(name, 0) * value for name, value in found)

    def to_bytes(self) -> bytes:
        file = io.BytesIO()
        names = np.frombuffer("\n".join(self.weights).encode(), np.uint8)
        weights = np.array(list(self.weights.values()), np.float16)
        np.savez_compressed(file, names=names, weights=weights, bias=self.bias)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        with np.load(io.BytesIO(stored)) as arrays:
            names = arrays["names"].tobytes().decode().split("\n")
            weights = dict(zip(names, arrays["weights"].tolist(), strict=True))
            return cls(weights, float(arrays["bias"]))


def features(question: Question) -> dict[str, float]:
    old, new = _terms(question.old), _terms(question.new)
    added, removed = new - old - _terms(question.merged_with), old - new
    marks = {word.trend.name for part in as_text(question) for word in part if word.trend}
    found = {f"{question.about} {mark}": 1.0 for mark in marks}
    for sign, terms in (("+", added), ("-", removed)):
        value = 2 / sqrt(len(terms) + 8)
        found |= {f"{question.about} {sign}{term}": value for term in sorted(terms)}
    return found | {question.about: 1.0}


def _terms(texts: Sequence[str]) -> set[str]:
    return {term for text in texts for term in _terms_of(text)}


def _terms_of(text: str) -> Iterator[str]:
    words = analyse(text)
    for word in words:
        yield word.text
        yield f"{word.stem}*"
        yield from (f"<{concept}>" for concept in word.concepts)
    for first, second in pairwise(words):
        yield f"{first.stem} {second.stem}"
        yield from (f"<{one} {other}>" for one in first.concepts for other in second.concepts)
