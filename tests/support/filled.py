"""A small store with a row in every table.

`python -m tests.support.filled` saves one as the current format's sample, in tests/db/formats.
Run it once for each new format, and never change an earlier format's sample.
"""

import json
import sqlite3
import zlib
from contextlib import closing
from datetime import timedelta
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import insert, select

from crawler.sightings import Form, SeenPage, Sighting
from db import tables as t
from db.engine import sqlite_file
from db.migrate import formats
from monitor.alerts.outbox import send_alerts
from monitor.history.texts import Texts
from monitor.laws.library import add_law
from monitor.pipeline.rebuild import rebuild
from monitor.pipeline.reviewing import Decision, review_finding
from monitor.regulator.cases.actions import Details
from monitor.regulator.cases.opening import open_case
from monitor.research.audits.labelling import add_labels
from monitor.research.audits.sampling import draw_audit
from monitor.web.app_state import AppState
from tests.support.laws import parsed
from tests.support.policies import policy_html
from tests.support.stores import START, open_store
from tests.support.watching import DOWN, WatchedSite

SAMPLES = Path(__file__).parents[1] / "db" / "formats"
SHOP, BANK = "https://shop.example.sa", "https://bank.example.sa"
_LAW = "Article 1\nEvery ferry shall be registered.\nArticle 2\nEvery ferry shall carry a bell."


def fill(store):
    """The shop has two versions and an open regression. The bank has one version, and is down."""
    whole, cut = policy_html(), policy_html("rights")
    shop = WatchedSite(store, SHOP, name="متجر الندى").see(whole, whole, cut, cut, cut)
    bank = WatchedSite(store, BANK, sector="finance").see(policy_html("breach"), DOWN)
    review_finding(store, shop.id, 1, "retention", Decision("reviewer", False, "ملاحظة"))
    open_case(store, SHOP, Details(deadline=START.date() + timedelta(days=400)), "reviewer")
    draw_audit(store, "first", per_sector=2, seed=1)
    add_labels(store, "first", "reviewer", {1: True})
    add_law(store, "ferries", parsed(_LAW), None)
    with store.writing() as connection:
        for email, digest in (("now@example.org", False), ("weekly@example.org", True)):
            row = {"email": email, "sectors": [], "language": "ar", "digest": digest}
            connection.execute(insert(t.recipients), row)
        searched = {"site_id": shop.id, "starts": START - timedelta(days=90), "ends": START}
        connection.execute(insert(t.wayback_searches), searched)
        _fill_rare_tables(connection, shop)
        _fill_inspections(connection, shop)
        rebuild(Texts(store, connection), bank.id)
        connection.execute(insert(t.sweeps), {"name": "حملة", "opened_at": START})
        connection.execute(insert(t.sweep_cases), {"case_id": 1, "sweep_id": 1})
        home = {"url": SHOP, "headers": {}, "sha256": sha256(b"").hexdigest()}
        search = {"site_id": shop.id, "at": START, "trail": [], "compressed": zlib.compress(b"")}
        connection.execute(insert(t.fruitless_searches), search | home)
    send_alerts(store)
    dashboard = AppState(store)
    dashboard.prepare(dashboard.site_cache.now())
    dashboard.accounts.add("reviewer", "reviewer", "a sample of no worth")
    dashboard.accounts.new_token("reviewer", "api")


def _fill_rare_tables(connection, shop):
    documents = select(t.versions.c.document).filter_by(site_id=shop.id).order_by("number")
    step = dict(zip(("old", "new"), connection.scalars(documents), strict=True))
    opinion = {"site_id": shop.id, "at": START, "language_model": "a model", "remarks": []}
    connection.execute(insert(t.opinions), step | opinion)
    failed = connection.scalar(select(t.checks.c.id).filter_by(state="unreachable"))
    connection.execute(insert(t.outage_checks), {"check_id": failed})
    connection.execute(insert(t.backups), {"at": START, "file": "marsad-scheduled.zip"})
    connection.execute(insert(t.imports), {"author": "reviewer", "origin": "warc", "source": ""})
    check = {"site_id": shop.id, "at": START, "state": "no_policy", "reason": "none_found"}
    taken = {"import_id": 1, "withdrawn_at": START, "withdrawn_by": "reviewer", "note": ""}
    connection.execute(insert(t.withdrawn_checks), check | taken | {"detail": ""})


def _fill_inspections(connection, shop):
    own, key = {"site_id": shop.id}, {"site_id": shop.id, "key": "insecure_form"}
    form = Form("http://shop.example.sa/send", {"phone": "الجوال"}, over_tls=False)
    seen = Sighting((SeenPage(SHOP, True, (form,), "policy", ()),)).to_json()
    visit = {"at": START, "url": SHOP, "reason": "", "detail": "", "seen": seen}
    connection.execute(insert(t.inspections), own | visit)
    connection.execute(insert(t.screenshots), {"inspection_id": 1, "picture": b"JPEG"})
    connection.execute(
        insert(t.inspected_sites), own | {"first_at": START, "latest": 1, "rules": ""}
    )
    stood = {"first_seen": START, "last_seen": START, "status": "open", "reviewed": True}
    connection.execute(
        insert(t.observations), key | stood | {"first_inspection": 1, "evidence": []}
    )
    review = {"at": START, "reviewer": "reviewer", "holds": True, "subjects": [], "note": ""}
    connection.execute(insert(t.observation_reviews), key | review)


def contents(store):
    """Every row of every table, in an order that no database decides."""
    with store.reading() as connection:
        return {
            table.name: sorted(
                json.dumps(tuple(row), default=repr) for row in connection.execute(select(table))
            )
            for table in t.metadata.sorted_tables
        }


def load_sample(sample, folder):
    with closing(sqlite3.connect(folder / "marsad.db")) as database:
        database.executescript(sample.read_text("utf-8"))


def save_sample():
    with TemporaryDirectory() as folder, open_store(Path(folder)) as store:
        fill(store)
        with closing(sqlite3.connect(sqlite_file(store.engine))) as database:
            dump = "\n".join(database.iterdump())
    (SAMPLES / f"{formats()[-1]}.sql").write_text(f"{dump}\n", "utf-8")


if __name__ == "__main__":
    save_sample()
