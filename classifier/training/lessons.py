"""Questions about edits, with their right answers."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from classifier.catalogue import CONCERNS, FINDINGS, REGRESSIONS
from classifier.changes.alignment import Alignment
from classifier.changes.asking import about_new, about_old, stands_alone
from classifier.changes.edit import Edit
from classifier.changes.questions import DROPS_A_FINDING, WAYS, WORSE, Question
from classifier.changes.version import Version
from classifier.labelled import Labels, rows_of
from classifier.model import Model
from classifier.networks.network import shipped
from classifier.training.real import RealEdit
from documents.errors import InputError
from documents.sentences import Sentence

_NO_KEY = "-"
# A concern that is also one of the three ways, where the policy spoke of that point before.
_ALSO = {"free_disclosure": "sharing_widened", "indefinite_retention": "retention_longer"}


class Lesson(NamedTuple):
    question: Question
    answers: Mapping[str, bool]  # those that are known
    weight: float = 1.0


def answers(key: str, drops_a_finding: bool | None = None) -> dict[str, bool]:
    """For an edit under this regression key, or a harmless one if it is empty."""
    known = {WORSE: bool(key)} | {way: _ALSO.get(key, key) == way for way in WAYS if key}
    return known if drops_a_finding is None else known | {DROPS_A_FINDING: drops_a_finding}


def drops(old: Labels, new: Labels) -> bool | None:
    lost = FINDINGS.keys() & old.present - new.present
    return None if lost and lost <= new.unknown else bool(lost)


def read_pairs(path: Path, weight: float = 1.0) -> Iterator[Lesson]:
    """From lines of a regression key or -, the old words and the new. Either may be empty."""
    for number, (key, old, new, *_notes) in rows_of(path):
        key, old, new = key.strip(), old.strip(), new.strip()
        if key.startswith("#") or not (key or old or new):
            continue
        if key not in (*REGRESSIONS, _NO_KEY) or not (old or new):
            raise InputError(f"{path}, line {number}: expected a key or -, old words and new words")
        question = Question("old", old, (new,) if new else ()) if old else Question("new", new)
        yield Lesson(question, _of_pair(key.strip(_NO_KEY), question), weight)


def _of_pair(key: str, question: Question) -> dict[str, bool]:
    is_replaced = question.about == "old" and question.others
    return answers(key, bool(key) if is_replaced and (not key or key in FINDINGS) else None)


def with_improvements(pairs: Iterable[Lesson]) -> Iterator[Lesson]:
    """Undoing a rewording for the worse is harmless."""
    for pair in pairs:
        yield pair
        old, new = pair.question.old, pair.question.new
        if pair.answers[WORSE] and old and new:
            yield Lesson(Question("old", new[0], old), {WORSE: False}, pair.weight / 2)


def from_real_edits(edits: Iterable[RealEdit], model: Model) -> Iterator[Lesson]:
    """The very questions that Marsad would ask about each."""
    assess = lru_cache(maxsize=2)(model.assess)
    for one in edits:
        old, new = (Version(d, assess(d)) for d in (one.policy.document, one.document))
        alignment = Alignment(Edit(old, new), shipped("sentences"))
        inserted = list(filter(alignment.is_insertion, alignment.edit.added))
        for sentence in alignment.edit.removed:
            if (known := _of_removed(one, sentence, alignment, bool(inserted))) is not None:
                yield Lesson(about_old(alignment, sentence), known, 2.0)
        yield from _of_added(one, alignment)


def _of_added(edit: RealEdit, alignment: Alignment) -> Iterator[Lesson]:
    added, new = alignment.edit.added, alignment.edit.new.assessment
    if not edit.key:
        added = [sentence for sentence in added if stands_alone(alignment, sentence)]
    elif edit.key in CONCERNS and len(added) > 1:
        added = [sentence for sentence in added if edit.key in new.of(sentence.text)]
    if not edit.key or (len(added) == 1 and (edit.key in CONCERNS or not edit.replaced)):
        yield from (Lesson(about_new(alignment, one), answers(edit.key), 2.0) for one in added)


def _of_removed(
    edit: RealEdit, old: Sentence, alignment: Alignment, has_insertions: bool
) -> dict[str, bool] | None:
    has_successor = bool(alignment.successors(old))
    if old in edit.lost:
        is_elsewhere = has_insertions and len(alignment.edit.added) > len(alignment.successors(old))
        return None if is_elsewhere else answers(edit.key, edit.key in FINDINGS or None)
    # A deletion may be harmless only because another sentence says the same.
    is_known = has_successor and (edit.lost or not edit.key)
    is_known = is_known or not edit.policy.by_sentence.get(old, Labels()).present
    return answers("", False) if is_known else None
