"""For how long each site has been as a list's filters ask."""

from collections.abc import Callable, Container, Iterator, Mapping
from datetime import UTC, datetime, timedelta

import numpy as np
from sqlalchemy import select

from classifier.catalogue import CONCERNS
from db import tables as t
from monitor.history.side_documents import OWNER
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
    regressed = _first_regressed(view)

    def start(site: Site) -> datetime:
        is_for_a_concern = site.state == "ok" and has_one(site.present or 0)
        return regressed.get(site.id) or (with_a_concern if is_for_a_concern else _in_its_state)(
            site
        )

    return start


def _in_its_state(site: Site) -> datetime:
    began: datetime = site.state_since or site.added_at
    return began


def _regressed(view: Outlook, key: str) -> Start:
    began = _first_regressed(view)  # the fallback, as one may have closed this instant
    if key != "any":
        began |= _oldest_open(view, key, view.cached.sites.keys() | view.cached.sides.keys())
    return lambda site: began[site.id]


def _first_regressed(view: Outlook) -> dict[int, datetime]:
    regressed = view.cached.regressed.items()
    return {site_id: min(each.regressed_at for each in own) for site_id, own in regressed}


def _oldest_open(view: Outlook, key: str, documents: Container[int]) -> dict[int, datetime]:
    query = select(OWNER, t.changes.c.site_id, t.changes.c.at).join_from(t.changes, t.sites)
    query = query.where(t.changes.c.status == "open", t.changes.c.key == key)
    with view.store.reading() as connection:
        newest_first = connection.execute(query.order_by(t.changes.c.at.desc()))
        return {owner: at for owner, document, at in newest_first if document in documents}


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
