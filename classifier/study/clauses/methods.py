"""The ways to label clauses. Each learns from `train` and `labels`, and labels `test`."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

from classifier.encoders import DEFAULT_ENCODER, embed
from classifier.study.clauses.model import best_labels, encoder_margins, margins
from classifier.study.finetune import FineTuning, fit_texts
from documents.arabic import words

Texts = Sequence[str]
PRETRAINED = {"blend", "encoder", "finetune"}  # the methods that take a model
_ENCODERS_SAY = 0.5


@dataclass(frozen=True)
class Options:
    methods: Sequence[str] = ("marsad", "characters", "words", "majority")
    folds: int = 7
    seed: int = 42
    model: str = DEFAULT_ENCODER
    epochs: int = 3
    max_tokens: int = 256
    light: bool = False
    cache_folder: Path | None = None

    def fine_tuning(self) -> FineTuning:
        return FineTuning(
            self.model, self.epochs, max_tokens=self.max_tokens, seed=self.seed, light=self.light
        )


def _marsad(train: Texts, labels: Sequence[int], test: Texts, options: Options) -> Any:
    """Stems, letter runs and concepts, opening words first; a balanced linear SVM"""
    return best_labels(margins(train, labels, test, options.seed), labels)


def _blend(train: Texts, labels: Sequence[int], test: Texts, options: Options) -> Any:
    """The margins of marsad, plus half those of a ridge classifier on a frozen encoder"""
    vectors = embed([*train, *test], options.model, options.cache_folder)
    encoded = encoder_margins(vectors[: len(train)], labels, vectors[len(train) :])
    return best_labels(margins(train, labels, test, options.seed) + _ENCODERS_SAY * encoded, labels)


def _characters(train: Texts, labels: Sequence[int], test: Texts, options: Options) -> Any:
    """TF-IDF of words and character n-grams; a linear SVM"""
    letters = _tfidf(analyzer="char_wb", ngram_range=(2, 5))
    return _svm(make_union(_tfidf(), letters), options).fit(train, labels).predict(test)


def _words(train: Texts, labels: Sequence[int], test: Texts, options: Options) -> Any:
    """TF-IDF of words; a linear SVM"""
    return _svm(_tfidf(), options).fit(train, labels).predict(test)


def _tfidf(**settings: Any) -> Any:
    return TfidfVectorizer(
        preprocessor=lambda text: " ".join(words(text)), sublinear_tf=True, **settings
    )


def _svm(features: Any, options: Options) -> Any:
    return make_pipeline(features, LinearSVC(class_weight="balanced", random_state=options.seed))


def _majority(train: Texts, labels: Sequence[int], test: Texts, options: Options) -> Any:
    """Always the commonest label"""
    return [Counter(labels).most_common(1)[0][0]] * len(test)


def _encoder(train: Texts, labels: Sequence[int], test: Texts, options: Options) -> Any:
    """A frozen sentence encoder; logistic regression"""
    vectors = embed([*train, *test], options.model, options.cache_folder)
    learner = LogisticRegression(C=30, class_weight="balanced", max_iter=1000)
    return learner.fit(vectors[: len(train)], labels).predict(vectors[len(train) :])


def _finetune(train: Texts, labels: Sequence[int], test: Texts, options: Options) -> Any:
    """A fine-tuned transformer"""
    classes, targets = np.unique(labels, return_inverse=True)
    return classes[fit_texts(train, targets, options.fine_tuning())(test).argmax(axis=1)]


METHODS: dict[str, Callable[[Texts, Sequence[int], Texts, Options], Any]] = {
    "blend": _blend,
    "marsad": _marsad,
    "characters": _characters,
    "words": _words,
    "majority": _majority,
    "encoder": _encoder,
    "finetune": _finetune,
}
