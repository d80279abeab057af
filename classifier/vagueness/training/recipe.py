"""Which sources the shipped weights learn from, and how much each one counts."""

import re
from collections.abc import Iterable
from itertools import compress
from pathlib import Path
from typing import NamedTuple

from classifier.labelled import written_policies
from classifier.labelled.dataset import dataset_sections
from classifier.vagueness.lexicon import LANGUAGES
from classifier.vagueness.training.corpus import Policy, held_out, split
from classifier.vagueness.training.examples import (
    Examples,
    from_findings,
    from_gold,
    joined,
    written,
    written_whole,
)
from classifier.vagueness.training.fit import fit
from classifier.vagueness.training.gold import Gold, Known, from_experts, measure, predict
from classifier.vagueness.weights import BIAS, Models

_HELD_OUT = Path(__file__).with_name("held_out.txt")
_FOLDS = 4
# Log-odds, chosen by cross-validation: a real policy has fewer data clauses than the training text.
_CAUTION = 0.8


class Sources(NamedTuple):
    experts: list[Policy]
    arabic: list[Gold]
    dataset: Path


def train(sources: Sources) -> dict[str, Models]:
    return _fit_with(_background(sources.experts, sources.dataset), sources.arabic)


def _background(experts: list[Policy], dataset: Path) -> Examples:
    parts = [
        joined(map(from_gold, written("ar"))),
        joined(map(from_gold, written_whole()), weight=2),
        joined([from_findings(written_policies())], weight=0.35),
        from_findings(dataset_sections(dataset)),
        joined(map(from_gold, map(from_experts, experts))),
        joined(map(from_gold, [*written("en"), *written("it")]), weight=4),
    ]
    return joined(parts)


def _fit_with(background: Examples, arabic: Iterable[Gold]) -> dict[str, Models]:
    models = fit(joined([background, joined(map(from_gold, arabic), weight=2)]))
    finder = models["ar"].finder
    cautious = {**finder, BIAS: finder[BIAS] - _CAUTION}
    return models | {"ar": models["ar"]._replace(finder=cautious)}


def measure_held_out(sources: Sources) -> dict[str, dict[str, float]]:
    """Each language on its held-out policies, then all Arabic policies by cross-validation."""
    taught, asked = split(sources.experts, held_out(sources.experts))
    background = _background(taught, sources.dataset)

    def results(unseen: list[Gold]) -> list[tuple[str, list[Known], list[Known]]]:
        models = _fit_with(background, (gold for gold in sources.arabic if gold not in unseen))
        return [(g.language, g.clauses, predict(g, models[g.language])) for g in unseen]

    names = _HELD_OUT.read_text(encoding="utf-8").splitlines()
    final = results([*(g for g in sources.arabic if g.name in names), *map(from_experts, asked)])
    figures = {one: measure(row[1:] for row in final if row[0] == one) for one in LANGUAGES}
    crossed = (row[1:] for fold in _folds(sources.arabic) for row in results(fold))
    return figures | {"ar, cross-validated": measure(crossed)}


def _folds(policies: list[Gold]) -> list[list[Gold]]:
    """Files whose names begin alike come from one publisher, and stay together."""
    publishers = [re.split(r"[-.]", gold.name)[0] for gold in policies]
    order = sorted(set(publishers))
    fold_of = [order.index(publisher) % _FOLDS for publisher in publishers]
    return [list(compress(policies, (fold == n for fold in fold_of))) for n in range(_FOLDS)]
