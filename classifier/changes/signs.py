"""What the sentence model says of an edit, which the edit network cannot see.

Each sign has a name and a number, and `weighing` adds them up.
"""

from collections.abc import Iterable

from classifier.catalogue import CONCERNS
from classifier.changes.alignment import Alignment
from classifier.changes.edit import Edit
from classifier.findings import Assessment, Rewrite, log_odds
from classifier.verdicts.judged import STATED
from classifier.verdicts.labels import BURDEN, SAFEGUARD
from documents.sentences import Sentence

Signs = dict[str, float]

_PRACTICES = ("data_collected", "recipients", "storage")
_CERTAIN = log_odds(0.98)  # beyond this, one sentence is no more a burden than another


def of_removed(alignment: Alignment, old: Sentence, rewrite: Rewrite) -> Signs:
    ends_a_practice = alignment.is_deleted(old) and _ends_a_practice(alignment, old)
    return {"practice gone too": ends_a_practice} | _of_burdens(alignment.edit, [old], rewrite)


def of_added(alignment: Alignment, new: Sentence, rewrite: Rewrite) -> Signs:
    return _of_burdens(alignment.edit, alignment.precedents(new), rewrite)


def concerns_gained(edit: Edit, rewrite: Rewrite) -> list[str]:
    was, now = edit.old.assessment, edit.new.assessment
    old, new = was.of(rewrite.old), now.of(next(iter(rewrite.new), ""))
    return [k for k in CONCERNS if k in now.present and old.get(k, 0) < STATED <= new.get(k, 0)]


def _of_burdens(edit: Edit, before: list[Sentence], rewrite: Rewrite) -> Signs:
    was, now = edit.old.assessment, edit.new.assessment
    rise = _burden(now, rewrite.new) - _burden(was, (one.text for one in before))
    are_new = (key not in was.present for key in concerns_gained(edit, rewrite))
    return {"burden rose": rise, "new concern": any(are_new)}


def _burden(assessment: Assessment, texts: Iterable[str]) -> float:
    return min(max(assessment.odds(text, BURDEN) for text in ("", *texts)), _CERTAIN)


def _ends_a_practice(alignment: Alignment, old: Sentence) -> bool:
    """A promise about a feature is no loss if the feature went too."""
    odds = alignment.edit.old.assessment.odds
    return any(
        odds(one.text, SAFEGUARD) < 0 < max(odds(one.text, key) for key in _PRACTICES)
        for one in alignment.went_with(old)
    )
