"""Adding checks that Marsad did not make itself. They never raise an alert."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from sqlalchemy import insert, select

from db import tables as t
from documents.errors import InputError
from documents.messages import Message
from documents.snapshot import Part, Reading
from monitor.history.storing import hold_sites
from monitor.history.texts import Texts
from monitor.pipeline.assessing import write_judged
from monitor.pipeline.editions import bring_up_to_date
from monitor.pipeline.rebuild import rebuild
from monitor.pipeline.snapshots import store_snapshot
from monitor.runtime.clock import on_screen
from monitor.store import Store


@dataclass(frozen=True)
class Capture:
    at: datetime
    origin: str  # file, warc, wayback or supplied
    reading: Reading  # of `parts`, if there are any
    parts: tuple[Part, ...] = ()
    policy_url: str | None = None


def add_captures(store: Store, site_id: int, captures: Iterable[Capture]) -> int:
    """In one transaction. Returns how many were new."""
    bring_up_to_date(store)
    return write_judged(store, partial(_add_all, site_id, list(captures)))


def _add_all(site_id: int, captures: Iterable[Capture], texts: Texts) -> int:
    hold_sites(texts.connection, [site_id])
    added = sum(_add(texts, site_id, capture) for capture in captures)
    if added:
        rebuild(texts, site_id)
    return added


def _add(texts: Texts, site_id: int, capture: Capture) -> bool:
    if capture.at > texts.store.clock.now():
        raise InputError(Message("{time} is in the future", time=on_screen(capture.at)))
    reading = capture.reading
    snapshot = store_snapshot(texts, capture.parts, reading) if capture.parts else None
    key = {"site_id": site_id, "at": capture.at, "origin": capture.origin, "snapshot": snapshot}
    same_outcome = {} if snapshot else {"reason": reading.reason}
    if texts.connection.scalar(select(t.checks.c.id).filter_by(**key, **same_outcome)):
        return False
    outcome = {"state": reading.state, "reason": reading.reason, "detail": reading.detail}
    texts.connection.execute(insert(t.checks), key | outcome | {"policy_url": capture.policy_url})
    return True
