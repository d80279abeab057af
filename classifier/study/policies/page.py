"""The document study's report."""

from collections.abc import Sequence
from typing import Any

from classifier.corpus_files import Policy
from classifier.study.describe import show_description, show_words
from classifier.study.figures import bars
from classifier.study.metrics import Scores, show_chart, show_details, show_scores
from classifier.study.policies.options import PHASES, Options
from classifier.study.policies.study import methods_of
from classifier.study.report import Report

SPLITS = {
    "real": "Real only, templates kept together",
    "date": "Later policies, trained on earlier ones",
    "test": "The test file",
    "paper": "The paper's shuffled folds",
}


def page(policies: Sequence[Policy], options: Options, results: dict[str, Any]) -> Report:
    report = Report("Categories of whole policies")
    report.text(
        'The experiments of Mashaabi and Al-Khalifa, "Mumtathil" (PLoS One, 2026), on '
        f"{results['real']} real and {results['synthetic']} synthetic documents. "
        f"Seed {options.seed}."
    )
    for caution in results["cautions"]:
        report.caution(caution)
    report.heading("Summary")
    _show_summary(report, results)
    for number, phase in results["phases"].items():
        report.heading(f"Phase {number}")
        report.text(f"{PHASES[int(number)].title}.")
        for name, split in phase["splits"].items():
            _show_split(report, name, split, phase["published_micro_f1"])
    report.heading("Methods")
    _show_methods(report, options)
    report.heading("Real corpus")
    real = [policy for policy in policies if not policy.synthetic]
    show_description(report, results["corpus"], [policy.text for policy in real])
    parts = [(s.block.text, s.labels) for policy in real for s in policy.sections]
    texts, labels = zip(*parts or [(policy.text, policy.labels) for policy in real], strict=True)
    show_words(report, texts, labels, options.seed)
    return report


def summary(results: dict[str, Any]) -> tuple[list[str], list[list[object]]]:
    """Headers and rows: each method's micro-F1 by phase and split."""
    phases = results["phases"]
    splits = list(next(iter(phases.values()))["splits"])
    rows = [
        [
            number,
            method,
            *(phase["splits"][s]["methods"][method]["micro_f1"]["mean"] for s in splits),
            phase["published_micro_f1"].get(method),
            _removed(scores, "noticed"),
        ]
        for number, phase in phases.items()
        for method, scores in phase["splits"]["real"]["methods"].items()
    ]
    return ["phase", "method", *splits, "published", "removals noticed"], rows


def _show_summary(report: Report, results: dict[str, Any]) -> None:
    headers, rows = summary(results)
    report.table("Micro-F1", [SPLITS.get(name, name.capitalize()) for name in headers], rows)
    report.text(
        "The published figures come from the paper's shuffled folds, whose test sets hold "
        "synthetic documents from phase 2 on; in phase 4 they are CAMeLBERT-MSA's. Every other "
        "split tests on real documents only, and balances its training sets alone."
    )
    report.text(
        "A removal deletes every section that states one label, and leaves the headings. It is "
        "noticed if the method then reports that label as lost. It needs to know the sections. "
        "Flagging another label may be right too, since a section can state several."
    )
    if "date" in headers:
        report.text(
            f"The split by date trains on policies dated before {results['split_date']}, and "
            "tests on later ones from other templates. Undated policies take no part."
        )
    else:
        report.text("There is no split by date: it needs dated policies on both sides of a day.")


def _show_split(report: Report, name: str, split: Scores, published: dict[str, float]) -> None:
    methods = split["methods"]
    more: dict[str, dict[str, Any]] = {"Published": published} if name == "paper" else {}
    noticed = {method: _removed(scores, "noticed") for method, scores in methods.items()}
    if None not in noticed.values():
        tried = _removed(next(iter(methods.values())), "tried")
        more[f"Noticed, of {tried} removals"] = noticed
        more["Another label flagged"] = {
            m: _removed(s, "others_flagged") for m, s in methods.items()
        }
    counts = f"{split['tested']} tested, {split['synthetic_tested']} of them synthetic"
    show_scores(report, f"{SPLITS[name]} ({counts}; folds: {split['folds']})", methods, more)
    show_details(report, methods)
    if name == "real":
        show_chart(report, "Micro-F1 on real documents", methods)
        if more:
            report.figure("Removed sections noticed", bars(noticed, "Share of removals"))


def _removed(scores: Scores, figure: str) -> Any:
    return scores["removals"] and scores["removals"][figure]


def _show_methods(report: Report, options: Options) -> None:
    used = {n: m.about for phase in options.phases for n, m in methods_of(phase, options).items()}
    report.table("What each method is", ["Method", "Features and learner"], used.items())
    tuning = "searched within each training set" if options.search else "the libraries' defaults"
    report.text(f"Forests have {options.trees} trees. Other settings are {tuning}.")
