"""A freeze: a copy of the history as it stands, which is never written to again.

It is an SQLite store without pages, accounts or mail, so whatever reads a store reads a freeze.
"""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, ClassVar

from sqlalchemy import Connection, func, insert, select

from db import tables as t
from db.engine import open_engine
from db.migrate import formats
from documents.errors import InputError
from documents.messages import Message
from monitor.history.editions import require_one_edition, stored_edition
from monitor.history.texts import Texts
from monitor.history.views import IS_SITE
from monitor.research.freeze_record import DATABASE, Freeze, altered, read_record, write_record
from monitor.runtime.clock import SetClock
from monitor.runtime.files import scratch_in, sha256_of
from monitor.settings import HistoryRules, Settings
from monitor.store import Store

_NAME = re.compile(r"\w[\w.-]{0,63}(?<!\.)")
_ROWS_AT_ONCE = 500
_KEPT = (
    *(t.sites, t.site_keys, t.editions, t.snapshots, t.documents, t.readings, t.assessments),
    *(t.checks, t.reviews, t.versions, t.changes, t.spans, t.summaries),
    *(t.comparisons, t.opinions, t.outage_checks, t.imports, t.withdrawn_checks),
    *(t.wayback_searches, t.audits, t.audit_items, t.audit_entries, t.audit_labels),
    *(t.inspections, t.inspected_sites, t.observations, t.observation_reviews),
)


class _FirstRules(HistoryRules):
    """How the figures of a freeze of format 0001 were worked out. The rest are in its database."""

    known_between_copies: bool = False
    interval_digits: ClassVar[int] = 4


def freezes_folder(settings: Settings) -> Path:
    return settings.data_folder / "freezes"


def list_freezes(settings: Settings) -> list[Freeze]:
    """Those whose record is whole, oldest first."""
    freezes = (each for each in _records(settings).values() if isinstance(each, Freeze))
    return sorted(freezes, key=lambda freeze: freeze.at)


def damaged_freezes(settings: Settings) -> dict[str, str]:
    """What is wrong with each of the others."""
    return {name: each for name, each in _records(settings).items() if isinstance(each, str)}


def _records(settings: Settings) -> dict[str, Freeze | str]:
    records: dict[str, Freeze | str] = {}
    for folder in sorted(freezes_folder(settings).glob("[!.]*/")):
        try:
            records[folder.name] = read_record(folder)
        except InputError as error:
            records[folder.name] = error.message
    return records


def make_freeze(store: Store, name: str) -> Freeze:
    target = freeze_folder(store.settings, name)
    taken = InputError(
        Message('there is a freeze called "{name}" already, and a freeze never changes', name=name)
    )
    if target.exists():
        raise taken
    with scratch_in(target.parent) as scratch:
        (draft := scratch / name).mkdir()
        freeze = _write(store, name, draft)
        try:
            draft.rename(target)
        except OSError:
            raise taken from None
    return freeze


@contextmanager
def open_freeze(settings: Settings, name: str) -> Iterator[Store]:
    """With the settings and time of its making. An old format is upgraded in a copy."""
    folder = freeze_folder(settings, name)
    if not folder.is_dir():
        known = ", ".join(freeze.name for freeze in list_freezes(settings)) or "none"
        raise InputError(
            Message(
                'there is no freeze called "{name}"; the freezes are: {known}',
                name=name,
                known=known,
            )
        )
    freeze, file = read_record(folder), folder / DATABASE
    if sha256_of(file) != (freeze.database_sha256 or freeze.sha256):
        raise altered(file)
    with _opened(file, freeze, settings) as store:
        store.settings.history = freeze.history or _first_rules(store)
        store.freeze = freeze.mark
        yield store


@contextmanager
def _opened(file: Path, freeze: Freeze, settings: Settings) -> Iterator[Store]:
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


def _first_rules(store: Store) -> HistoryRules:
    with store.reading() as connection:
        rules = Texts(store, connection).edition.rules
    return _FirstRules(**rules)


def freeze_folder(settings: Settings, name: str) -> Path:
    if not _NAME.fullmatch(name):
        raise InputError(
            Message("a freeze's name is up to 64 letters, digits and . _ -, like 2025-q1")
        )
    return freezes_folder(settings) / name


def _write(store: Store, name: str, folder: Path) -> Freeze:
    settings = store.settings.model_copy(update={"database_url": f"sqlite:///{folder / DATABASE}"})
    with store.reading() as source, Store.open(settings) as copy, copy.writing() as target:
        facts = _copy(source, target)
        at = store.clock.now()
    for lock in folder.glob("*.lock"):
        lock.unlink()
    deciding = store.settings.model_dump(mode="json", include={"weights", "sectors", "history"})
    made = {"at": at.isoformat(), "marsad": version("marsad"), "format": formats()[-1]}
    return write_record(folder, made | facts | deciding)


def _copy(source: Connection, target: Connection) -> dict[str, Any]:
    if not (edition := stored_edition(source)):
        raise InputError(
            Message("there is nothing to freeze: no site has been checked or imported")
        )
    require_one_edition(source)
    for table in (table for table in t.metadata.sorted_tables if table in _KEPT):
        query = select(table).execution_options(yield_per=_ROWS_AT_ONCE)
        if table in (t.assessments, t.comparisons):
            query = query.filter_by(model_id=edition.model_id)
        for rows in source.execute(query).partitions():
            target.execute(insert(table), [row._asdict() for row in rows])
    counted = {"sites": t.sites, "versions": t.versions.join(t.sites)}
    of_sites = select(func.count()).where(IS_SITE)
    counts = {name: target.scalar(of_sites.select_from(rows)) for name, rows in counted.items()}
    return counts | {"model_id": edition.model_id}
