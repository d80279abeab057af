"""Where a site's main policy and its English edition part ways. These are notes, never alerts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, and_, or_, select

from db import tables as t
from documents.messages import Message
from monitor.history.side_documents import OWNER

Version = Row[Any]  # of `_VERSIONS`
Note = dict[str, Any]
NOTES = {
    "arabic_only": Message("The Arabic edition changed, and the English one did not."),
    "english_only": Message("The English edition changed, and the Arabic one did not."),
    "english_prevails": Message("The text says that the English edition prevails."),
}
_MAIN, _SIDE = t.sites.alias(), t.sites.alias()
_TRANSLATES = and_(
    _SIDE.c.side_of == _MAIN.c.id,
    _SIDE.c.edition == "en",
    _SIDE.c.document_kind == _MAIN.c.document_kind,
)
_PAIRS = select(_MAIN.c.id, _SIDE.c.id).join_from(_MAIN, _SIDE, _TRANSLATES)
_EVER_PREVAILED = select(t.versions.c.site_id).where(t.versions.c.english_prevails.is_not(None))
_VERSIONS = (
    select(*t.versions.c["site_id", "number", "first_seen", "last_seen", "era", "language"])
    .add_columns(t.versions.c.english_prevails, OWNER.label("owner"))
    .add_columns(*t.sites.c["name", "url", "sector"])
    .join_from(t.versions, t.sites)
    .where(t.sites.c.archived_at.is_(None))
    .order_by(*t.versions.c["site_id", "number"])
)


def notes_on_editions(connection: Connection, *conditions: ColumnElement[bool]) -> list[Note]:
    """Newest first. The conditions must hold alike for all of a site's documents."""
    in_a_pair = OWNER.in_(_PAIRS.with_only_columns(_MAIN.c.id))
    of_note = or_(in_a_pair, t.sites.c.id.in_(_EVER_PREVAILED.correlate(None)))
    histories = defaultdict(list)
    for version in connection.execute(_VERSIONS.where(of_note, *conditions)):
        histories[version.site_id].append(version)
    notes = [note for history in histories.values() for note in _prevailing(history)]
    for main, english in connection.execute(_PAIRS):
        notes += _one_sided(histories[main], histories[english])
    return newest_first(notes)


def newest_first(notes: Iterable[Note]) -> list[Note]:
    return sorted(notes, key=itemgetter("first_seen", "site_id"), reverse=True)


def _prevailing(history: Sequence[Version]) -> Iterator[Note]:
    for old, new in pairwise([None, *history]):
        if new and new.english_prevails and not (old and old.english_prevails):
            yield _note("english_prevails", old, new) | {"quote": new.english_prevails}


def _one_sided(arabic: Sequence[Version], english: Sequence[Version]) -> Iterator[Note]:
    """A pass reads the Arabic first. The other edition must have been read on both sides."""
    for old, new in _edits(arabic, "ar"):
        if any(each.first_seen < new.first_seen <= each.last_seen for each in english):
            yield _note("arabic_only", old, new)
    for old, new in _edits(english, "en"):
        then = [each for each in arabic if each.first_seen <= new.first_seen][-1:]
        if any(e.language == "ar" and e.first_seen <= old.last_seen < e.last_seen for e in then):
            yield _note("english_only", old, new)


def _edits(history: Sequence[Version], language: str) -> Iterator[tuple[Version, Version]]:
    for old, new in pairwise(history):
        if old.era == new.era and old.language == new.language == language:
            yield old, new


def _note(key: str, old: Version | None, new: Version) -> Note:
    site = {"site_id": new.site_id, "name": new.name, "url": new.url, "sector": new.sector}
    step = {"from_version": old.number if old else new.number, "version": new.number}
    return {"notice": key, "first_seen": new.first_seen, "quote": None} | site | step
