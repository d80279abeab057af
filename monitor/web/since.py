"""For how long each site has been as a list's filters ask."""

from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, datetime, timedelta

import numpy as np
from sqlalchemy import func, select

from classifier.catalogue import CONCERNS
from db import tables as t
from monitor.history.timeline import Standing
from monitor.trends.observations import NEVER, Integers, Mask, Observations
from monitor.web.filters import Filters, marks_of
from monitor.web.site_cache import Site
from monitor.web.view import Outlook

Start = Callable[[Site], datetime]


def since(view: Outlook, asked: Filters) -> Start:
    """Several conditions have all held since the latest of them began."""
    starts = list(_starts(view, asked))
    if not starts:
        return _of_its_gravest_problem(view)
    return lambda site: max(start(site) for start in starts)


def _starts(view: Outlook, asked: Filters) -> Iterator[Start]:
    seen = view.cached.seen()
    if asked.missing:
        yield _while_assessed(view, seen.of(asked.missing) == 0)
    for wanted, among in asked.marks():
        yield _with_marks(view, wanted, among)
    if asked.regression:
        yield _regressed(view, asked.regression)
    if asked.state:
        yield _in_its_state
    if asked.standing:
        yield _standing(view, Standing[asked.standing.upper()])
    if asked.doubt:
        latest = _greatest(seen, seen.version, seen.version > 0)
        yield _while_assessed(view, seen.version == latest[seen.site])


def _of_its_gravest_problem(view: Outlook) -> Start:
    with_a_concern, has_one = _with_marks(view, "any", CONCERNS), marks_of("any", CONCERNS)

    def start(site: Site) -> datetime:
        is_for_a_concern = site.state == "ok" and has_one(site.present or 0)
        return site.regressed_at or (with_a_concern if is_for_a_concern else _in_its_state)(site)

    return start


def _in_its_state(site: Site) -> datetime:
    began: datetime = site.state_since or site.added_at
    return began


def _regressed(view: Outlook, key: str) -> Start:
    if key == "any":
        return lambda site: site.regressed_at
    oldest = select(t.changes.c.site_id, func.min(t.changes.c.at)).filter_by(status="open", key=key)
    with view.store.reading() as connection:
        began = dict(connection.execute(oldest.group_by(t.changes.c.site_id)).all())
    return lambda site: began.get(site.id, site.regressed_at)  # it may have closed this instant


def _with_marks(view: Outlook, wanted: str, among: Mapping[str, object]) -> Start:
    seen = view.cached.seen()
    found = np.any([seen.of(key) > 0 for key in ([wanted] if wanted in among else among)], axis=0)
    return _while_assessed(view, ~found if wanted == "none" else found)


def _standing(view: Outlook, standing: Standing) -> Start:
    seen = view.cached.seen()
    if standing == Standing.NOT_OBSERVED:
        return lambda site: site.added_at
    if standing != Standing.UNREAD:
        return _by_site(view, _run_began(seen, seen.standing == standing, seen.site >= 0))
    last_read = _greatest(seen, seen.last_read, seen.standing != Standing.UNREAD)
    return _by_site(view, last_read, timedelta(seen.rules.unread_after_days))


def _while_assessed(view: Outlook, holds: Mask) -> Start:
    """A time in which the policy could not be read does not end a run."""
    seen = view.cached.seen()
    return _by_site(view, _run_began(seen, holds, seen.standing == Standing.ASSESSED))


def _run_began(seen: Observations, holds: Mask, counted: Mask) -> Integers:
    """For each site, the start of the spans since the last one of which `holds` is false."""
    broken = _greatest(seen, seen.starts, counted & ~holds)
    return -_greatest(seen, -seen.starts, counted & (seen.starts > broken[seen.site]))


def _greatest(seen: Observations, values: Integers, spans: Mask) -> Integers:
    """For each site, among these spans. With none it is -NEVER."""
    greatest = np.full(len(seen.sites), -NEVER)
    np.maximum.at(greatest, seen.site[spans], values[spans])
    return greatest


def _by_site(view: Outlook, seconds: Integers, later: timedelta = timedelta()) -> Start:
    by_id = dict(zip(view.cached.sites, seconds.tolist(), strict=True))

    def start(site: Site) -> datetime:
        is_known = abs(began := by_id[site.id]) < NEVER
        return datetime.fromtimestamp(began, UTC) + later if is_known else _in_its_state(site)

    return start
