"""Which questions an edit raises, and what is shown with each."""

from collections.abc import Iterator

from classifier.catalogue import CONCERNS
from classifier.changes.alignment import Alignment
from classifier.changes.questions import Question, in_full
from classifier.verdicts.labels import BURDEN
from documents.sentences import Sentence


def questions_about(alignment: Alignment) -> Iterator[Question]:
    yield from (about_old(alignment, old) for old in alignment.edit.removed)
    added = (new for new in alignment.edit.added if stands_alone(alignment, new))
    yield from (about_new(alignment, new) for new in added)


def stands_alone(alignment: Alignment, new: Sentence) -> bool:
    """Whether to ask about it by itself. A burden is easily missed as part of a rewording."""
    hints = alignment.edit.new.assessment.of(new.text)
    return alignment.is_insertion(new) or not hints.keys().isdisjoint((BURDEN, *CONCERNS))


def about_old(alignment: Alignment, old: Sentence) -> Question:
    successors = sorted(alignment.candidates(old), key=alignment.edit.added.index)
    merged_with = in_full(alignment.merged_with(old))
    return Question("old", in_full([old])[0], in_full(successors), merged_with)


def about_new(alignment: Alignment, new: Sentence) -> Question:
    return Question("new", in_full([new])[0], in_full(alignment.precedents(new)))
