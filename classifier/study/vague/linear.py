"""The linear models that the structured method and the baseline are made of."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from classifier.study.vague.crf import Floats

Named = Sequence[Iterable[str]]  # for each case, the names of the features that it has
Encode = Callable[[Sequence[str]], Any]  # a vector for each text
_MANY = 200  # from this many cases on, a feature seen once is dropped


def vectoriser(rows: Named) -> Any:
    rarest = 2 if len(rows) > _MANY else 1
    return CountVectorizer(analyzer=list, min_df=rarest, binary=True, dtype=float).fit(rows)


class Views:
    """Several sets of features side by side, each weighted by TF-IDF and scaled on its own."""

    def __init__(self, *scales: float) -> None:
        self._scales = scales
        self._fitted: list[Any] = []

    def fit(self, cases: Sequence[Named]) -> Any:
        rarest = 2 if len(cases) > _MANY else 1
        self._fitted = [
            TfidfVectorizer(analyzer=_with_bias, min_df=rarest, sublinear_tf=True)
            for _ in self._scales
        ]
        return self._join(TfidfVectorizer.fit_transform, cases)

    def rows(self, cases: Sequence[Named]) -> Any:
        return self._join(TfidfVectorizer.transform, cases)

    def _join(self, transform: Any, cases: Sequence[Named]) -> Any:
        views = zip(self._fitted, self._scales, zip(*cases, strict=True), strict=True)
        return sparse.hstack([transform(one, view) * scale for one, scale, view in views], "csr")


def with_vectors(rows: Any, texts: Sequence[str], encode: Encode | None, scale: float) -> Any:
    return sparse.hstack([rows, encode(texts) * scale], "csr") if encode else rows


def _with_bias(features: Iterable[str]) -> list[str]:
    return ["", *features]


def fit_margins(
    rows: Any, answers: Sequence[str], labels: Sequence[str], strength: float
) -> Callable[[Any], Floats]:
    """An SVM's margin for each of `labels`, rare ones weighing as much as common ones."""
    seen = sorted(set(answers))
    model = LinearSVC(C=strength, class_weight="balanced", dual=True, tol=1e-2, random_state=0)
    if len(seen) > 1:
        model.fit(rows, answers)

    def margins(new: Any) -> Floats:
        found = model.decision_function(new) if len(seen) > 1 else 1.0
        table = np.full((new.shape[0], len(labels)), -2.0)
        columns = [labels.index(label) for label in seen]
        table[:, columns] = np.column_stack([-found, found]) if len(seen) == 2 else found
        return table

    return margins


def fit_odds(rows: Named, truth: Sequence[bool], strength: float) -> Callable[[Named], Floats]:
    """The log-odds that a case is true."""
    if len(set(truth)) < 2:
        return lambda new: np.full(len(new), 5.0 if any(truth) else -5.0)
    columns = vectoriser(rows)
    model = LogisticRegression(C=strength, solver="liblinear").fit(columns.transform(rows), truth)
    return lambda new: model.decision_function(columns.transform(new)) if new else np.zeros(0)


def letter_runs(text: str) -> list[str]:
    padded = [f" {word} " for word in text.lower().split()]
    return [word[n : n + k] for word in padded for k in (3, 4, 5) for n in range(len(word) - k + 1)]
