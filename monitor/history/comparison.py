"""Any two versions of a site: the words that differ, and what that did to the findings.

The model is not run for this. It is told from the steps on record between them.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Row, select

from classifier.catalogue import FINDINGS, gravity
from db import tables as t
from documents.diff import word_diff
from documents.errors import InputError
from documents.messages import Message
from monitor.history.changes import WORSE
from monitor.history.losses import what_was_lost
from monitor.history.scoring import scores
from monitor.history.texts import Texts
from monitor.history.views import StoredVersion, concerns_and_markers, load_version, site_changes

Effect = dict[str, Any]


def compare(
    texts: Texts, site_id: int, numbers: tuple[int, int] | None = None, language: str = "en"
) -> dict[str, Any]:
    """The last two, unless `numbers` are given. The changes are always as they happened."""
    first, second = (load_version(texts, site_id, n) for n in numbers or _last_two(texts, site_id))
    old, new = sorted((first, second), key=lambda version: version.row.number)
    effects = list(_recorded(site_changes(texts.connection, site_id), old, new))
    new_baseline = old.row.era != new.row.era
    if old.effective and new.effective and texts.of_site(site_id).edition.compares_sentences:
        effects += _unrecorded(old, new, {effect["key"] for effect in effects}, new_baseline)
    for one in effects:
        one["lost"] = what_was_lost(one["key"], one["kind"], one["before"], one["after"], language)
    return {
        "from": _side(texts, first),
        "to": _side(texts, second),
        "backwards": first is not old,
        "new_baseline": new_baseline,
        "changes": sorted(effects, key=lambda effect: gravity(effect["key"])),
        "diff": [piece._asdict() for piece in word_diff(first.document.text, second.document.text)],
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
    assessed = version.effective.findings if version.effective else ()
    return (
        seen
        | scores(texts.store.settings, row.present)
        | concerns_and_markers(row.present, assessed)
    )


def _recorded(rows: Sequence[Row[Any]], old: StoredVersion, new: StoredVersion) -> Iterator[Effect]:
    """Less what was done and undone between the two."""
    first, last = old.row.number, new.row.number
    between = [r for r in rows if first < r.version <= last and r.from_version != r.version]
    undone = [r for r in between if r.restored_at and r.restored_at <= new.row.first_seen]
    earlier = {(r.key, r.restored_at) for r in rows if r.version <= first}
    for row in between:
        cancels = row.kind == "restored" and (row.key, row.at) not in earlier
        if not (row in undone or cancels or _is_outdated(row, old, new)):
            yield _effect(row.key, row.kind, row.old_quotes, row.new_quotes, row.status)


def _is_outdated(row: Row[Any], old: StoredVersion, new: StoredVersion) -> bool:
    """As a finding that came and went between them is."""
    is_the_step = (row.from_version, row.version) == (old.row.number, new.row.number)
    if is_the_step or row.key not in FINDINGS or not (old.effective and new.effective):
        return False
    return row.key not in (old if row.kind in WORSE else new).present


def _unrecorded(
    old: StoredVersion, new: StoredVersion, told: set[str], new_baseline: bool
) -> Iterator[Effect]:
    """Clauses that were reworded, and findings that differ by our own doing or by a glitch."""
    for key in new.reworded.keys() & old.present - told:
        if old.quotes(key) != new.quotes(key):
            yield _effect(key, "reworded", old.quotes(key), new.quotes(key))
    differing = old.present ^ new.present if new_baseline else old.present - new.present
    for key in FINDINGS.keys() & differing - told:
        kind = "baseline" if new_baseline else "unconfirmed"
        yield _effect(key, kind, old.quotes(key), new.quotes(key))


def _effect(
    key: str, kind: str, before: Sequence[str], after: Sequence[str], status: str | None = None
) -> Effect:
    return {"key": key, "kind": kind, "before": before, "after": after, "status": status}
