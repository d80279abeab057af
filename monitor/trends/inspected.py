"""How many of the inspected sites each observation stood on, by sector and over time."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any

import numpy as np
from sqlalchemy import Connection, Executable, null, select

from db import tables as t
from monitor.history.timeline import Standing
from monitor.inspections.catalogue import OBSERVATIONS
from monitor.settings.sectors import ALL
from monitor.trends.adoption import in_sector
from monitor.trends.observations import NEVER, Mask, Observations

# The least that must be known of the policy to look for each. The others need an Arabic one.
_NEEDS = {
    "collects_without_policy": Standing.NO_POLICY,
    "tracking_before_consent": Standing.NOT_OBSERVED,
    "insecure_form": Standing.NOT_OBSERVED,
}
_INSPECTED = select(*t.inspected_sites.c["site_id", "first_at"], null())
_STOOD = select(*t.observations.c["site_id", "first_seen", "ended_at"]).where(
    t.observations.c.status.in_(("open", "ended"))
)


class _Stretches:
    """Of time, each on one site."""

    def __init__(self, connection: Connection, query: Executable, seen: Observations) -> None:
        rows = [
            (site_id, start.timestamp(), end.timestamp() if end else NEVER)
            for site_id, start, end in connection.execute(query)
        ]
        self._site_ids, self._starts, self._ends = np.array(rows).reshape(-1, 3).T
        self._among = np.array([site.id for site in seen.sites])

    def at(self, moment: datetime) -> Mask:
        current = (self._starts <= moment.timestamp()) & (moment.timestamp() < self._ends)
        return np.isin(self._among, self._site_ids[current].astype(np.int64))


def observation_shares(
    connection: Connection, seen: Observations, moments: Mapping[str, datetime]
) -> Iterator[dict[str, Any]]:
    """A row for each period, sector and key. A share is of the sites where it was looked for."""
    visited = _Stretches(connection, _INSPECTED, seen)
    stood = {key: _Stretches(connection, _STOOD.filter_by(key=key), seen) for key in OBSERVATIONS}
    names = [*sorted({site.sector for site in seen.sites}), ALL]
    sectors = {name: in_sector(seen, name) for name in names}
    for period, at in moments.items():
        inspected, standing = seen.at(at).listed & visited.at(at), seen.last_known(at)
        judged = {key: standing <= _NEEDS.get(key, Standing.ASSESSED) for key in OBSERVATIONS}
        found = {key: stood[key].at(at) for key in OBSERVATIONS}
        for sector, members in sectors.items():
            for key in OBSERVATIONS if (own := inspected & members).any() else ():
                where = {"period": period, "sector": sector, "key": key}
                yield where | _counts(own, own & judged[key], found[key])


def _counts(inspected: Mask, judged: Mask, found: Mask) -> dict[str, float | None]:
    total, of, count = (int(np.count_nonzero(each)) for each in (inspected, judged, judged & found))
    share = round(count / of, 4) if of else None
    return {"inspected": total, "looked_for": of, "sites": count, "share": share}
