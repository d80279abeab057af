"""A freeze: a copy of the history as it stands, which is never written to again.

It is an SQLite store without pages, accounts or mail, so whatever reads a store reads a freeze.
"""

import json
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import BaseModel, ValidationError
from sqlalchemy import Connection, func, insert, select

from db import tables as t
from db.engine import open_engine
from db.migrate import formats
from documents.errors import InputError
from documents.messages import Message
from monitor.history.texts import stored_edition
from monitor.runtime.clock import SetClock
from monitor.runtime.files import sha256_of
from monitor.settings import Settings
from monitor.settings.sectors import Sector
from monitor.store import Store

DATABASE, RECORD = "store.db", "freeze.json"
_NAME = re.compile(r"\w[\w.-]{0,63}(?<!\.)")
_ROWS_AT_ONCE = 500
_KEPT = (
    *(t.sites, t.site_keys, t.editions, t.snapshots, t.documents, t.readings, t.assessments),
    *(t.checks, t.reviews, t.versions, t.changes, t.spans, t.summaries),
    *(t.comparisons, t.opinions, t.outage_checks, t.imports, t.withdrawn_checks),
    *(t.wayback_searches, t.audits, t.audit_items, t.audit_labels),
)


class Freeze(BaseModel):
    name: str
    at: datetime
    marsad: str
    format: str
    model_id: str
    sites: int
    versions: int
    sha256: str  # of the database file
    weights: dict[str, float]
    sectors: dict[str, Sector]


def freezes_folder(settings: Settings) -> Path:
    return settings.data_folder / "freezes"


def list_freezes(settings: Settings) -> list[Freeze]:
    """Oldest first."""
    folders = (file.parent for file in freezes_folder(settings).glob(f"[!.]*/{RECORD}"))
    return sorted(map(_read_record, folders), key=lambda freeze: freeze.at)


def make_freeze(store: Store, name: str) -> Freeze:
    target = _folder(store.settings, name)
    taken = InputError(
        Message('there is a freeze called "{name}" already, and a freeze never changes', name=name)
    )
    if target.exists():
        raise taken
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".", dir=target.parent) as scratch:
        (draft := Path(scratch, name)).mkdir()
        freeze = _write(store, name, draft)
        try:
            draft.rename(target)
        except OSError:
            raise taken from None
    return freeze


@contextmanager
def open_freeze(settings: Settings, name: str) -> Iterator[Store]:
    """With the weights, sectors and time of its making. An old format is upgraded in a copy."""
    folder = _folder(settings, name)
    if not (folder / RECORD).exists():
        known = ", ".join(freeze.name for freeze in list_freezes(settings)) or "none"
        raise InputError(
            Message(
                'there is no freeze called "{name}"; the freezes are: {known}',
                name=name,
                known=known,
            )
        )
    freeze, file = _read_record(folder), folder / DATABASE
    if not file.is_file() or sha256_of(file) != freeze.sha256:
        raise InputError(
            Message("{file} is missing or has been altered; restore it from a backup", file=file)
        )
    kept = {"weights": freeze.weights, "sectors": freeze.sectors}
    frozen, clock = settings.model_copy(update=kept), SetClock(freeze.at)
    if freeze.format == formats()[-1]:
        unchanging = f"sqlite:///{file.resolve().as_uri()}?immutable=1&uri=true"
        with Store(frozen, open_engine(unchanging), clock) as store:
            yield store
        return
    with TemporaryDirectory() as scratch:
        frozen.database_url = f"sqlite:///{shutil.copyfile(file, Path(scratch, DATABASE))}"
        with Store.open(frozen, clock) as store:
            yield store


def _folder(settings: Settings, name: str) -> Path:
    if not _NAME.fullmatch(name):
        raise InputError(
            Message("a freeze's name is up to 64 letters, digits and . _ -, like 2025-q1")
        )
    return freezes_folder(settings) / name


def _read_record(folder: Path) -> Freeze:
    try:
        return Freeze.model_validate_json((folder / RECORD).read_bytes())
    except ValidationError:
        raise InputError(
            Message("{file} is damaged; restore it from a backup", file=folder / RECORD)
        ) from None


def _write(store: Store, name: str, folder: Path) -> Freeze:
    settings = store.settings.model_copy(update={"database_url": f"sqlite:///{folder / DATABASE}"})
    with store.reading() as source, Store.open(settings) as copy, copy.writing() as target:
        facts = _copy(source, target)
        at = store.clock.now()
    for lock in folder.glob("*.lock"):
        lock.unlink()
    freeze = Freeze(
        name=name,
        at=at,
        marsad=version("marsad"),
        format=formats()[-1],
        sha256=sha256_of(folder / DATABASE),
        weights=settings.weights,
        sectors=settings.sectors,
        **facts,
    )
    record = json.dumps(freeze.model_dump(mode="json"), ensure_ascii=False, indent=1)
    (folder / RECORD).write_text(record, "utf-8")
    return freeze


def _copy(source: Connection, target: Connection) -> dict[str, Any]:
    if not (edition := stored_edition(source)):
        raise InputError(
            Message("there is nothing to freeze: no site has been checked or imported")
        )
    for table in (table for table in t.metadata.sorted_tables if table in _KEPT):
        query = select(table).execution_options(yield_per=_ROWS_AT_ONCE)
        if table in (t.assessments, t.comparisons):
            query = query.filter_by(model_id=edition.model_id)
        for rows in source.execute(query).partitions():
            target.execute(insert(table), [row._asdict() for row in rows])
    counted = (t.sites, t.versions)
    counts = {
        table.name: target.scalar(select(func.count()).select_from(table)) for table in counted
    }
    return counts | {"model_id": edition.model_id}
