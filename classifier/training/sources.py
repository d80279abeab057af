"""What the models learn from beside labelled policies: families, edits and drills."""

from collections.abc import Iterator, Sequence

from classifier.labelled import Policy
from classifier.training import families
from classifier.training.drills import Drills
from classifier.training.lessons import Lesson, read_pairs, with_improvements
from classifier.training.list_drills import list_drills

_LENGTHS = range(5, 50)  # words in a sentence that drills may use


def with_families(policies: Sequence[Policy]) -> list[Policy]:
    return [*policies, *families.as_policies(families.written_families(), policies)]


def written_lessons(policies: Sequence[Policy], seed: int = 0) -> Iterator[Lesson]:
    """`policies` give the sentences that stand around those of the written edits."""
    for path in families.files_of_pairs():
        yield from read_pairs(path)
    yield from list_drills(policies, seed)
    yield from Drills(families.written_families(), _bystanders(policies), seed)


def hard_lessons(policies: Sequence[Policy], seed: int = 0) -> Iterator[Lesson]:
    for path in families.files_of_pairs(families.HARD):
        yield from with_improvements(read_pairs(path))
    yield from Drills(
        families.written_families(families.HARD), _bystanders(policies), seed
    ).as_written()


def _bystanders(policies: Sequence[Policy]) -> list[families.Member]:
    return [
        families.Member("base", False, line.labels, line.sentences[0].text)
        for policy in policies
        for line in policy.lines()
        if len(line.sentences) == 1 and len(line.sentences[0].text.split()) in _LENGTHS
    ]
