"""Marsad's clause model: the product's stems and concepts, read with the opening words first."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import FeatureHasher
from sklearn.linear_model import RidgeClassifier
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer, StandardScaler, normalize
from sklearn.svm import LinearSVC

from classifier.verdicts.features import NEAR
from classifier.verdicts.lexicon import Word, analyse

# A section opens with its heading, which the corpus no longer sets apart.
_OPENING_BOOST = 4
_OPENING_WORDS = 8
_DAMPING = 0.7  # a feature's weight grows as this power of its count
_VIEWS = 4


def margins(train: Sequence[str], labels: Sequence[int], test: Sequence[str], seed: int) -> Any:
    """For each text of `test`, as scikit-learn's `decision_function` gives them."""
    views = zip(*map(_counts, [*train, *test]), strict=True)
    rows = sparse.hstack([_weighted(sparse.vstack(view), len(train)) for view in views], "csr")
    rows /= math.sqrt(_VIEWS)
    machine = LinearSVC(
        C=0.7, loss="hinge", class_weight="balanced", tol=0.01, max_iter=5000, random_state=seed
    )
    fitted = OneVsRestClassifier(machine).fit(rows[: len(train)], labels)
    return fitted.decision_function(rows[len(train) :])


def encoder_margins(train: Any, labels: Sequence[int], test: Any) -> Any:
    """From an encoder's vectors. Rare labels count more, but not in full."""
    weights = {label: count**-0.5 for label, count in Counter(labels).items()}
    scale = math.sqrt(len(labels) / len(weights))
    ridge = RidgeClassifier(class_weight={label: w * scale for label, w in weights.items()})
    fitted = make_pipeline(StandardScaler(), Normalizer(), ridge).fit(train, labels)
    return fitted.decision_function(test)


def best_labels(scores: Any, labels: Sequence[int]) -> Any:
    """With two labels there is one margin, that of the second."""
    return np.unique(labels)[scores.argmax(axis=1) if scores.ndim == 2 else (scores > 0) * 1]


def _weighted(counts: Any, trained_on: int) -> Any:
    """Unit rows in which rare features count more. Only the training rows say what is rare."""
    texts_with = np.bincount(counts[:trained_on].indices, minlength=counts.shape[1])
    kept = np.flatnonzero(texts_with > (trained_on >= 100))
    if not kept.size:
        return sparse.csr_matrix((counts.shape[0], 1))
    rarity = 1 + np.log(trained_on / texts_with[kept])
    return normalize(counts[:, kept].power(_DAMPING) @ sparse.diags(rarity))


@lru_cache(maxsize=20_000)  # every fold reads the same clauses
def _counts(text: str) -> tuple[Any, ...]:
    words = analyse(text)
    views: list[dict[str, float]] = [defaultdict(float) for _ in range(_VIEWS)]
    for at in range(len(words)):
        weight = 1 + _OPENING_BOOST * math.exp(-at / _OPENING_WORDS)
        for view, names in zip(views, _features(words, at), strict=True):
            for name in names:
                view[name] += weight
    return tuple(FeatureHasher(alternate_sign=False).transform(views))


def _features(words: Sequence[Word], at: int) -> Iterator[Sequence[str]]:
    word, padded = words[at], f" {words[at].text} "
    yield [padded[n : n + size] for size in (3, 4, 5) for n in range(len(padded) - size + 1)]
    yield [word.stem, f"{words[at - 1].stem} {word.stem}"] if at else [word.stem]
    yield word.concepts
    later = [concept for near in words[at + 1 : at + 1 + NEAR] for concept in near.concepts]
    yield [f"{first}>{second}" for first in word.concepts for second in later]
