"""What the monitor keeps about a site from one live check to the next."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, bindparam, select, update

from crawler.jobs import Job, Result
from db import tables as t
from documents.snapshot import State
from monitor.history.views import SITES_NOW
from monitor.settings import Settings
from monitor.sites.due import next_due

FAILURES = (State.BLOCKED, State.UNREACHABLE, State.UNREADABLE)
IDS_A_QUERY = 500
IS_SUSPECT = t.visits.c.awaiting_confirmation & (t.visits.c.failures == 0)


@dataclass
class Visit:
    site_id: int
    url: str
    sector: str
    pinned_url: str | None
    pass_id: int | None
    memory: dict[str, Any]
    snapshot: str | None
    awaiting_confirmation: bool
    failures: int
    checked_at: datetime | None
    settled_snapshot: str | None
    wording: str | None  # of the version in force
    name: str
    organisation: str | None
    policy_url: str | None
    side_of: int | None
    document_kind: str
    edition: str | None

    @property
    def is_suspect(self) -> bool:
        return self.awaiting_confirmation and not self.failures

    @property
    def aim(self) -> str:
        """A side document that moves has not been aimed at anew: its site moved it."""
        return f"beside {self.url}" if self.side_of else self.pinned_url or self.url

    @property
    def stamp(self) -> tuple[object, ...]:
        """Differs once another live check of the site is stored, or its address is changed."""
        outcome = self.pass_id, self.snapshot, self.awaiting_confirmation, self.failures
        return self.aim, self.pinned_url, *outcome

    def job(self, now: datetime) -> Job:
        fresh = self.awaiting_confirmation or self.snapshot is None
        names, is_new = (self.name, self.organisation or ""), self.wording is None
        where = self.site_id, self.url, now, self.pinned_url
        return Job(*where, self.memory, fresh, is_new, names, confirms=self.awaiting_confirmation)


_COLUMNS = {c.name: c for table in (t.versions, t.summaries, t.sites, t.visits) for c in table.c}
_LOAD = (
    select(*(_COLUMNS[field.name] for field in fields(Visit)))
    .select_from(SITES_NOW.join(t.visits, t.visits.c.site_id == t.sites.c.id))
    .where(t.sites.c.id.in_(bindparam("ids", expanding=True)))
    .order_by(t.sites.c.id)
)
_SAVE = update(t.visits).where(t.visits.c.site_id == bindparam("site"))


def load_visits(
    connection: Connection, site_ids: Sequence[int], only_suspects: bool = False
) -> list[Visit]:
    query = _LOAD.where(IS_SUSPECT) if only_suspects else _LOAD
    return [
        Visit(*row)
        for start in range(0, len(site_ids), IDS_A_QUERY)
        for row in connection.execute(query, {"ids": site_ids[start : start + IDS_A_QUERY]})
    ]


def save_visits(
    connection: Connection,
    settings: Settings,
    checked: Sequence[tuple[Visit, Result]],
    pass_id: int,
    pass_started: datetime,
) -> None:
    rows = []
    for visit, result in checked:
        failures = visit.failures + 1 if result.reading.state in FAILURES else 0
        waiting = visit.awaiting_confirmation
        rows.append(
            {
                "site": visit.site_id,
                "pass_id": pass_id,
                "due_at": next_due(settings, visit.sector, pass_started, failures, waiting),
                "memory": result.memory,
                "trail": result.trail,
                "snapshot": visit.snapshot,
                "awaiting_confirmation": waiting,
                "failures": failures,
            }
        )
    connection.execute(_SAVE, rows)
