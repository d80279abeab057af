"""A model's verdicts against labelled policies."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from classifier.catalogue import CATEGORIES, CONCERNS, DISCLOSURES, FINDINGS, MARKERS
from classifier.f1 import rates
from classifier.findings import Finding
from classifier.labelled import Policy
from classifier.model import Model

COMMON = 5  # positives that a key needs for its F1 to count in the mean


class Scored(NamedTuple):
    key: str
    truth: bool
    finding: Finding
    well_quoted: bool  # the first quote comes from a line labelled with the key

    @property
    def right(self) -> bool:
        return self.truth == self.finding.present


def verdicts(model: Model, policy: Policy) -> Iterator[Scored]:
    lines = list(zip(policy.document.blocks, policy.labels, strict=True))
    for key, finding in model.assess(policy.document).findings.items():
        if key not in policy.verdicts.unknown:
            stating = [block.text for block, labels in lines if key in labels.present]
            quoted = any(quote in text for quote in finding.evidence[:1] for text in stating)
            yield Scored(key, key in policy.verdicts.present, finding, quoted)


def measure(model: Model, policies: Iterable[Policy]) -> dict[str, float]:
    return figures([verdict for policy in policies for verdict in verdicts(model, policy)])


def figures(every: Sequence[Scored]) -> dict[str, float]:
    judged = [verdict for verdict in every if verdict.key in FINDINGS]
    sure = [verdict for verdict in judged if not verdict.finding.needs_review]
    found = {
        "verdicts": len(judged),
        "wrong": fmean(not v.right for v in judged),
        "wrong_categories": fmean(not v.right for v in judged if v.key in CATEGORIES),
        "wrong_disclosures": fmean(not v.right for v in judged if v.key in DISCLOSURES),
        "category_f1": _macro_f1(judged, CATEGORIES),
        "disclosure_f1": _macro_f1(judged, DISCLOSURES),
        "first_quote": _share([v.well_quoted for v in judged if v.truth and v.finding.present]),
        "marked_for_review": 1 - len(sure) / len(judged),
        "wrong_when_unmarked": _share([not verdict.right for verdict in sure]),
        "calibration_error": _calibration_error(judged),
        "marker_f1": f1(every, *MARKERS),
        "concern_f1": f1(every, *CONCERNS),
        "false_concerns": sum(v.key in CONCERNS and v.finding.present > v.truth for v in every),
    }
    return {name: round(value, 4) for name, value in found.items()}


def f1(judged: Iterable[Scored], *keys: str) -> float:
    pairs = Counter((v.truth, v.finding.present) for v in judged if v.key in keys)
    return rates(pairs[True, True], pairs[False, True], pairs[True, False])["f1"]


def _macro_f1(judged: Sequence[Scored], keys: Collection[str]) -> float:
    positives = [verdict.key for verdict in judged if verdict.truth]
    return _share([f1(judged, key) for key in keys if positives.count(key) >= COMMON])


def _calibration_error(judged: Sequence[Scored]) -> float:
    """The mean gap between confidence and accuracy, over bins of confidence a tenth wide."""
    gaps: dict[int, float] = {}
    for verdict in judged:
        tenth = int(verdict.finding.confidence * 10)
        gaps[tenth] = gaps.get(tenth, 0) + verdict.finding.confidence - verdict.right
    return sum(map(abs, gaps.values())) / len(judged)


def _share(values: Sequence[float]) -> float:
    return fmean(values) if values else 0.0
