"""Labelled policies from any of three kinds of file."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from classifier import labelled
from classifier.catalogue import CATEGORIES
from classifier.corpus_files import (
    CLAUSE_LABELS,
    Clause,
    Policy,
    Section,
    holds_documents,
    read_clauses,
    read_documents,
)
from classifier.study.cleaning import clean
from classifier.study.folds import grouped_folds, templates
from classifier.training.gold import read_gold
from documents.dates import find_dates
from documents.document import Block
from documents.errors import InputError

_SECTIONS = (2, 8)  # in an assembled policy; the published ones have 4.6 on average
_RUN = 5  # words that show where a clause stands in a policy
_KEYS = frozenset(CATEGORIES)


class Corpus(NamedTuple):
    policies: list[Policy]
    caution: str


def load(path: Path, folds: int, seed: int, clauses: Path | None = None) -> Corpus:
    if path.suffix.lower() == ".json":
        return Corpus(
            _read_policy_files(path),
            f"These are the raw policy files labelled in {path.name}, not the paper's corpus. The "
            "figures are no reproduction of the published ones.",
        )
    if not holds_documents(path):
        return Corpus(
            assemble(_labelled_clauses(path), folds, seed),
            f"These documents were assembled at random from the real clauses of {path.name}, and "
            "no template crosses the real-only folds. They are not real policies, and the figures "
            "are no reproduction of the published ones.",
        )
    if clauses:
        return Corpus(
            trace(read_documents(path), _labelled_clauses(clauses)),
            f"Sections were inferred by finding the clauses of {clauses.name} in each policy. A "
            "policy of which less than half was found is taken as synthetic: check the counts.",
        )
    return Corpus(
        read_documents(path),
        f"A row of {path.name} counts as real unless a `synthetic` column says otherwise. The "
        "authors' file mixes real and synthetic rows: give --source-clauses to tell them apart.",
    )


def _labelled_clauses(path: Path) -> list[Clause]:
    if clauses := [clause for clause in read_clauses(path) if clause.label and clause.text]:
        return clauses
    raise InputError(f"{path} has neither a column of labels nor the columns Label1 to Label9")


def _categories(clause: Clause) -> frozenset[str]:
    return _KEYS & {CLAUSE_LABELS.get(clause.label or 0)}


def assemble(clauses: Sequence[Clause], pools: int, seed: int) -> list[Policy]:
    """Each clause is used once. A document draws on one pool of templates, which is its fold."""
    chance = random.Random(seed)
    texts, labels, given = zip(*clauses, strict=True)
    policies = []
    for pool, fold in enumerate(grouped_folds(templates(texts, given), pools, seed, labels)):
        left = [Section(Block(clauses[n].text), _categories(clauses[n])) for n in fold.test]
        chance.shuffle(left)
        while left:
            size = chance.randint(*_SECTIONS)
            policies.append(Policy.of(left[:size], template=f"pool {pool}"))
            del left[:size]
    return policies


def trace(policies: Sequence[Policy], clauses: Sequence[Clause]) -> list[Policy]:
    """The published policies were joined from the published clauses, but do not say where."""
    votes: dict[tuple[str, ...], Counter[frozenset[str]]] = defaultdict(Counter)
    for clause in clauses:
        said = clean(clause.text).split()
        for start in range(len(said) - _RUN + 1):
            votes[tuple(said[start : start + _RUN])][_categories(clause)] += 1
    labels = {run: counted.most_common(1)[0][0] for run, counted in votes.items()}
    return [policy if policy.synthetic else _traced(policy, labels) for policy in policies]


def _traced(policy: Policy, labels: dict[tuple[str, ...], frozenset[str]]) -> Policy:
    words, cleaned = policy.text.split(), cache(clean)
    places = [at for at, word in enumerate(words) if cleaned(word)]
    found: dict[int, frozenset[str]] = {}
    for start in range(len(places)):
        run = places[start : start + _RUN]
        if (stated := labels.get(tuple(cleaned(words[at]) for at in run))) is not None:
            found |= dict.fromkeys(run, stated & policy.labels)
    if 2 * len(found) < len(places):
        return replace(policy, synthetic=True)
    for at in range(len(words)):
        found.setdefault(at, found.get(at - 1, frozenset()))
    runs = groupby(range(len(words)), found.__getitem__)
    sections = (Section(Block(" ".join(words[at] for at in run)), stated) for stated, run in runs)
    return replace(policy, sections=tuple(sections))


def _read_policy_files(path: Path) -> list[Policy]:
    policies = [_from_labelled(policy) for policy in read_gold(path) if policy.document.blocks]
    if not policies:
        raise InputError(f"{path} labels no readable policy")
    return policies


def _from_labelled(policy: labelled.Policy) -> Policy:
    lines = list(zip(policy.document.blocks, policy.labels, strict=True))
    dated = [block.text for block, labels in lines if "last_updated" in labels.present]
    return Policy.of(
        (Section(block, labels.present & _KEYS) for block, labels in lines),
        labels=policy.verdicts.present & _KEYS,
        unknown=policy.verdicts.unknown & _KEYS,
        day=max((found.date for text in dated for found in find_dates(text)), default=None),
    )
