"""Applying a new reader, model or set of rules to the whole history alike.

The slow work is stored piece by piece, so it resumes. The switch is one transaction, and no alert
comes of it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from sqlalchemy import Select, delete, exists, insert, select, update

from db import tables as t
from db.locks import exclusive
from documents.reading import READER_VERSION, read_policy
from monitor.history.derive import History
from monitor.history.texts import Edition, Texts, stored_edition
from monitor.pipeline.assessing import assess_versions, write_judged
from monitor.pipeline.preparing import describe
from monitor.pipeline.rebuild import rebuild
from monitor.pipeline.snapshots import load_parts, store_reading
from monitor.runtime.progress import Progress, silent
from monitor.store import Store

T = TypeVar("T")
_EVER_CHECKED = select(t.sites.c.id).where(exists().where(t.checks.c.site_id == t.sites.c.id))


@dataclass(frozen=True)
class Reassessment:
    model_id: str
    reader: int
    snapshots_read: int
    sites: int


def bring_up_to_date(store: Store, progress: Progress = silent) -> None:
    """Call before adding checks, so that both sides of any change are judged alike."""
    if not is_up_to_date(store):
        reassess(store, progress)


def is_up_to_date(store: Store) -> bool:
    with store.reading() as connection:
        stored = stored_edition(connection)
    if stored != _own_edition(store):
        store.reload_model()
    return stored == _own_edition(store)


def reassess(store: Store, progress: Progress = silent) -> Reassessment:
    edition = _own_edition(store)
    with exclusive(store.engine, "reassess"):
        with store.reading() as connection:
            unread = connection.scalars(_unread(edition)).all()
            site_ids = connection.scalars(_EVER_CHECKED).all()
        _each(store, edition, unread, _read_again, progress, "Reading")
        _each(store, edition, site_ids, _assess_site, progress, "Assessing")
        write_judged(store, _switch, edition=edition)
    return Reassessment(edition.model_id, edition.reader, len(unread), len(site_ids))


def _own_edition(store: Store) -> Edition:
    return Edition.of(READER_VERSION, store.model.id, store.settings.history)


def _unread(edition: Edition) -> Select[str]:
    read = select(t.readings.c.snapshot).where(
        t.readings.c.snapshot == t.snapshots.c.sha256, t.readings.c.reader == edition.reader
    )
    return select(t.snapshots.c.sha256).where(~read.exists())


def _each(
    store: Store,
    edition: Edition,
    items: Sequence[T],
    work: Callable[[T, Texts], None],
    progress: Progress,
    label: str,
) -> None:
    with progress(label) as report:
        for done, item in enumerate(items, 1):
            write_judged(store, partial(work, item), edition=edition, flush=False)
            report(done, len(items))


def _read_again(snapshot: str, texts: Texts) -> None:
    reading = read_policy(load_parts(texts.connection, snapshot))
    store_reading(texts, snapshot, reading, describe(reading))


def _assess_site(site_id: int, texts: Texts) -> None:
    assess_versions(History.load(texts, site_id))


def _switch(texts: Texts) -> None:
    connection, edition = texts.connection, texts.edition
    connection.execute(select(t.sites.c.id).order_by(t.sites.c.id).with_for_update(key_share=True))
    old = stored_edition(connection)
    if old != edition:
        started = {"started_at": texts.store.clock.now()}
        connection.execute(insert(t.editions), edition._asdict() | started)
    if old and old.reader != edition.reader:
        connection.execute(delete(t.dateless_wordings))
        connection.execute(update(t.visits), {"snapshot": None})  # fetch each in full once
    for snapshot in connection.scalars(_unread(edition)).all():  # imported meanwhile
        _read_again(snapshot, texts.afresh())
    for site_id in connection.scalars(_EVER_CHECKED).all():
        rebuild(texts.afresh(), site_id)
