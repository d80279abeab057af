"""How many of the inspected sites each observation stood on, by sector and over time."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, select

from db import tables as t
from monitor.inspections.catalogue import OBSERVATIONS
from monitor.settings.sectors import ALL


def observation_shares(
    connection: Connection, moments: Mapping[str, datetime]
) -> Iterator[dict[str, Any]]:
    """A row for each period, sector and key. Suspected and dismissed ones do not count."""
    sites = select(*t.sites.c["id", "sector", "archived_at"], t.inspected_sites.c.first_at)
    inspected = connection.execute(sites.join(t.inspected_sites)).all()
    stood = select(*t.observations.c["site_id", "key", "first_seen", "ended_at"])
    spells = connection.execute(stood.where(t.observations.c.status.in_(("open", "ended")))).all()
    for period, at in moments.items():
        sectors = {s.id: s.sector for s in inspected if _spans(s.first_at, s.archived_at, at)}
        standing = (
            s for s in spells if s.site_id in sectors and _spans(s.first_seen, s.ended_at, at)
        )
        counts = Counter((group, s.key) for s in standing for group in (sectors[s.site_id], ALL))
        totals = {**Counter(sorted(sectors.values())), ALL: len(sectors)} if sectors else {}
        for sector, total in totals.items():
            for key in OBSERVATIONS:
                count = counts[sector, key]
                figures = {"inspected": total, "sites": count, "share": round(count / total, 4)}
                yield {"period": period, "sector": sector, "key": key} | figures


def _spans(start: datetime, end: datetime | None, at: datetime) -> bool:
    return start <= at and (end is None or at < end)
