"""Model-written families of edits: a sentence, and harmless and worse versions of it."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from classifier.catalogue import FINDINGS
from classifier.labelled import Labels, Policy, labelled_policy, parse_labels, rows_of
from classifier.verdicts.lexicon import DATA
from documents.document import Block

FOLDER = DATA / "edits"
# Traps and real-style revisions. Those in TUNING are kept out of the networks' training.
HARD, TUNING = FOLDER / "hard", FOLDER / "tuning"
HARMLESS = ("same", "better")
_WEIGHT = 0.5  # the members of a family are much alike
_UNDER_A_HEADING = 0.8


class Member(NamedTuple):
    relation: str  # base, same, better or a regression key
    is_added: bool  # it stands beside the base, not in its place
    labels: Labels
    text: str

    @property
    def key(self) -> str:
        return "" if self.relation in ("base", *HARMLESS) else self.relation


class Family(NamedTuple):
    topic: str
    base: Member
    edits: list[Member]


def written_families(folder: Path = FOLDER) -> list[Family]:
    paths = sorted(set(folder.glob("*.tsv")) - set(files_of_pairs(folder)))
    return [family for path in paths for family in _read(path)]


def files_of_pairs(folder: Path = FOLDER) -> list[Path]:
    return sorted(folder.glob("pairs_*.tsv"))


def _read(path: Path) -> list[Family]:
    families: list[Family] = []
    for number, (relation, labels, text, *_) in rows_of(path):
        if text:
            parsed = parse_labels(labels, f"{path}, line {number}")
            member = Member(relation.lstrip("+"), relation.startswith("+"), parsed, text)
            if relation == "base":
                families.append(Family(path.stem.split("_")[0], member, []))
            else:
                families[-1].edits.append(member)
    return families


def as_policies(families: Sequence[Family], others: Sequence[Policy]) -> Iterator[Policy]:
    """Under headings borrowed from `others`, or the lack of one would come to mean a concern."""
    headings, chance = _headings(others), random.Random(0)
    for number, family in enumerate(families):
        topics = sorted(family.base.labels.present & FINDINGS.keys() & headings.keys()) or [""]
        rows = []
        for member in (family.base, *family.edits):
            heading = chance.choice(headings[chance.choice(topics)] or [""])
            heading = heading if chance.random() < _UNDER_A_HEADING else ""
            rows += [(Block(heading, "heading"), Labels()), (Block(member.text), member.labels)]
        yield replace(labelled_policy(f"family {number}", rows), weight=_WEIGHT, is_whole=False)


def _headings(policies: Sequence[Policy]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for line in (line for policy in policies for line in policy.lines()):
        for key in line.labels.present or [""]:
            found[key].append(line.sentences[0].heading)
    return found
