"""Withholding what would pass for a change in a policy, and probably is none."""

from collections.abc import Sequence
from dataclasses import replace

from crawler.discovery.memory import Memory
from crawler.discovery.outcome import Outcome
from crawler.discovery.second_look import withheld_if_partial
from crawler.discovery.stand_ins import stands_in
from crawler.reasons import because
from documents.snapshot import State

_PATIENCE = 2  # failed checks in a row, after which a fault no longer counts as passing
# After this, a policy is taken to have left Arabic, or lost a part, for good.
_LASTING_SECONDS = 30 * 24 * 3600
_SHRUNK = 0.7
_COLLAPSED = 0.25
_NOTICE = 400  # characters


class Screen:
    def __init__(self, memory: Memory, now: float) -> None:
        self._memory = memory
        self.patient = memory.failures < _PATIENCE
        self._lasting = not self.patient and now - memory.failing_since >= _LASTING_SECONDS

    def has_shrunk(self, outcome: Outcome) -> bool:
        return 0 < outcome.length < self._memory.length * _SHRUNK

    def has_flipped(self, outcome: Outcome) -> bool:
        is_foreign = outcome.reading.state is State.NOT_ARABIC
        return is_foreign and self._memory.language == "ar" and not self._lasting

    def screened(self, outcome: Outcome, homes: Sequence[Outcome]) -> Outcome:
        """`homes` are the readings of the home page in this visit."""
        if self._is_a_notice(outcome):
            return replace(outcome, reading=because(outcome.reading.or_else))
        if self.has_flipped(outcome):
            return replace(outcome, reading=because("language_flip"))
        if stands_in(outcome, homes, self._memory):
            return replace(outcome, reading=because("stand_in"))
        outcome = withheld_if_partial(outcome, self._memory, self.patient, self._lasting)
        # No list of wordings knows every "back soon" notice, and some of them speak of data.
        if self.patient and 0 < outcome.length < min(_NOTICE, self._memory.length * _COLLAPSED):
            return replace(outcome, reading=because("collapsed"))
        return outcome

    def _is_a_notice(self, outcome: Outcome) -> bool:
        """A few words on a block or an error have taken the place of a policy that had none."""
        memory = self._memory
        if not (outcome.reading.or_else and memory.length) or memory.is_like_a_notice:
            return False
        has_grown = self._lasting and outcome.length > memory.length
        return not (has_grown or memory.has_text_of(outcome))
