"""Judging each sentence that an edit touched. This is the slow step, so its result is stored."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import log

from classifier.changes.alignment import Alignment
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
from classifier.changes.word_model import WordModel
from classifier.findings import Comparison, Rewrite
from classifier.networks.network import Network
from classifier.verdicts.labels import BURDEN, KEEPS_FOR, SAFEGUARD, STANCES
from documents.sentences import Sentence

_AT_STAKE = (SAFEGUARD, BURDEN, KEEPS_FOR, *STANCES)
_FEW = 20  # changed sentences; among more, those with nothing at stake are not asked about
# These are log-odds, chosen on edits to real policies that no model had been trained on.
_NETWORK_WEIGHT, _WORDS_WEIGHT = 0.8, 0.4
_CROWDING = 0.5  # each of many sentences needs more proof, or any rewrite would raise an alert
_WORTH_A_SECOND_LOOK = -2.0


@dataclass(frozen=True)
class Comparer:
    sentence_network: Network
    edit_network: Network
    word_model: WordModel

    def __call__(self, edit: Edit) -> Comparison:
        alignment = Alignment(edit, self.sentence_network)
        rewrites = [*self._of_removed(alignment), *self._of_inserted(alignment)]
        doubt = _CROWDING * log(max(len(rewrites), 1))
        return Comparison(tuple(r._replace(worse=round(r.worse - doubt, 2)) for r in rewrites))

    def _of_removed(self, alignment: Alignment) -> Iterator[Rewrite]:
        edit = alignment.edit
        lost_findings = edit.old.assessment.present - edit.new.assessment.present
        for old in edit.removed:
            if _matters(edit, [old], alignment.successors(old), *lost_findings):
                yield self._of_one_removed(alignment, old)

    def _of_one_removed(self, alignment: Alignment, old: Sentence) -> Rewrite:
        new = alignment.successors(old)
        answers = self._ask(about_old(alignment, old))
        if answers[WORSE] > _WORTH_A_SECOND_LOOK and (still := alignment.repetitions(old)):
            # Nothing is lost if another sentence still gives it, and the new ones take nothing.
            doubts = [Question("old", in_full([old])[0], in_full(still))]
            doubts += [Question("new", in_full([one])[0], in_full([old])) for one in new[:1]]
            answers[WORSE] = min(answers[WORSE], max(self._ask(q)[WORSE] for q in doubts))
        return _rewrite(old.text, new, answers)

    def _of_inserted(self, alignment: Alignment) -> Iterator[Rewrite]:
        for new in filter(alignment.is_insertion, alignment.edit.added):
            if _matters(alignment.edit, [], [new]):
                answers = self._ask(about_new(alignment, new))
                undercut = _promise_among(alignment.edit, alignment.precedents(new))
                yield _rewrite(undercut, [new], answers)._replace(is_insertion=True)

    def _ask(self, question: Question) -> dict[str, float]:
        read = self.edit_network.read(as_text(question)).log_odds.tolist()
        answers = dict(zip(ANSWERS, read, strict=True))
        by_words = self.word_model.log_odds(question)
        return answers | {WORSE: _NETWORK_WEIGHT * answers[WORSE] + _WORDS_WEIGHT * by_words}


def about_old(alignment: Alignment, old: Sentence) -> Question:
    successors = sorted(alignment.successors(old), key=alignment.edit.added.index)
    merged_with = in_full(alignment.merged_with(old))
    return Question("old", in_full([old])[0], in_full(successors), merged_with)


def about_new(alignment: Alignment, new: Sentence) -> Question:
    return Question("new", in_full([new])[0], in_full(alignment.precedents(new)))


def _matters(edit: Edit, old: Sequence[Sentence], new: Sequence[Sentence], *keys: str) -> bool:
    if max(len(edit.removed), len(edit.added)) <= _FEW:
        return True
    hinted = {label for one in old for label in edit.old.assessment.of(one.text)}
    hinted |= {label for one in new for label in edit.new.assessment.of(one.text)} - {SAFEGUARD}
    return not hinted.isdisjoint((*_AT_STAKE, *keys))


def _promise_among(edit: Edit, said: Sequence[Sentence]) -> str:
    promises = (one.text for one in said if SAFEGUARD in edit.old.assessment.of(one.text))
    return next(promises, "")


def _rewrite(old: str, new: Sequence[Sentence], answers: dict[str, float]) -> Rewrite:
    ways = tuple(way for way in WAYS if answers[way] > 0)
    drops = round(answers[DROPS_A_FINDING], 2)
    return Rewrite(old, tuple(one.text for one in new), answers[WORSE], drops, ways)
