"""Every method of the document study, by name."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from classifier.corpus_files import Policy
from classifier.extras import installed, require
from classifier.study.finetune import FineTuning, check_model, fit_texts
from classifier.study.policies import baselines, sentence_level
from classifier.study.policies.judging import Judge, by_whole_text, truth
from classifier.study.policies.options import Options
from documents.errors import InputError


class Method(NamedTuple):
    about: str
    fit: Callable[[Sequence[Policy], Sequence[str], Options], Judge]


_FEATURES = {"tfidf": "TF-IDF", "word2vec": "Mean Word2Vec vectors (300 dimensions, window 10)"}
_LEARNERS = {"svm": "a linear SVM", "rf": "a random forest", "lr": "logistic regression"}
METHODS = {
    f"{features}-{learner}": Method(
        f"{_FEATURES[features]} of the cleaned text; {_LEARNERS[learner]} for each label",
        partial(baselines.binary_relevance, features, learner),
    )
    for features in _FEATURES
    for learner in _LEARNERS
} | {
    "majority": Method("Always each label's commoner answer in training", baselines.majority),
    "marsad": Method(
        "Marsad's sentence-level method, trained afresh on each fold's training policies. Where "
        "sections are known it sees their ends, and learns from their labels",
        sentence_level.retrained,
    ),
    "marsad-written": Method(
        "The same, trained only on Marsad's model-written sentences. It follows the catalogue's "
        "definitions, which are not the published dataset's",
        sentence_level.written,
    ),
    "marsad-shipped": Method(
        "The shipped model. It was trained on part of the published dataset and on Marsad's raw "
        "policies, so on those its figures are too high",
        sentence_level.shipped,
    ),
}


def default_methods() -> list[str]:
    left_out = ("marsad-shipped",) if installed("gensim") else ("marsad-shipped", "word2vec")
    return [name for name in METHODS if not name.startswith(left_out)]


def transformer_name(tuning: FineTuning) -> str:
    return f"{tuning.model}, overlap {tuning.overlap}"


def fine_tuned(tuning: FineTuning) -> Method:
    def fit(train: Sequence[Policy], labels: Sequence[str], options: Options) -> Judge:
        chances = fit_texts([policy.text for policy in train], truth(train, labels), tuning)
        return by_whole_text(lambda texts: chances(texts) >= 0.5, labels)

    cut = f"; only the lowest {tuning.layers} layers" if tuning.layers else ""
    frozen = f"; embeddings and {tuning.frozen_layers} frozen" if tuning.frozen_layers else ""
    return Method(
        f"Chunks of {tuning.max_tokens} tokens; epochs: {tuning.epochs}{cut}{frozen}", fit
    )


def check(options: Options) -> None:
    """Refuse now what would otherwise fail after hours of other work."""
    for name in options.methods:
        if name not in METHODS:
            raise InputError(f"No method is called {name!r}. Choose from: {', '.join(METHODS)}")
        if name.startswith("word2vec"):
            require("gensim", "study", "Word2Vec")
    if (4 in options.phases) != bool(options.transformers):
        raise InputError("Phase 4 and --model go together: it fine-tunes the model that you name")
    for tuning in options.transformers:
        check_model(tuning)
