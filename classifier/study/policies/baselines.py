"""The paper's methods: one yes-or-no learner for each label, over the whole cleaned text."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import ParameterGrid
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

from classifier.corpus_files import Policy
from classifier.study.cleaning import clean
from classifier.study.folds import grouped_folds, templates
from classifier.study.metrics import Answers
from classifier.study.policies.judging import Judge, by_whole_text, truth, undisputed
from classifier.study.policies.options import Options
from documents.errors import InputError

Encode = Callable[[Sequence[str]], Any]
_DIMENSIONS = 300
_INNER_FOLDS = 3
_GRIDS: dict[str, dict[str, list[object]]] = {
    "svm": {"C": [0.1, 1, 10], "class_weight": [None, "balanced"]},
    "lr": {"C": [1, 10, 100], "class_weight": [None, "balanced"]},
    "rf": {"max_features": ["sqrt", 0.05], "class_weight": [None, "balanced"]},
}
_cleaned = lru_cache(maxsize=20_000)(clean)


def majority(train: Sequence[Policy], labels: Sequence[str], options: Options) -> Judge:
    stated = truth(train, labels).sum(axis=0)
    usual = 2 * stated > undisputed(train, labels).sum(axis=0)
    return by_whole_text(lambda texts: np.tile(usual, (len(texts), 1)), labels)


def binary_relevance(
    features: str, kind: str, train: Sequence[Policy], labels: Sequence[str], options: Options
) -> Judge:
    encode, rows = _encoded(features, tuple(policy.text for policy in train), options.seed)
    stated, known = truth(train, labels), undisputed(train, labels)
    learner = _learner(kind, options)
    if options.search:
        learner.set_params(**_search(learner, _GRIDS[kind], train, rows, labels, options.seed))
    predict = _fit_each(learner, rows, stated, known)
    return by_whole_text(lambda texts: predict(encode([_cleaned(t) for t in texts])), labels)


def _learner(kind: str, options: Options) -> Any:
    if kind == "rf":
        return RandomForestClassifier(options.trees, random_state=options.seed, n_jobs=-1)
    linear = LinearSVC if kind == "svm" else LogisticRegression
    return linear(max_iter=2000, random_state=options.seed)


def _fit_each(learner: Any, rows: Any, stated: Answers, known: Answers) -> Callable[[Any], Answers]:
    def fit(column: Answers, used: Answers) -> Any:
        if len(set(column[used])) < 2:
            return lambda new: np.full(new.shape[0], column.any())
        return clone(learner).fit(rows[used], column[used]).predict

    predictors = list(map(fit, stated.T, known.T))
    return lambda new: np.column_stack([predict(new) for predict in predictors])


def _search(
    learner: Any, grid: object, train: Sequence[Policy], rows: Any, labels: Sequence[str], seed: int
) -> Any:
    """The settings with the best micro-F1 in folds of the training set alone."""
    groups = templates([policy.text for policy in train], [policy.template for policy in train])
    if len(set(groups)) < _INNER_FOLDS:
        return {}
    stated, known = truth(train, labels), undisputed(train, labels)

    def score(settings: dict[str, object]) -> float:
        said = np.zeros_like(stated)
        for inner, held in grouped_folds(groups, _INNER_FOLDS, seed):
            tried = clone(learner).set_params(**settings)
            said[held] = _fit_each(tried, rows[inner], stated[inner], known[inner])(rows[held])
        return float(f1_score(stated[known], said[known], zero_division=0))

    return max(ParameterGrid(grid), key=score)


@lru_cache(maxsize=2)  # a fold's three learners share its features
def _encoded(features: str, texts: tuple[str, ...], seed: int) -> tuple[Encode, Any]:
    cleaned = [_cleaned(text) for text in texts]
    if not any(cleaned):
        raise InputError("No Arabic word is left in the training policies after cleaning")
    if features == "tfidf":
        encode = TfidfVectorizer(analyzer=str.split).fit(cleaned).transform
    else:
        encode = _word2vec(cleaned, seed)
    return encode, encode(cleaned)


def _word2vec(cleaned: Sequence[str], seed: int) -> Encode:
    """A text is the mean of its words' vectors. More than one worker would not be repeatable."""
    from gensim.models import Word2Vec

    said = [text.split() for text in cleaned]
    vectors = Word2Vec(
        said, vector_size=_DIMENSIONS, window=10, min_count=1, workers=1, seed=seed
    ).wv

    def means(texts: Sequence[str]) -> Any:
        known = [[word for word in text.split() if word in vectors.key_to_index] for text in texts]
        places = [[vectors.key_to_index[word] for word in words] for words in known]
        return np.array([vectors.vectors[at].sum(axis=0) / max(len(at), 1) for at in places])

    scaler = StandardScaler().fit(means(cleaned))
    return lambda texts: scaler.transform(means(texts)) / _DIMENSIONS**0.5
