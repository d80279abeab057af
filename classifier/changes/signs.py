"""What is known of an edit that the edit network cannot see.

Each sign has a name and a number, and `weighing` adds them up.
"""

from collections.abc import Sequence
from math import log

from classifier.catalogue import CONCERNS
from classifier.changes.alignment import Alignment
from classifier.changes.edit import Edit
from classifier.findings import Rewrite
from classifier.verdicts.judged import STATED
from classifier.verdicts.labels import SAFEGUARD
from documents.sentences import Sentence

Signs = dict[str, float]

_PRACTICES = ("data_collected", "recipients", "storage")
_SUSPECT = 2.0  # the network's log-odds
_SEVERAL = 2


def of_removed(alignment: Alignment, old: Sentence, rewrite: Rewrite) -> Signs:
    ends_a_practice = alignment.is_deleted(old) and _ends_a_practice(alignment, old)
    return {"practice gone too": ends_a_practice} | of_any(alignment.edit, rewrite)


def of_any(edit: Edit, rewrite: Rewrite) -> Signs:
    was = edit.old.assessment.present
    return {"new concern": any(key not in was for key in concerns_gained(edit, rewrite))}


def of_company(own: Signs, everyone: Sequence[Signs]) -> Signs:
    """Each of many clauses needs more proof, and a site seldom takes away only one thing."""
    suspects = sum(one["network"] > _SUSPECT for one in everyone if one is not own)
    # They bear out a suspicion. They must not cast one on a harmless edit beside them.
    support = log(1 + min(suspects, _SEVERAL)) if own["network"] > 0 else 0
    return {"crowding": log(len(everyone)), "other losses": support}


def concerns_gained(edit: Edit, rewrite: Rewrite) -> list[str]:
    was, now = edit.old.assessment, edit.new.assessment
    old, new = was.of(rewrite.old), now.of(next(iter(rewrite.new), ""))
    return [k for k in CONCERNS if k in now.present and old.get(k, 0) < STATED <= new.get(k, 0)]


def _ends_a_practice(alignment: Alignment, old: Sentence) -> bool:
    """A promise about a feature is no loss if the feature went too."""
    odds = alignment.edit.old.assessment.odds
    return any(
        odds(one.text, SAFEGUARD) < 0 < max(odds(one.text, key) for key in _PRACTICES)
        for one in alignment.went_with(old)
    )
