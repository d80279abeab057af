"""Applying a new reader, model or set of rules to the whole history alike.

The slow work runs on every core with no write lock, and is stored piece by piece, so it resumes.
The switch is one short transaction, and no alert comes of it.
"""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection, Select, and_, delete, exists, insert, select, update

from db import tables as t
from db.locks import exclusive
from documents.reading import READER_VERSION, read_policy
from documents.snapshot import Reading
from monitor.history.storing import hold_sites, write_derived
from monitor.history.texts import Edition, Texts, stored_edition
from monitor.inspections.storing import follow_policies
from monitor.pipeline.assessing import write_judged
from monitor.pipeline.drafts import Draft, draft_history, store_made
from monitor.pipeline.preparing import Prepared, describe
from monitor.pipeline.rebuild import rebuild
from monitor.pipeline.sharing import on_every_core
from monitor.pipeline.snapshots import load_parts, store_reading
from monitor.runtime.progress import Progress, silent
from monitor.store import Store

_SITES_AT_ONCE = 200
_IN_FORCE = and_(
    t.versions.c.site_id == t.summaries.c.site_id, t.versions.c.number == t.summaries.c.versions
)
# Copies of one template have like fingerprints, so one process judges the sentences they share.
_REVISIONS = (
    select(t.sites.c.id, t.visits.c.revision)
    .select_from(t.sites.join(t.visits).outerjoin(t.summaries))
    .outerjoin(t.versions, _IN_FORCE)
    .outerjoin(t.documents, t.documents.c.sha256 == t.versions.c.document)
    .where(exists().where(t.checks.c.site_id == t.sites.c.id))
    .order_by(t.documents.c.fingerprint, t.sites.c.id)
)


@dataclass(frozen=True)
class Reassessment:
    model_id: str
    reader: int
    snapshots_read: int
    sites: int


def bring_up_to_date(store: Store, progress: Progress = silent) -> None:
    """Call before adding checks, so that both sides of any change are judged alike."""
    if is_up_to_date(store):
        return
    with exclusive(store.engine, "reassess"):
        if not is_up_to_date(store):  # another process may have done it while this one waited
            _Reassessor(store, progress).finish()


def is_up_to_date(store: Store) -> bool:
    with store.reading() as connection:
        stored = stored_edition(connection)
    if stored != _own_edition(store):
        store.reload_model()
    return stored == _own_edition(store)


def reassess(
    store: Store,
    progress: Progress = silent,
    between_passes: AbstractContextManager[None] | None = None,
) -> Reassessment:
    """`between_passes` is entered only for the switch, so a pass need not wait for the rest."""
    reassessor = _Reassessor(store, progress)
    with exclusive(store.engine, "reassess"):  # let go of below, as a pass may be waiting for it
        reassessor.catch_up()
    with between_passes or nullcontext(), exclusive(store.engine, "reassess"):
        return reassessor.finish()


class _Reassessor:
    def __init__(self, store: Store, progress: Progress) -> None:
        self._store, self._progress = store, progress
        self._edition = _own_edition(store)
        self._drafts: dict[int, Draft] = {}
        self._snapshots_read = 0

    def catch_up(self) -> None:
        """Drafts each site that has no draft, or was written to since."""
        with self._store.reading() as connection:
            unread = connection.scalars(_unread(self._edition)).all()
            stale = list(self._stale(connection))
            old = stored_edition(connection)
        if old and old.reader != self._edition.reader and not self._drafts:
            with self._store.writing() as connection:
                connection.execute(delete(t.dateless_wordings))
        if unread:
            self._read(unread)
        if stale:
            self._draft(stale)

    def finish(self) -> Reassessment:
        self.catch_up()
        sites = write_judged(self._store, self._switch, edition=self._edition)
        edition = self._edition
        return Reassessment(edition.model_id, edition.reader, self._snapshots_read, sites)

    def _stale(self, connection: Connection) -> Iterator[tuple[int, int]]:
        for site_id, revision in connection.execute(_REVISIONS):
            if site_id not in self._drafts or self._drafts[site_id].revision != revision:
                yield site_id, revision

    def _read(self, snapshots: Sequence[str]) -> None:
        readings = on_every_core(self._store, _read_stored, snapshots)
        with self._progress("Reading") as report:
            for done, (snapshot, read) in enumerate(zip(snapshots, readings, strict=True), 1):
                with self._store.writing(flush=False) as connection:
                    store_reading(Texts(self._store, connection, self._edition), snapshot, *read)
                self._snapshots_read += 1
                report(done, len(snapshots))

    def _draft(self, sites: Sequence[tuple[int, int]]) -> None:
        drafted = on_every_core(self._store, partial(draft_history, self._edition), sites)
        with self._progress("Assessing") as report:
            for done, (site, (draft, made)) in enumerate(zip(sites, drafted, strict=True), 1):
                store_made(self._store, made)
                self._drafts[site[0]] = draft
                report(done, len(sites))

    def _switch(self, texts: Texts) -> int:
        """Returns the number of sites."""
        connection = texts.connection
        held = select(t.sites.c.id).order_by(t.sites.c.id).with_for_update(key_share=True)
        connection.execute(held)
        _put_in_force(texts)
        for snapshot in connection.scalars(_unread(texts.edition)).all():  # stored meanwhile
            store_reading(texts.afresh(), snapshot, *_read_again(connection, snapshot))
        stale = {site_id for site_id, _ in self._stale(connection)}
        drafted = sorted(set(connection.scalars(_REVISIONS)) - stale)
        for start in range(0, len(drafted), _SITES_AT_ONCE):
            some = drafted[start : start + _SITES_AT_ONCE]
            hold_sites(connection, some)
            write_derived(connection, {site_id: self._drafts[site_id].rows for site_id in some})
            follow_policies(texts.afresh(), some)
        for site_id in sorted(stale):
            rebuild(texts.afresh(), site_id)
        return len(drafted) + len(stale)


def _own_edition(store: Store) -> Edition:
    return Edition.of(READER_VERSION, store.model.id, store.settings.history)


def _unread(edition: Edition) -> Select[str]:
    read = select(t.readings.c.snapshot).where(
        t.readings.c.snapshot == t.snapshots.c.sha256, t.readings.c.reader == edition.reader
    )
    return select(t.snapshots.c.sha256).where(~read.exists())


def _read_stored(store: Store, snapshot: str) -> tuple[Reading, Prepared]:
    with store.reading() as connection:
        return _read_again(connection, snapshot)


def _read_again(connection: Connection, snapshot: str) -> tuple[Reading, Prepared]:
    reading = read_policy(load_parts(connection, snapshot))
    return reading, describe(reading)


def _put_in_force(texts: Texts) -> None:
    connection, edition = texts.connection, texts.edition
    old = stored_edition(connection)
    if old != edition:
        started = {"started_at": texts.store.clock.now()}
        connection.execute(insert(t.editions), edition._asdict() | started)
    if old and old.reader != edition.reader:
        connection.execute(update(t.visits), {"snapshot": None})  # fetch each in full once
