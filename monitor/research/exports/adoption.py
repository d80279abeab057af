"""Time to adoption. Nobody sees the moment itself, so each time is known only between bounds."""

from collections.abc import Collection, Iterator
from datetime import UTC, datetime

from sqlalchemy import Connection, and_, bindparam, func, select

from db import tables as t
from monitor.history.bits import BIT
from monitor.history.spans import Lens
from monitor.history.timeline import Standing
from monitor.research.exports.dictionary import Record
from monitor.research.exports.records import Site

_ITS_VERSION = and_(
    t.versions.c.site_id == t.spans.c.site_id, t.versions.c.number == t.spans.c.version
)
# A policy in another language is not assessed, so it shows neither presence nor absence.
_SPANS = (
    select(t.spans.c.starts, t.spans.c.last_read)
    .add_columns(*(func.coalesce(column, 0) for column in t.versions.c["present", "era"]))
    .select_from(t.spans.outerjoin(t.versions, _ITS_VERSION))
    .where(
        t.spans.c.site_id == bindparam("site"),
        t.spans.c.lenses.bitwise_and(bindparam("lens")) != 0,
        t.spans.c.standing.in_([int(Standing.ASSESSED), int(Standing.NO_POLICY)]),
    )
    .order_by(t.spans.c.starts)
)


def adoption(
    connection: Connection, site: Site, lens: Lens, keys: Collection[str]
) -> Iterator[Record]:
    spans = [
        (datetime.fromtimestamp(starts, UTC), datetime.fromtimestamp(last_read, UTC), present, era)
        for starts, last_read, present, era in connection.execute(
            _SPANS, {"site": site.id, "lens": lens.bit}
        )
    ]
    site_id = site.id
    for key, bit in BIT.items() if spans else ():
        if key not in keys:
            continue
        last_without = first_with = None
        era_without = 0
        for starts, last_read, present, era in spans:
            if present & bit:
                # What Marsad read before a new pin says nothing of this page.
                first_with, last_without = starts, None if era > era_without else last_without
                break
            last_without, era_without = last_read, max(era, era_without)
        yield {
            "site_id": site_id,
            "key": key,
            "censoring": "right" if not first_with else "interval" if last_without else "left",
            "first_read": spans[0][0],
            "last_without": last_without,
            "first_with": first_with,
        }
