"""Reading stored snapshots with a reader that has not seen them. No write lock is held for it."""

from collections.abc import Sequence

from sqlalchemy import Select, select

from db import tables as t
from documents.reading import read_policy
from documents.snapshot import Reading
from monitor.history.editions import Edition
from monitor.history.parts import load_parts
from monitor.history.texts import Texts
from monitor.pipeline.preparing import Prepared, describe
from monitor.pipeline.sharing import on_every_core
from monitor.pipeline.snapshots import store_reading
from monitor.runtime.progress import Progress, silent
from monitor.store import Store


class Unread(Exception):
    """`assessing.write_judged` catches it, reads the snapshots and begins again."""

    def __init__(self, snapshots: Sequence[str]) -> None:
        self.snapshots = snapshots


def select_unread(edition: Edition) -> Select[str]:
    read = select(t.readings.c.snapshot).where(
        t.readings.c.snapshot == t.snapshots.c.sha256, t.readings.c.reader == edition.reader
    )
    return select(t.snapshots.c.sha256).where(~read.exists())


def require_readings(texts: Texts, site_ids: Sequence[int]) -> None:
    """A reassessment may not have reached these sites yet."""
    if texts.edition.applied:
        return
    theirs = select(t.checks.c.snapshot).where(t.checks.c.site_id.in_(site_ids))
    unread = select_unread(texts.edition).where(t.snapshots.c.sha256.in_(theirs))
    if snapshots := texts.connection.scalars(unread).all():
        raise Unread(snapshots)


def read_again(
    store: Store, edition: Edition, snapshots: Sequence[str], progress: Progress = silent
) -> None:
    readings = on_every_core(store, _read_stored, snapshots)
    with progress("Reading") as report:
        for done, (snapshot, read) in enumerate(zip(snapshots, readings, strict=True), 1):
            with store.writing(flush=False) as connection:
                store_reading(Texts(store, connection, edition), snapshot, *read)
            report(done, len(snapshots))


def _read_stored(store: Store, snapshot: str) -> tuple[Reading, Prepared]:
    with store.reading() as connection:
        parts = load_parts(connection, snapshot)
    reading = read_policy(parts)
    return reading, describe(reading)
