"""Scores of yes-or-no answers, with a row for each text and a column for each label."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from classifier.f1 import rates
from classifier.study.figures import bars
from classifier.study.report import Report
from classifier.study.statistics import interval_text, mean_and_sd, paired_t_test, spread

Answers = NDArray[np.bool_]
Counts = NDArray[np.int_]  # for each label: true and false positives, false and true negatives
Scores = dict[str, Any]

MEASURES = {
    "micro_f1": "Micro-F1",
    "macro_f1": "Macro-F1",
    "precision": "Precision",
    "recall": "Recall",
    "hamming_loss": "Hamming loss",
}
_CELLS = ("true_positives", "false_positives", "false_negatives", "true_negatives")


def confusion(truth: Answers, said: Answers, scored: Answers | bool = True) -> Counts:
    cells = (truth & said, ~truth & said, truth & ~said, ~truth & ~said)
    return np.stack([(cell & scored).sum(axis=0) for cell in cells], axis=1)


def summarise(folds: Sequence[Counts], labels: Sequence[str]) -> Scores:
    """Each measure's spread over the folds, and each label's counts over all of them."""
    measured = [_measures(counts) for counts in folds]
    by_label = {
        label: _rates(counts) | dict(zip(_CELLS, counts.tolist(), strict=True))
        for label, counts in zip(labels, np.sum(folds, axis=0), strict=True)
    }
    spreads = {name: spread([fold[name] for fold in measured]) for name in MEASURES}
    return {**spreads, "labels": by_label}


def _measures(counts: Counts) -> dict[str, float]:
    """Macro-F1 leaves out a label that the fold neither holds nor was said to hold."""
    total = counts.sum(axis=0)
    micro = _rates(total)
    each = [_rates(row)["f1"] for row in counts if row[:3].any()]
    return micro | {
        "micro_f1": micro["f1"],
        "macro_f1": _share(sum(each), len(each)),
        "hamming_loss": _share(total[1] + total[2], total.sum()),
    }


def _rates(counts: Counts) -> dict[str, float]:
    return rates(*counts[:3].tolist())


def _share(part: float, whole: float) -> float:
    return float(part / whole) if whole else 0.0


def t_tests(methods: Mapping[str, Scores]) -> list[dict[str, Any]]:
    folds = {name: scores["micro_f1"]["folds"] for name, scores in methods.items()}
    return [
        {"first": first, "second": second, **paired_t_test(folds[first], folds[second])}
        for first, second in combinations(folds, 2)
        if len(folds[first]) > 1
    ]


def show_scores(
    report: Report,
    caption: str,
    methods: Mapping[str, Scores],
    more: Mapping[str, Mapping[str, object]] | None = None,
) -> None:
    """`more` holds further columns, each by method."""
    more = more or {}
    rows = [
        [
            name,
            *(mean_and_sd(scores[measure]) for measure in MEASURES),
            interval_text(scores["micro_f1"]),
            *(column.get(name) for column in more.values()),
        ]
        for name, scores in methods.items()
    ]
    report.table(caption, ["Method", *MEASURES.values(), "Micro-F1, 95% interval", *more], rows)


def show_chart(report: Report, caption: str, methods: Mapping[str, Scores]) -> None:
    micro = {name: scores["micro_f1"] for name, scores in methods.items()}
    margins = [s["interval"][1] - s["mean"] for s in micro.values() if s["interval"]]
    means = {name: s["mean"] for name, s in micro.items()}
    caption += ", with 95% intervals" if margins else ""
    report.figure(caption, bars(means, "Micro-F1", margins or None))


def show_details(report: Report, methods: Mapping[str, Scores]) -> None:
    report.table(
        "Scores and confusion matrix of each label, over all folds",
        ["Method", "Label", "Precision", "Recall", "F1"]
        + [cell.replace("_", " ").capitalize() for cell in _CELLS],
        [
            [name, label, *values.values()]
            for name, scores in methods.items()
            for label, values in scores["labels"].items()
        ],
        folded=True,
    )
    if tests := t_tests(methods):
        report.table(
            "Paired t-tests of micro-F1. Folds share training data, so p is optimistic",
            ["First", "Second", "Difference", "t", "p"],
            [list(test.values()) for test in tests],
            folded=True,
        )
