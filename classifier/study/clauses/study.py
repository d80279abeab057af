"""Scoring the clause methods by cross-validation, or on a test file."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from classifier.corpus_files import CLAUSE_LABELS, Clause
from classifier.study.clauses.methods import METHODS, Options
from classifier.study.describe import describe
from classifier.study.folds import Fold, grouped_folds, templates
from classifier.study.metrics import Counts, Scores, confusion, summarise, t_tests
from documents.errors import InputError

NAMES = list(CLAUSE_LABELS.values())


def run(
    train: Sequence[Clause],
    test: Sequence[Clause],
    options: Options,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> dict[str, Any]:
    """Without `test`, each clause is predicted by the fold that left out its template."""
    _check(train, options)
    clauses = [*train, *test]
    folds = _one_fold(len(train), len(test)) if test else _folds(train, options)
    predicted: dict[str, dict[int, int]] = {name: {} for name in options.methods}
    runs = [(name, fold) for name in predicted for fold in folds]
    for done, (name, fold) in enumerate(runs, 1):
        predicted[name] |= _predict(name, clauses, fold, options)
        progress(done, len(runs))
    labelled = [[n for n in fold.test if clauses[n].label] for fold in folds]
    scores = _scores(clauses, labelled, predicted)
    first = options.methods[0]
    return {
        "predictions": [label for _, label in sorted(predicted[first].items())],
        "micro_f1": scores[first]["micro_f1"]["mean"] if scores else None,
        "macro_f1": scores[first]["macro_f1"]["mean"] if scores else None,
        "method": first,
        "seed": options.seed,
        "folds": len(folds),
        "scored": sum(map(len, labelled)),
        "methods": scores,
        "t_tests": t_tests(scores),
        "new_templates": _new_templates(clauses, folds[0], predicted) if test else None,
        "corpus": describe([clause.text for clause in train], label_names(train), NAMES),
    }


def label_names(clauses: Sequence[Clause]) -> list[list[str]]:
    return [[CLAUSE_LABELS[clause.label]] if clause.label else [] for clause in clauses]


def _check(train: Sequence[Clause], options: Options) -> None:
    if strange := [name for name in options.methods if name not in METHODS]:
        raise InputError(f"No method is called {strange[0]!r}. Choose from: {', '.join(METHODS)}")
    if len({clause.label for clause in train} - {None}) < 2:
        raise InputError("The training file needs a column of labels, with two or more in use")


def _one_fold(train: int, test: int) -> list[Fold]:
    return [Fold(list(range(train)), list(range(train, train + test)))]


def _folds(clauses: Sequence[Clause], options: Options) -> list[Fold]:
    texts, labels, given = zip(*clauses, strict=True)
    return grouped_folds(templates(texts, given), options.folds, options.seed, labels)


def _predict(name: str, clauses: Sequence[Clause], fold: Fold, options: Options) -> dict[int, int]:
    known = [clauses[n] for n in fold.train if clauses[n].label]
    labels = [clause.label for clause in known if clause.label]
    if len(set(labels)) < 2:
        raise InputError("A fold is left with one label to learn from: add clauses")
    asked = [clauses[n].text for n in fold.test]
    said = METHODS[name]([clause.text for clause in known], labels, asked, options)
    return dict(zip(fold.test, map(int, said), strict=True))


def _scores(
    clauses: Sequence[Clause], tests: Sequence[list[int]], predicted: dict[str, dict[int, int]]
) -> dict[str, Scores]:
    def counts(test: list[int], said: dict[int, int]) -> Counts:
        truth = np.array([[clauses[n].label] for n in test]) == list(CLAUSE_LABELS)
        return confusion(truth, np.array([[said[n]] for n in test]) == list(CLAUSE_LABELS))

    return {
        name: summarise([counts(test, said) for test in tests if test], NAMES)
        for name, said in predicted.items()
        if any(tests)
    }


def _new_templates(
    clauses: Sequence[Clause], fold: Fold, predicted: dict[str, dict[int, int]]
) -> dict[str, Any]:
    """Two files may number their templates apart, so copies are found from the text."""
    found = templates([clause.text for clause in clauses], [None] * len(clauses))
    seen = {found[n] for n in fold.train}
    new = [n for n in fold.test if clauses[n].label and found[n] not in seen]
    scores = _scores(clauses, [new], predicted)
    return {"scored": len(new), "micro_f1": {m: s["micro_f1"]["mean"] for m, s in scores.items()}}
