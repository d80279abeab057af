"""The very questions that Marsad asks about whole revisions, with their right answers."""

import random
from collections.abc import Iterable, Iterator
from functools import lru_cache

from rapidfuzz import fuzz

from classifier.changes.asking import questions_about
from classifier.changes.edit import Edit
from classifier.changes.questions import WORSE, Question
from classifier.changes.version import Version
from classifier.model import Model
from classifier.training.lessons import Lesson, answers
from classifier.training.revisions import Patch, Revision
from documents.document import Document

Asked = dict[Question, float]  # with the shipped network's log-odds of `WORSE`

# Most questions about a harmless revision are easy. Those that look like a sure loss were
# mostly shown the wrong sentences, and would teach the network to overlook losses.
_EASY, _MISALIGNED = -4.0, 4.0
_SHARE_OF_EASY = 0.25
_SAY_OF_SHARED_WORDS = 0.15  # log-odds for each per cent, in finding the sentence that was patched


def from_revisions(revisions: Iterable[Revision], model: Model) -> Iterator[Lesson]:
    assess, chance = lru_cache(maxsize=4)(model.assess), random.Random(0)

    def asked(*documents: Document) -> Asked:
        alignment = model.comparer.align(Edit(*(Version(d, assess(d)) for d in documents)))
        return {one: model.comparer.ask(one)[WORSE] for one in questions_about(alignment)}

    for revision in revisions:
        harmless, twins = asked(revision.old, revision.new), set()
        for patch in revision.patches:
            within = _touched(patch, harmless, asked(revision.old, patch.document))
            alone = _touched(patch, {}, asked(revision.new, patch.document))
            yield from (_lesson(question, patch.key) for question in within + alone[:1])
            if patch.key:
                twins |= {question.sentence for question in within}
                undone = list(asked(patch.document, revision.new))[: chance.randint(0, 1)]
                yield from (Lesson(question, {WORSE: False}) for question in undone)
        for question, odds in harmless.items():
            is_telling = question.sentence in twins or odds > _EASY
            if odds < _MISALIGNED and (is_telling or chance.random() < _SHARE_OF_EASY):
                yield _lesson(question, "")


def _lesson(question: Question, key: str) -> Lesson:
    return Lesson(question, answers(key, None if key or question.about == "new" else False))


def _touched(patch: Patch, harmless: Asked, patched: Asked) -> list[Question]:
    """A patch changes the questions about its neighbours too, whose answers are not known."""
    fresh = [one for one in patched if one not in harmless]
    added = patch.after.replace(patch.before, "").strip(" .،")
    known = {text for one in harmless for text in (one.sentence, *one.others)}
    of_new = [one for one in fresh if one.about == "new" and one.sentence not in known]
    of_new = [one for one in of_new if added and fuzz.partial_ratio(added, one.sentence) > 90]
    if of_new and patch.before in patch.after:
        return of_new[:1]

    def likelihood(one: Question) -> float:
        return patched[one] + _SAY_OF_SHARED_WORDS * fuzz.partial_ratio(patch.before, one.sentence)

    of_old = sorted((one for one in fresh if one.about == "old"), key=likelihood)
    return of_old[-1:] + of_new[:1]
