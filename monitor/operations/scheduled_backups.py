"""The backups that `marsad run` makes, of which it keeps the last few."""

from datetime import datetime
from pathlib import Path

from sqlalchemy import insert, select

from db import tables as t
from db.copying import is_empty
from monitor.operations.backup import back_up, backups_folder, file_name
from monitor.store import Store

_SCHEDULED = "marsad-scheduled"


def last_backup_at(store: Store) -> datetime | None:
    latest = select(t.backups.c.at).order_by(t.backups.c.id.desc()).limit(1)
    with store.reading() as connection:
        at: datetime | None = connection.scalar(latest)
    return at


def back_up_and_prune(store: Store) -> Path | None:
    """Older ones go only once the new one is whole. Those that a person made always stay."""
    if is_empty(store.engine):
        return None
    folder = backups_folder(store.settings)
    new = back_up(store, folder / file_name(store, _SCHEDULED)).file
    with store.writing() as connection:
        connection.execute(insert(t.backups), {"at": store.clock.now(), "file": new.name})
        own = connection.scalars(select(t.backups.c.file).order_by(t.backups.c.id.desc())).all()
    # Only files on this store's record: the folder may hold those of a store that was lost.
    for name in own[store.settings.backup.keep :]:
        (folder / Path(name).name).unlink(missing_ok=True)
    return new
