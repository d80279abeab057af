"""Running every method on every split, phase by phase."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from classifier.corpus_files import Policy
from classifier.study.describe import describe
from classifier.study.metrics import Counts, Scores, confusion, summarise, t_tests
from classifier.study.policies.judging import Judgement, case, marks, truth, undisputed
from classifier.study.policies.methods import METHODS, Method, fine_tuned, transformer_name
from classifier.study.policies.options import NINE, PHASES, PUBLISHED_BY_OVERLAP, Options
from classifier.study.policies.splits import Splits, Trial
from documents.errors import InputError

Judged = list[tuple[Policy, Judgement]]  # one fold's test policies


class _Run(NamedTuple):
    phases: list[int]  # 2 and 3 differ in one label, so one fit serves both
    split: str
    name: str
    method: Method
    trial: Trial


def check(policies: Sequence[Policy], options: Options) -> None:
    """Refuse a corpus that cannot be divided, before any policy is written for it."""
    if all(policy.synthetic for policy in policies):
        raise InputError("The corpus holds no real policy to test on")
    splits = Splits(policies, [], options).trials(balanced=False)
    if options.split_date and "date" not in splits:
        raise InputError(f"The corpus has no dated policies on both sides of {options.split_date}")


def run(
    policies: Sequence[Policy],
    test: Sequence[Policy],
    options: Options,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> dict[str, Any]:
    splits = Splits(policies, test, options)
    runs = list(_runs(splits, options))
    judged: dict[int, dict[str, dict[str, list[Judged]]]] = defaultdict(lambda: defaultdict(dict))
    for done, planned in enumerate(runs, 1):
        fold = _judged(planned, options)
        for phase in planned.phases:
            judged[phase][planned.split].setdefault(planned.name, []).append(fold)
        progress(done, len(runs))
    return {
        "seed": options.seed,
        "real": len(splits.real),
        "synthetic": len(splits.synthetic),
        "split_date": splits.date,
        "phases": {str(n): _phase(n, judged[n], options) for n in sorted(judged)},
        "corpus": describe([p.text for p in splits.real], [p.labels for p in splits.real], NINE),
    }


def methods_of(phase: int, options: Options) -> dict[str, Method]:
    if phase < 4:
        return {name: METHODS[name] for name in options.methods}
    tuned = {transformer_name(tuning): fine_tuned(tuning) for tuning in options.transformers}
    return tuned | {name: METHODS[name] for name in ("tfidf-svm", "majority")}


def _runs(splits: Splits, options: Options) -> Iterator[_Run]:
    for together in ([1], [2, 3], [4]):
        phases = [phase for phase in together if phase in options.phases]
        for split, trials in splits.trials(balanced=phases != [1]).items() if phases else ():
            for trial in trials:
                for name, method in methods_of(phases[0], options).items():
                    yield _Run(phases, split, name, method, trial)


def _judged(planned: _Run, options: Options) -> Judged:
    labels = list(dict.fromkeys(key for n in planned.phases for key in PHASES[n].labels))
    train, test = planned.trial
    removed = () if planned.split == "paper" else labels
    verdicts = planned.method.fit(train, labels, options)([case(p, removed) for p in test])
    return list(zip(test, verdicts, strict=True))


def _phase(number: int, splits: dict[str, dict[str, list[Judged]]], options: Options) -> Scores:
    _, labels, published = PHASES[number]
    if number == 4:
        published = {
            transformer_name(tuning): PUBLISHED_BY_OVERLAP[tuning.overlap]
            for tuning in options.transformers
            if tuning.overlap in PUBLISHED_BY_OVERLAP
        }
    scored = {name: _split(methods, labels) for name, methods in splits.items()}
    return {"labels": labels, "published_micro_f1": published, "splits": scored}


def _split(methods: dict[str, list[Judged]], labels: Sequence[str]) -> Scores:
    scores = {
        name: summarise([_counts(fold, labels) for fold in folds], labels)
        | {"removals": _removals(folds, labels)}
        for name, folds in methods.items()
    }
    folds = next(iter(methods.values()))
    return {
        "folds": len(folds),
        "tested": sum(map(len, folds)),
        "synthetic_tested": sum(policy.synthetic for fold in folds for policy, _ in fold),
        "methods": scores,
        "t_tests": t_tests(scores),
    }


def _counts(fold: Judged, labels: Sequence[str]) -> Counts:
    policies = [policy for policy, _ in fold]
    said = marks([verdict.present for _, verdict in fold], labels)
    return confusion(truth(policies, labels), said, undisputed(policies, labels))


def _removals(folds: list[Judged], labels: Sequence[str]) -> dict[str, float] | None:
    """A method that flagged every label would notice all, so what else it flags counts too."""
    flagged = [
        (label, lost.intersection(labels))
        for fold in folds
        for _, verdict in fold
        for label, lost in verdict.lost.items()
        if label in labels
    ]
    if not flagged:
        return None
    return {
        "tried": len(flagged),
        "noticed": sum(label in lost for label, lost in flagged) / len(flagged),
        "others_flagged": sum(bool(lost - {label}) for label, lost in flagged) / len(flagged),
    }
