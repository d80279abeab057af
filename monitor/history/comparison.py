"""Any two versions of a site: the words that differ, and what that did to the findings."""

from dataclasses import asdict
from typing import Any

from sqlalchemy import select

from classifier.catalogue import gravity
from classifier.changes import track
from db import tables as t
from documents.diff import word_diff
from documents.errors import InputError
from documents.messages import Message
from monitor.history.scoring import scores
from monitor.history.texts import Texts
from monitor.history.views import StoredVersion, load_version, site_changes


def compare(texts: Texts, site_id: int, numbers: tuple[int, int] | None = None) -> dict[str, Any]:
    """The last two, unless `numbers` are given."""
    old, new = (load_version(texts, site_id, n) for n in numbers or _last_two(texts, site_id))
    changes = _recorded(texts, site_id, old, new) or _worked_out(texts, old, new)
    return {
        "from": _side(texts, old),
        "to": _side(texts, new),
        "changes": sorted(changes, key=lambda change: gravity(change["key"])),
        "diff": [piece._asdict() for piece in word_diff(old.document.text, new.document.text)],
    }


def _last_two(texts: Texts, site_id: int) -> tuple[int, int]:
    count = texts.connection.scalar(select(t.summaries.c.versions).filter_by(site_id=site_id)) or 0
    if count == 0:
        raise InputError(Message("nothing to compare: this site has no version"))
    if count == 1:
        raise InputError(Message("nothing to compare: this site has one version"))
    return count - 1, count


def _side(texts: Texts, version: StoredVersion) -> dict[str, Any]:
    row = version.row
    seen = {"version": row.number, "first_seen": row.first_seen, "last_seen": row.last_seen}
    return seen | scores(texts.store.settings, row.present)


def _recorded(
    texts: Texts, site_id: int, old: StoredVersion, new: StoredVersion
) -> list[dict[str, Any]]:
    """These know of earlier steps and of reviews, which the two versions alone do not."""
    return [
        {
            "key": c.key,
            "kind": c.kind,
            "before": c.old_quotes,
            "after": c.new_quotes,
            "status": c.status,
        }
        for c in site_changes(texts.connection, site_id)
        if c.from_version == old.row.number != c.version == new.row.number
    ]


def _worked_out(texts: Texts, old: StoredVersion, new: StoredVersion) -> list[dict[str, Any]]:
    if not (old.effective and new.effective):
        return []
    _, step = track(
        [(old.document, old.effective), (new.document, new.effective)], texts.comparison
    )
    return [asdict(change) | {"status": None} for change in step.changes]
