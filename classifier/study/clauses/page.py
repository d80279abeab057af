"""The clause study's report."""

from collections.abc import Sequence
from typing import Any

from sklearn.metrics import confusion_matrix

from classifier.corpus_files import CLAUSE_LABELS, Clause
from classifier.study.clauses.methods import METHODS, PRETRAINED, Options
from classifier.study.clauses.study import NAMES, label_names
from classifier.study.describe import show_description, show_words
from classifier.study.figures import heatmap
from classifier.study.metrics import show_chart, show_details, show_scores
from classifier.study.report import Report

PUBLISHED = (
    "The best published micro-F1 is 0.938 (CANINE; Mohamed and Al-Azani, COLING 2025). It was "
    "trained on 2,968 clauses, with a split that does not separate templates, so it does not "
    "compare with figures for new templates."
)


def page(
    train: Sequence[Clause], test: Sequence[Clause], options: Options, results: dict[str, Any]
) -> Report:
    report = Report("Clause labels")
    protocol = (
        f"Trained on {len(train)} clauses and tested on {len(test)}"
        if test
        else f"{len(train)} clauses in {options.folds} folds, with templates kept together"
    )
    report.text(f"{protocol}. Seed {options.seed}.")
    report.heading("Results")
    if results["methods"]:
        _show_results(report, test or train, results)
    else:
        report.caution("The test file has no labels. Its predictions are in results.json.")
    report.heading("Methods")
    rows = [(name, METHODS[name].__doc__) for name in options.methods]
    report.table("What each method is", ["Method", "Features and learner"], rows)
    if PRETRAINED & {*options.methods}:
        report.text(f"The pretrained model is {options.model}.")
    report.heading("Training corpus")
    texts = [clause.text for clause in train]
    show_description(report, results["corpus"], texts)
    show_words(report, texts, label_names(train), options.seed)
    return report


def _show_results(report: Report, scored: Sequence[Clause], results: dict[str, Any]) -> None:
    methods, new, more = results["methods"], results["new_templates"], {}
    if new and (copies := results["scored"] - new["scored"]):
        report.caution(
            f"{copies} of {results['scored']} test clauses have a near-copy in training."
        )
        more = {"Micro-F1 on new templates": new["micro_f1"]}
    show_scores(report, f"Scores on {results['scored']} clauses", methods, more)
    report.text(PUBLISHED)
    show_chart(report, "Micro-F1", methods)
    pairs = [(c.label, p) for c, p in zip(scored, results["predictions"], strict=True) if c.label]
    matrix = confusion_matrix(*zip(*pairs, strict=True), labels=list(CLAUSE_LABELS))
    figure = heatmap(matrix, NAMES, NAMES, "Label", "Predicted")
    report.figure(f"Confusion matrix of {results['method']}", figure)
    show_details(report, methods)
