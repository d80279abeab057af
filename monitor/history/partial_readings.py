"""Readings that a fuller one later showed to be only part of the policy."""

from collections.abc import Sequence

from documents.document import Document
from documents.snapshot import State
from documents.wording import essence
from monitor.history.overlap import Overlap
from monitor.history.texts import Texts
from monitor.history.timeline import LIVE, Check

_LEAST_SHARE_KEPT = 0.9  # a teaser or a "read more" label does not survive


def without_partial_readings(checks: Sequence[Check], texts: Texts) -> Sequence[Check]:
    """They count as failed checks, so that the fuller text is no second version.

    This holds only while the site has had one wording. After that the partial readings are the
    record of its changes, so they stay, and the fuller text begins a new era.
    """
    read = [check for check in checks if check.origin == LIVE and check.document]
    place = next((place for place, check in enumerate(read) if check.fuller), 0)
    partial = read[:place]
    if len({check.wording for check in partial}) != 1:
        return checks
    part, whole = (texts.document(check.document or "") for check in (partial[0], read[place]))
    if not _is_part_of(part, whole):
        return checks
    if (overlap := Overlap.between(texts, partial[-1], read[place])) and overlap.is_edited:
        return checks
    failed = {
        check.id: check._replace(
            state=State.UNREADABLE, reason="half_rendered", document=None, wording=None
        )
        for check in partial
    }
    return [failed.get(check.id, check) for check in checks]


def _is_part_of(part: Document, whole: Document) -> bool:
    everything = "".join(essence(block.text) for block in whole.blocks)
    lines = [essence(block.text) for block in part.blocks]
    kept = sum(len(line) for line in lines if line in everything)
    return kept >= _LEAST_SHARE_KEPT * sum(map(len, lines))
