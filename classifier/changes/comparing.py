"""Judging each clause that an edit touched. This is the slow step, so its result is stored."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from classifier.changes.alignment import Alignment
from classifier.changes.asking import about_new, about_old, stands_alone
from classifier.changes.clauses import in_clauses
from classifier.changes.edit import Edit
from classifier.changes.questions import (
    ANSWERS,
    DROPS_A_FINDING,
    WAYS,
    WORSE,
    Question,
    as_text,
    in_full,
)
from classifier.changes.rewrites import by_sentences
from classifier.changes.signs import Signs, of_any, of_company, of_removed
from classifier.changes.weighing import weigh
from classifier.changes.word_model import WordModel
from classifier.findings import Comparison, Rewrite
from classifier.networks.network import Network
from classifier.verdicts.judged import Judge
from classifier.verdicts.labels import BURDEN, KEEPS_FOR, SAFEGUARD, STANCES
from documents.sentences import Sentence

_AT_STAKE = (SAFEGUARD, BURDEN, KEEPS_FOR, *STANCES)
_FEW = 80  # changed clauses; among more, those with nothing at stake are not asked about
_WORTH_A_SECOND_LOOK = -4.0  # the network's log-odds


class Reading(NamedTuple):
    rewrite: Rewrite  # by the network alone
    signs: Signs


@dataclass(frozen=True)
class Comparer:
    judge: Judge
    sentence_network: Network
    edit_network: Network
    word_model: WordModel

    def __call__(self, edit: Edit) -> Comparison:
        weighed = [one._replace(worse=weigh(signs)) for one, signs in self.readings(edit)]
        return Comparison(by_sentences(edit, weighed))

    def align(self, edit: Edit) -> Alignment:
        return Alignment(in_clauses(edit, self.judge), self.sentence_network)

    def readings(self, edit: Edit) -> list[Reading]:
        alignment = self.align(edit)
        found = [*self._of_removed(alignment), *self._of_added(alignment)]
        everyone = [one.signs for one in found]
        return [Reading(one, signs | of_company(signs, everyone)) for one, signs in found]

    def _of_removed(self, alignment: Alignment) -> Iterator[Reading]:
        edit = alignment.edit
        lost_findings = edit.old.assessment.present - edit.new.assessment.present
        for old in edit.removed:
            if _matters(edit, [old], alignment.successors(old), *lost_findings):
                answers, seen = self._first_look(about_old(alignment, old))
                if answers[WORSE] > _WORTH_A_SECOND_LOOK:
                    seen["said elsewhere"] = self._said_elsewhere(alignment, old, answers[WORSE])
                is_gone = answers[DROPS_A_FINDING] > 0
                new = alignment.successors(old) if is_gone else alignment.candidates(old)
                rewrite = _rewrite(old.text, new, answers)
                yield Reading(rewrite, seen | of_removed(alignment, old, rewrite))

    def _of_added(self, alignment: Alignment) -> Iterator[Reading]:
        for new in alignment.edit.added:
            if stands_alone(alignment, new) and _matters(alignment.edit, [], [new]):
                answers, seen = self._first_look(about_new(alignment, new))
                rewrite = _rewrite(_undercut(alignment, new), [new], answers)
                seen |= of_any(alignment.edit, rewrite)
                yield Reading(rewrite._replace(is_insertion=True), seen)

    def _first_look(self, question: Question) -> tuple[dict[str, float], Signs]:
        answers = self.ask(question)
        return answers, {"network": answers[WORSE], "words": self.word_model.log_odds(question)}

    def _said_elsewhere(self, alignment: Alignment, old: Sentence, worse: float) -> float:
        """Nothing is lost if another sentence still gives it, and the new one takes nothing."""
        if not (still := alignment.repetitions(old)):
            return 0
        was, now = in_full([old]), in_full(alignment.successors(old))
        doubts = [Question("old", was[0], in_full(still))]
        doubts += [Question("new", text, was) for text in now[:1]]
        return max(worse - max(self.ask(question)[WORSE] for question in doubts), 0)

    def ask(self, question: Question) -> dict[str, float]:
        read = self.edit_network.read(as_text(question)).log_odds.tolist()
        return dict(zip(ANSWERS, read, strict=True))


def _matters(edit: Edit, old: Sequence[Sentence], new: Sequence[Sentence], *keys: str) -> bool:
    if max(len(edit.removed), len(edit.added)) <= _FEW:
        return True
    hinted = {label for one in old for label in edit.old.assessment.of(one.text)}
    hinted |= {label for one in new for label in edit.new.assessment.of(one.text)} - {SAFEGUARD}
    return not hinted.isdisjoint((*_AT_STAKE, *keys))


def _undercut(alignment: Alignment, new: Sentence) -> str:
    """The promise on the point of an added sentence, or else the sentence that it replaced."""
    said = alignment.edit.old.assessment.of
    promises = [one for one in alignment.precedents(new) if SAFEGUARD in said(one.text)]
    origin = None if alignment.is_insertion(new) else alignment.origin(new)
    return next((one.text for one in (*promises, origin) if one), "")


def _rewrite(old: str, new: Sequence[Sentence], answers: dict[str, float]) -> Rewrite:
    ways = tuple(way for way in WAYS if answers[way] > 0)
    drops = round(answers[DROPS_A_FINDING], 2)
    return Rewrite(old, tuple(one.text for one in new), answers[WORSE], drops, ways)
