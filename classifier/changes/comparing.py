"""Judging each sentence that an edit touched. This is the slow step, so its result is stored."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import log

from classifier.catalogue import CONCERNS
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
from classifier.findings import Comparison, Rewrite, log_odds
from classifier.networks.marks import Mark
from classifier.networks.network import Network
from classifier.verdicts.judged import NEGLIGIBLE
from classifier.verdicts.labels import BURDEN, KEEPS_FOR, PROMISES, SAFEGUARD, STANCES
from documents.sentences import Sentence

_AT_STAKE = (SAFEGUARD, BURDEN, KEEPS_FOR, *STANCES)
_FEW = 20  # changed sentences; among more, those with nothing at stake are not asked about
_PLAIN = (*PROMISES, "contact", "legal_basis", "controller_identity", "last_updated")
_PRACTICES = ("data_collected", "recipients", "storage")
# All these act on log-odds. They were checked on edits that no model had been trained on.
_NETWORK_WEIGHT, _WORDS_WEIGHT = 0.8, 0.3
_SAFEGUARD_WEIGHT, _BURDEN_WEIGHT = 0.4, 0.4  # of the sentence that is deleted, or inserted
_REVERSE_WEIGHT = 0.8
_CROWDING = 0.6  # each of many sentences needs more proof, or any rewrite would raise an alert
_WORTH_A_SECOND_LOOK = -5.5
_AGAINST_A_REPETITION = 1.0
_GONE_WITH_ITS_PRACTICE = 2.0
_NO_PERIOD_GREW, _HARMLESS_KIND = 4.5, 3.0


@dataclass(frozen=True)
class Comparer:
    sentence_network: Network
    edit_network: Network
    word_model: WordModel

    def __call__(self, edit: Edit) -> Comparison:
        alignment = Alignment(edit, self.sentence_network)
        rewrites = [*self._of_removed(alignment), *self._of_added(alignment)]
        doubt = _CROWDING * log(max(len(rewrites), 1))
        return Comparison(tuple(r._replace(worse=round(r.worse - doubt, 2)) for r in rewrites))

    def _of_removed(self, alignment: Alignment) -> Iterator[Rewrite]:
        edit = alignment.edit
        lost_findings = edit.old.assessment.present - edit.new.assessment.present
        for old in edit.removed:
            if _matters(edit, [old], alignment.successors(old), *lost_findings):
                answers = self._ask(about_old(alignment, old))
                worse = answers[WORSE] + _besides(alignment, old)
                if worse > _WORTH_A_SECOND_LOOK:
                    worse = self._on_second_look(alignment, old, worse)
                is_gone = answers[DROPS_A_FINDING] > 0
                new = alignment.successors(old) if is_gone else alignment.candidates(old)
                yield _rewrite(old.text, new, answers | {WORSE: worse})

    def _on_second_look(self, alignment: Alignment, old: Sentence, worse: float) -> float:
        was, now = in_full([old]), in_full(alignment.successors(old))
        if len(now) == 1 and not alignment.merged_with(old):
            # If undoing the edit would be worse, the edit itself is likely to be for the better.
            worse -= _REVERSE_WEIGHT * max(self._ask(Question("old", now[0], was))[WORSE], 0)
        if worse > _WORTH_A_SECOND_LOOK and (still := alignment.repetitions(old)):
            # Nothing is lost if another sentence still gives it, and the new one takes nothing.
            doubts = [Question("old", was[0], in_full(still))]
            doubts += [Question("new", text, was) for text in now[:1]]
            doubt = max(self._ask(question)[WORSE] for question in doubts)
            worse = min(worse, doubt + _AGAINST_A_REPETITION)
        return worse

    def _of_added(self, alignment: Alignment) -> Iterator[Rewrite]:
        edit = alignment.edit
        for new in edit.added:
            if stands_alone(alignment, new) and _matters(edit, [], [new]):
                answers = self._ask(about_new(alignment, new))
                answers[WORSE] += _by_its_labels(partial(edit.new.assessment.odds, new.text))
                origin = None if alignment.is_insertion(new) else alignment.origin(new)
                undercut = _promise_among(edit, alignment.precedents(new)) or (
                    origin.text if origin else ""
                )
                yield _rewrite(undercut, [new], answers)._replace(is_insertion=True)

    def _ask(self, question: Question) -> dict[str, float]:
        read = self.edit_network.read(as_text(question)).log_odds.tolist()
        answers = dict(zip(ANSWERS, read, strict=True))
        worse = _NETWORK_WEIGHT * answers[WORSE] + _WORDS_WEIGHT * self.word_model.log_odds(
            question
        )
        if answers["retention_longer"] > 0 and _gives_a_period_no_longer(question):
            worse -= _NO_PERIOD_GREW
        return answers | {WORSE: worse}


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


def _matters(edit: Edit, old: Sequence[Sentence], new: Sequence[Sentence], *keys: str) -> bool:
    if max(len(edit.removed), len(edit.added)) <= _FEW:
        return True
    hinted = {label for one in old for label in edit.old.assessment.of(one.text)}
    hinted |= {label for one in new for label in edit.new.assessment.of(one.text)} - {SAFEGUARD}
    return not hinted.isdisjoint((*_AT_STAKE, *keys))


def _besides(alignment: Alignment, old: Sentence) -> float:
    """What the edit models cannot see of a deletion."""
    is_alone = not alignment.successors(old)
    safeguard = alignment.edit.old.assessment.odds(old.text, SAFEGUARD) if is_alone else 0
    ends_a_practice = alignment.is_deleted(old) and _ends_a_practice(alignment, old)
    return _SAFEGUARD_WEIGHT * safeguard - _GONE_WITH_ITS_PRACTICE * ends_a_practice


def _by_its_labels(odds: Callable[[str], float]) -> float:
    """An added promise is seldom a loss, and an added period is most likely for other data."""
    is_a_plain_period = odds(BURDEN) < 0 <= odds(KEEPS_FOR)
    only_gives = odds(BURDEN) < log_odds(NEGLIGIBLE) and max(map(odds, (SAFEGUARD, *_PLAIN))) >= 0
    return _BURDEN_WEIGHT * odds(BURDEN) - _HARMLESS_KIND * (is_a_plain_period or only_gives)


def _gives_a_period_no_longer(question: Question) -> bool:
    """The network takes any large new period for a longer one, even where there was none."""
    periods = [word for part in as_text(question) for word in part if word.days]
    has_one = any(word.change in (Mark.NEW_KEPT, Mark.NEW_CHANGED) for word in periods)
    return has_one and all(word.trend != Mark.LONGER for word in periods)


def _ends_a_practice(alignment: Alignment, old: Sentence) -> bool:
    """A promise about a feature is no loss if the feature went too. A person should decide."""
    odds = alignment.edit.old.assessment.odds
    return any(
        odds(one.text, SAFEGUARD) < 0 < max(odds(one.text, key) for key in _PRACTICES)
        for one in alignment.went_with(old)
    )


def _promise_among(edit: Edit, said: Sequence[Sentence]) -> str:
    promises = (one.text for one in said if SAFEGUARD in edit.old.assessment.of(one.text))
    return next(promises, "")


def _rewrite(old: str, new: Sequence[Sentence], answers: dict[str, float]) -> Rewrite:
    ways = tuple(way for way in WAYS if answers[way] > 0)
    drops = round(answers[DROPS_A_FINDING], 2)
    return Rewrite(old, tuple(one.text for one in new), answers[WORSE], drops, ways)
