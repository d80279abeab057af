"""Adding checks that Marsad did not make itself. They never raise an alert."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from sqlalchemy import insert, select, update

from db import tables as t
from documents.errors import InputError
from documents.messages import Message
from documents.snapshot import Part, Reading
from monitor.history.storing import hold_sites
from monitor.history.texts import Texts
from monitor.pipeline.assessing import write_judged
from monitor.pipeline.editions import bring_up_to_date
from monitor.pipeline.rebuild import rebuild
from monitor.pipeline.sharing import on_every_core
from monitor.pipeline.snapshots import store_snapshot
from monitor.runtime.clock import on_screen
from monitor.store import Store

_FIRST_YEAR = 1990


@dataclass(frozen=True)
class Capture:
    at: datetime
    origin: str  # file, warc, wayback or supplied
    reading: Reading  # of `parts`, if there are any
    parts: tuple[Part, ...] = ()
    policy_url: str | None = None


@dataclass
class Source:
    """One import, which may bring checks to many sites, and can be withdrawn as one."""

    author: str = ""
    name: str = ""  # of its files
    number: int | None = None  # once it has added something


def add_captures(
    store: Store, site_id: int, captures: Iterable[Capture], source: Source | None = None
) -> int:
    """In one transaction. Returns how many were new."""
    bring_up_to_date(store)
    source = source or Source()
    added, source.number = write_judged(store, partial(_add_all, site_id, list(captures), source))
    return added


def add_to_sites(
    store: Store, by_site: Mapping[int, Sequence[Capture]], source: Source
) -> Iterator[int]:
    """As `add_captures` for each site in turn, but on every core."""
    waiting = list(by_site.items())
    while waiting and source.number is None:  # the others must share its number
        yield _add_to_site(source, store, waiting.pop(0))
    yield from on_every_core(store, partial(_add_to_site, source), waiting, is_slow=True)


def _add_to_site(source: Source, store: Store, site: tuple[int, Sequence[Capture]]) -> int:
    return add_captures(store, *site, source) if site[1] else 0


def _add_all(
    site_id: int, captures: Sequence[Capture], source: Source, texts: Texts
) -> tuple[int, int | None]:
    connection = texts.connection
    hold_sites(connection, [site_id])
    added = sum(_add(texts, site_id, capture) for capture in captures)
    if not added:
        return 0, source.number
    origin = captures[0].origin
    number = source.number or _put_on_record(texts, source, origin)
    own = update(t.checks).filter_by(site_id=site_id, origin=origin, import_id=None)
    connection.execute(own, {"import_id": number})
    rebuild(texts, site_id)
    return added, number


def _put_on_record(texts: Texts, source: Source, origin: str) -> int:
    row = {"at": texts.store.clock.now(), "author": source.author, "origin": origin}
    added = insert(t.imports).values(source=source.name, **row).returning(t.imports.c.id)
    number: int = texts.connection.execute(added).scalar_one()
    return number


def check_time(at: datetime, now: datetime) -> None:
    if at > now:
        raise InputError(Message("{time} is in the future", time=on_screen(at)))
    if at.year < _FIRST_YEAR:
        raise InputError(Message("a copy is dated {day}, before there was a web", day=at.date()))


def _add(texts: Texts, site_id: int, capture: Capture) -> bool:
    check_time(capture.at, texts.store.clock.now())
    reading = capture.reading
    snapshot = store_snapshot(texts, capture.parts, reading) if capture.parts else None
    key = {"site_id": site_id, "at": capture.at, "origin": capture.origin, "snapshot": snapshot}
    same_outcome = {} if snapshot else {"reason": reading.reason}
    if texts.connection.scalar(select(t.checks.c.id).filter_by(**key, **same_outcome)):
        return False
    outcome = {"state": reading.state, "reason": reading.reason, "detail": reading.detail}
    texts.connection.execute(insert(t.checks), key | outcome | {"policy_url": capture.policy_url})
    return True
