"""Writing a site's history to the tables that pages, trends and exports read."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta
from functools import lru_cache
from itertools import chain, repeat, takewhile
from statistics import fmean
from typing import Any

from sqlalchemy import Connection, Integer, bindparam, delete, insert, select, update

from classifier.catalogue import FINDINGS, gravity
from db import tables as t
from documents.arabic import words
from documents.prevailing import english_prevails
from documents.snapshot import State
from monitor.history.bits import to_bits
from monitor.history.changes import earlier_repairs
from monitor.history.clocks import may_be_retimed_again
from monitor.history.derive import History
from monitor.history.spans import spans_by_lens
from monitor.history.timeline import LIVE, Version

Values = dict[str, Any]
DERIVED = (t.versions, t.changes, t.spans, t.summaries)
_SITES = bindparam("sites", expanding=True, type_=Integer)
_CLEAR = [delete(table).where(table.c.site_id.in_(_SITES)) for table in DERIVED]
_FILL = [insert(table) for table in DERIVED]
_BLANK_VERSION = {column.name: None for column in t.versions.c if column.name != "site_id"}
_REVISE = (
    update(t.visits)
    .where(t.visits.c.site_id == bindparam("site"))
    .values(revision=t.visits.c.revision + 1)
)
_words = lru_cache(maxsize=2048)(words)  # a policy's versions share most of their blocks


def hold_sites(connection: Connection, site_ids: Sequence[int]) -> None:
    """Call before writing about these sites: other writers wait, and the dashboard rereads them.

    On SQLite every writer already waits for the last.
    """
    if connection.dialect.name != "sqlite":
        held = select(t.sites.c.id).where(t.sites.c.id.in_(site_ids)).order_by(t.sites.c.id)
        connection.execute(held.with_for_update(key_share=True))
    if site_ids:
        connection.execute(_REVISE, [{"site": site_id} for site_id in site_ids])


def write_histories(connection: Connection, histories: Mapping[int, History]) -> None:
    """By site. Their versions must have been assessed."""
    write_derived(connection, {site: derived_rows(one) for site, one in histories.items()})


def write_derived(connection: Connection, by_id: Mapping[int, Sequence[list[Values]]]) -> None:
    site_ids, derived = list(by_id), by_id.values()
    for clear, fill, *by_site in zip(_CLEAR, _FILL, *derived, strict=True) if site_ids else ():
        connection.execute(clear, {"sites": site_ids})
        owned = zip(site_ids, by_site, strict=True)
        if rows := [row | {"site_id": site_id} for site_id, own in owned for row in own]:
            connection.execute(fill, rows)


def derived_rows(history: History) -> tuple[list[Values], ...]:
    """For versions, changes, spans and summaries."""
    unread_after = timedelta(days=history.rules.unread_after_days)
    spans = spans_by_lens(history.sightings, history.timeline, history.timeline_of, unread_after)
    changes = {(c.version, c.key, c.at, c.kind): c.row for c in history.changes}
    return (
        list(_version_rows(history)),
        list(changes.values()),
        [span._asdict() | {"lenses": lenses} for span, lenses in spans.items() if history.is_main],
        [_summary(history)] if history.checks else [],
    )


def _version_rows(history: History) -> Iterator[Values]:
    versions = history.timeline.versions
    previous: Counter[str] | None = None
    for version in versions:
        document = history.texts.document(version.document)
        text, said = document.text, (_words(block.text) for block in document.blocks)
        current = Counter(chain.from_iterable(said)) if len(versions) > 1 else None
        row = {
            "number": version.number,
            "era": version.era,
            "first_seen": version.first.at,
            "last_seen": version.last.at,
            "origin": version.first.origin,
            "policy_url": version.first.policy_url,
            "snapshot": version.first.snapshot,
            "document": version.document,
            "wording": version.first.wording,
            "language": version.first.language,
            "words": len(text.split()),
            "english_prevails": english_prevails(text),
            "changed_share": _changed_share(previous, current) if previous and current else None,
        }
        yield _BLANK_VERSION | row | (_scored(history, version) if version.in_arabic else {})
        previous = current


def _changed_share(old: Counter[str], new: Counter[str]) -> float:
    shared = sum(map(min, old.values(), map(new.get, old, repeat(0))))
    return 1 - 2 * shared / (old.total() + new.total())


def _scored(history: History, version: Version) -> Values:
    model = history.texts.assessment(version.document)
    effective = history.effective(version)
    doubtful = [key for key in FINDINGS if effective.findings[key].needs_review]
    weakened = [
        change.key
        for change in history.changes
        if change.kind == "weakened" and change.key in FINDINGS and not change.reviewed
        if change.version <= version.number
        if change.restored_at is None or change.restored_at > version.first.at
    ]
    return {
        "present": to_bits(effective.present),
        "model_present": to_bits(history.by_model.effective(version).present),
        "still_standing": history.still_standing.get(version.number) or None,
        "needs_review": to_bits(doubtful + weakened),
        "confidence": fmean(model.findings[key].confidence for key in FINDINGS),
        "unknown_words": model.unknown_words,
        "data_clauses": len(model.data_clauses),
        "vague_clauses": sum(clause.level == 2 for clause in model.data_clauses),
    }


def _summary(history: History) -> Values:
    timeline, latest = history.timeline, history.checks[-1]
    *_, first_so = takewhile(lambda check: check.state == latest.state, reversed(history.checks))
    flipped = latest.state == State.NOT_ARABIC and latest in timeline.doubts
    still_open = [change for change in history.changes if change.status == "open"]
    last_found = timeline.versions[-1].last if timeline.versions else latest
    return {
        "checked_at": latest.at,
        "origin": latest.origin,
        "state": latest.state,
        "state_since": first_so.at,
        "reason": "language_flip" if flipped else latest.reason,
        "detail": latest.detail,
        "policy_url": last_found.policy_url,
        "versions": len(timeline.versions),
        "regressions": " ".join(sorted({change.key for change in still_open}, key=gravity)),
        "regressed_at": min((change.at for change in still_open), default=None),
        "suspected": history.suspected,
        "to_review": sum(c.status == "doubtful" and c.stands for c in history.changes),
        "settled_snapshot": latest.snapshot if _settled(history) else None,
    }


def _settled(history: History) -> bool:
    """Whether the latest snapshot, seen once more, would only lengthen what is there."""
    latest = history.checks[-1]
    if latest.origin != LIVE or not history.timeline.versions or history.suspected:
        return False
    if _turns_on_a_count(history):
        return False
    others = [check for check in history.sightings if check.origin != LIVE]
    a_tie = any(int(check.at.timestamp()) >= int(latest.at.timestamp()) for check in others)
    return history.timeline.versions[-1].last == latest and not a_tie


def _turns_on_a_count(history: History) -> bool:
    """A rotating line may come to rest, a repeated loss may last, and a clock may prove right."""
    repeated = any(c.stands and earlier_repairs(history.changes, c) for c in history.changes)
    return repeated or bool(history.rotation.pieces) or may_be_retimed_again(history.checks)
