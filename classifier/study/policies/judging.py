"""What every method is asked: a policy's labels, and what it loses when a section is removed."""

from collections.abc import Callable, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from classifier.corpus_files import Policy
from classifier.study.metrics import Answers
from classifier.study.policies.options import with_merged


class Case(NamedTuple):
    policy: Policy
    without: dict[str, Policy]  # by the label whose sections are gone


class Judgement(NamedTuple):
    present: frozenset[str]
    lost: dict[str, frozenset[str]]  # by the label whose sections are gone


Judge = Callable[[Sequence[Case]], list[Judgement]]


def case(policy: Policy, labels: Sequence[str]) -> Case:
    """A removal takes every section that states one label, and leaves the headings."""
    without = {}
    for label in labels:
        kept = [
            section
            for section in policy.sections
            if label not in with_merged(section.labels) or section.block.kind == "heading"
        ]
        if label in with_merged(policy.labels) and 0 < len(kept) < len(policy.sections):
            without[label] = Policy.of(kept)
    return Case(policy, without)


def marks(label_sets: Sequence[frozenset[str]], labels: Sequence[str]) -> Answers:
    return np.array([[label in held for label in labels] for held in label_sets], bool)


def truth(policies: Sequence[Policy], labels: Sequence[str]) -> Answers:
    return marks([with_merged(policy.labels) for policy in policies], labels)


def undisputed(policies: Sequence[Policy], labels: Sequence[str]) -> Answers:
    disputed = [with_merged(policy.unknown) - with_merged(policy.labels) for policy in policies]
    return ~marks(disputed, labels)


def by_whole_text(predict: Callable[[Sequence[str]], Answers], labels: Sequence[str]) -> Judge:
    """Such a method notices a removal only when its answer turns from yes to no."""

    def judge(cases: Sequence[Case]) -> list[Judgement]:
        texts = [policy.text for case in cases for policy in (case.policy, *case.without.values())]
        answers = (frozenset(compress(labels, row)) for row in predict(texts))
        verdicts = []
        for case in cases:
            present = next(answers)
            lost = {label: present - next(answers) for label in case.without}
            verdicts.append(Judgement(present, lost))
        return verdicts

    return judge
