"""All that the models learn from."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from classifier.corpus_files import read_clauses
from classifier.training import families
from classifier.training.dataset import labelled_sections
from classifier.training.drills import Drills
from classifier.training.labelled import Policy, read_labelled
from classifier.training.lessons import Lesson, read_pairs
from classifier.training.list_drills import list_drills
from classifier.verdicts.lexicon import DATA

_LENGTHS = range(5, 50)  # words in a sentence that drills may use


def written_policies() -> list[Policy]:
    files = sorted((DATA / "sentences").glob("*.tsv"))
    return [policy for path in files for policy in read_labelled(path, frozenset())]


def dataset_sections(path: Path) -> list[Policy]:
    return list(labelled_sections(clause.text for clause in read_clauses(path)))


def with_families(policies: Sequence[Policy]) -> list[Policy]:
    return [*policies, *families.as_policies(families.written_families(), policies)]


def written_lessons(policies: Sequence[Policy], seed: int = 0) -> Iterator[Lesson]:
    """`policies` give the sentences that stand around those of the written edits."""
    for path in sorted(families.FOLDER.glob("pairs_*.tsv")):
        yield from read_pairs(path)
    bystanders = [
        families.Member("base", False, line.labels, line.sentences[0].text)
        for policy in policies
        for line in policy.lines()
        if len(line.sentences) == 1 and len(line.sentences[0].text.split()) in _LENGTHS
    ]
    yield from list_drills(policies, seed)
    yield from Drills(families.written_families(), bystanders, seed)
