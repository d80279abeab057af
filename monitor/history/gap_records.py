"""Loading what the gaps of sites, and of their further documents, are judged from."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Connection, Row, Select, exists, select

from db import tables as t
from documents.snapshot import State
from monitor.history.gaps import DocumentGaps, Regression, SiteGaps, Span
from monitor.history.spans import Lens
from monitor.history.timeline import Standing
from monitor.history.views import IS_SITE, select_any_status

T = TypeVar("T")
_BEGAN_FULLER = exists().where(
    t.checks.c.site_id == t.versions.c.site_id,
    t.checks.c.at == t.versions.c.first_seen,
    t.checks.c.fuller,
)
_OF_THE_TEXT = (*t.versions.c["present", "needs_review"], _BEGAN_FULLER)
_ITS_VERSION = (t.versions.c.site_id == t.spans.c.site_id) & (
    t.versions.c.number == t.spans.c.version
)
_SPANS = (
    select(*t.spans.c["site_id", "starts", "last_read", "standing", "version"], *_OF_THE_TEXT)
    .outerjoin(t.versions, _ITS_VERSION)
    .where(t.spans.c.lenses.bitwise_and(Lens().bit) != 0, t.spans.c.standing < Standing.UNREAD)
    .order_by(t.spans.c.starts)
)
_VERSIONS = select(*t.versions.c["site_id", "first_seen", "last_seen", "number"], *_OF_THE_TEXT)
_REGRESSIONS = (
    select(*t.changes.c[("site_id", *Regression._fields)])
    .where(t.changes.c.status.is_not(None))
    .order_by(t.changes.c.at)
)


def load_gaps(connection: Connection, chosen: ColumnElement[bool]) -> dict[int, SiteGaps]:
    """By id, for the rows that meet a condition on the `sites` table."""
    spans = _by_site(connection, _SPANS, chosen, Span)
    versions = _by_site(connection, _VERSIONS.order_by("number"), chosen & ~IS_SITE, _as_a_span)
    worse = _by_site(connection, _REGRESSIONS, chosen, Regression)
    return {
        site.id: DocumentGaps(site, [*versions[site.id], *_absence(site)], worse[site.id])
        if site.side_of
        else SiteGaps(site, spans[site.id], worse[site.id])
        for site in connection.execute(select_any_status(chosen).order_by(t.sites.c.id))
    }


def _by_site(
    connection: Connection, query: Select[Any], chosen: ColumnElement[bool], make: Callable[..., T]
) -> dict[int, Sequence[T]]:
    found: dict[int, Any] = defaultdict(list)
    own = query.selected_columns.site_id.in_(select(t.sites.c.id).where(chosen))
    for row in connection.execute(query.where(own)).all():
        found[row[0]].append(make(*row[1:]))
    return found


def _as_a_span(
    first: datetime, last: datetime, number: int, present: int | None, *rest: Any
) -> Span:
    """No spans are stored for a further document, as it counts in no trend."""
    times = int(first.timestamp()), int(last.timestamp())
    if present is None:
        return Span(*times, Standing.NOT_ARABIC)
    return Span(*times, Standing.ASSESSED, number, present, *rest)


def _absence(side: Row[Any]) -> Iterator[Span]:
    if side.state == State.NO_POLICY:
        times = int(side.state_since.timestamp()), int(side.checked_at.timestamp())
        yield Span(*times, Standing.NO_POLICY)
