"""What years of work add to a store from `benchmarks.large_store`, written in bulk.

Every site has a year of monthly inspections and some imported copies. A fifth have a second Arabic
document and a quarter an English edition. Half have a review, and half are in one sweep.
"""

import random
from datetime import datetime, timedelta

from sqlalchemy import Connection, func, insert, select, update

from benchmarks.large_store import ORIGINALS, copy_rows, own_documents
from crawler.jobs import Sibling
from crawler.sightings import Form, SeenPage, Sighting, Stored
from db import tables as t
from monitor.alerts.emails import trial_email
from monitor.alerts.writing import post
from monitor.history.storing import hold_sites
from monitor.history.texts import Texts
from monitor.inspections.storing import write_observations
from monitor.laws.library import add_law
from monitor.pipeline.siblings import add_side
from monitor.regulator.cases.actions import Details
from monitor.regulator.cases.sweeps import Aim, open_sweep, plan_sweep
from monitor.research.audits.labelling import add_labels
from monitor.research.audits.sampling import draw_audit
from monitor.store import Store
from tests.support.laws import NORTH, SOUTH, parsed

_TRACKERS = ("https://www.google-analytics.com/analytics.js", "https://ad.doubleclick.net/pixel")


def add_work(store: Store) -> None:
    now, chance = store.clock.now(), random.Random(2)
    with store.writing() as connection:
        sites = range(1, connection.scalars(select(func.max(t.sites.c.id))).one() + 1)
        _inspect(store, connection, sites, chance)
        _add_documents(connection, sites)
        _review(connection, sites[::2], now)
        _mark_imported(connection, now)
        _sweep_in_bulk(connection, sites[len(sites) // 2 :], now)
        for number in sites[::4]:
            post(store, connection, f"{number}@example.org", trial_email("ar"), "recipients")
    open_sweep(store, Aim(sites[:6]), "small", Details(deadline=now.date()), "reviewer")
    items = draw_audit(store, "first", per_sector=100, seed=1)
    for reviewer in ("first", "second"):
        add_labels(store, "first", reviewer, {n + 1: chance.random() < 0.6 for n in range(items)})
    add_law(store, "north", parsed(NORTH), None)
    add_law(store, "south", parsed(SOUTH), None)


def add_version(store: Store, site_id: int) -> None:
    """The rows that a check leaves when it finds a new wording, which is the costliest to show."""
    now, own = store.clock.now(), {"site_id": site_id}
    seconds, newest = int(now.timestamp()), t.versions.c.number.desc()
    with store.writing(flush=False) as connection:
        hold_sites(connection, [site_id])
        old = connection.execute(select(t.versions).filter_by(**own).order_by(newest)).first()
        (text,) = own_documents(connection, old, [int(now.timestamp() * 1e6)], random.Random())
        named = {name: text[f"own_{name}"] for name in ("snapshot", "document", "wording")}
        times, number = {"first_seen": now, "last_seen": now}, old.number + 1
        check = {"at": now, "origin": "live", "state": "ok", "reason": "", "detail": ""}
        span = {"lenses": 15, "starts": seconds, "last_read": seconds, "standing": 0}
        connection.execute(insert(t.checks), own | check | {"snapshot": named["snapshot"]})
        connection.execute(insert(t.versions), old._asdict() | named | times | {"number": number})
        connection.execute(update(t.spans).filter_by(**own, ends=None), {"ends": seconds})
        connection.execute(insert(t.spans), own | span | {"version": number})
        summary = {"versions": number, "checked_at": now}
        connection.execute(update(t.summaries).filter_by(**own), summary)


def _inspect(store: Store, connection: Connection, sites: range, chance: random.Random) -> None:
    """The copies' observations point at their original's inspections."""
    times = [store.clock.now() - timedelta(days=30 * n + 1) for n in reversed(range(12))]
    for original in sites[:ORIGINALS]:
        url, tracked_from = f"https://site{original}.example", chance.choice([*times, times[0]])
        visit = {"site_id": original, "url": url, "reason": "", "detail": ""}
        seen = (_sighting(url, original, tracked=at >= tracked_from).to_json() for at in times)
        rows = [visit | {"at": at, "seen": one} for at, one in zip(times, seen, strict=True)]
        connection.execute(insert(t.inspections), rows)
        write_observations(Texts(store, connection), original)
        if copies := [{"copy": copy} for copy in sites[original + ORIGINALS - 1 :: ORIGINALS]]:
            for table in (t.inspections, t.observations, t.inspected_sites):
                copy_rows(connection, table, original, copies)
    connection.execute(insert(t.screenshots), {"inspection_id": 1, "picture": bytes(80_000)})


def _sighting(url: str, number: int, tracked: bool) -> Sighting:
    form = Form(f"{url}/send", {"phone": "الجوال", "national_id": "الهوية"}, number % 9 != 0)
    requests = _TRACKERS[: tracked * (number % 3)]
    pages = (
        SeenPage(url, True, (), "policy", requests),
        SeenPage(f"{url}/contact", True, (form,), "policy" if number % 4 else "none", requests),
    )
    return Sighting(pages, f"{url}/privacy", cookies=(Stored("_ga", url),), rendered=True)


def _add_documents(connection: Connection, sites: range) -> None:
    for kind, edition, owners in (("app", "", sites[::5]), ("general", "en", sites[::4])):
        for owner in owners:
            sibling = Sibling(f"https://site{owner}.example/{edition or kind}", kind, edition)
            side = add_side(connection, owner, sibling)
            for table in (t.checks, t.versions, t.summaries, *([] if edition else [t.changes])):
                copy_rows(connection, table, sites[(owner // 3) % ORIGINALS], [{"copy": side}])
    english = select(t.sites.c.id).filter_by(edition="en")
    unassessed = dict.fromkeys(("present", "model_present", "needs_review")) | {"language": "en"}
    connection.execute(update(t.versions).where(t.versions.c.site_id.in_(english)), unassessed)
    unharmed = {"regressions": "", "regressed_at": None, "to_review": 0}
    connection.execute(update(t.summaries).where(t.summaries.c.site_id.in_(english)), unharmed)


def _review(connection: Connection, sites: range, now: datetime) -> None:
    firsts = select(*t.versions.c["site_id", "document"]).filter_by(number=1)
    said = {"at": now, "reviewer": "reviewer", "subject": "finding", "key": "breach", "note": ""}
    decided = said | {"holds": False, "model_holds": False, "evidence": []}
    rows = [row._asdict() | decided for row in connection.execute(firsts) if row.site_id in sites]
    connection.execute(insert(t.reviews), rows)


def _mark_imported(connection: Connection, now: datetime) -> None:
    """One check in thirteen, of those that are over a year old."""
    connection.execute(insert(t.imports), {"author": "admin", "origin": "wayback", "source": ""})
    some = t.checks.c.at < now - timedelta(weeks=52), t.checks.c.id % 13 == 0
    connection.execute(update(t.checks).where(*some), {"origin": "wayback", "import_id": 1})


def _sweep_in_bulk(connection: Connection, sites: range, now: datetime) -> None:
    """Without the quotes, which take long to find."""
    connection.execute(insert(t.sweeps), {"name": "large", "opened_at": now})
    terms = {"owner": "", "reference": "", "opened_at": now, "status": "open"}
    terms["deadline"], unquoted = now + timedelta(days=90), {"old_quotes": [], "new_quotes": []}
    for number, (name, gaps) in enumerate(plan_sweep(connection, Aim(sites)).cases, 1):
        connection.execute(insert(t.cases), terms | {"organisation": name})
        connection.execute(insert(t.sweep_cases), {"case_id": number, "sweep_id": 1})
        seen = (({"site_id": site.site.id, "seen_at": site.read_at}, keys) for site, keys in gaps)
        rows = [own | {"key": key} for own, keys in seen for key in keys]
        connection.execute(insert(t.case_gaps).values(case_id=number, **unquoted), rows)
