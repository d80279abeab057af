"""A store of the first format has no comparisons, markers or concerns."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from itertools import product

import pytest
from sqlalchemy import func, select

from db import tables as t
from monitor.operations.verify import verify
from monitor.pipeline.reviewing import Decision, review_finding
from monitor.research.freeze_record import DATABASE, RECORD
from monitor.research.freezes import open_freeze
from monitor.runtime.files import sha256_of
from tests.support.commands import Marsad
from tests.support.dashboard import Dashboard
from tests.support.filled import SAMPLES, SHOP, load_sample
from tests.support.policies import SECTIONS, policy_html
from tests.support.stores import open_store
from tests.support.watching import WatchedSite

PAGES = ["", "/policy", "/history", "/diff", "/versions/1/findings/breach"]


@pytest.fixture
def old_store(tmp_path):
    load_sample(SAMPLES / "0001.sql", tmp_path)
    with closing(sqlite3.connect(tmp_path / "marsad.db")) as database:
        database.executescript("DELETE FROM tokens; DELETE FROM users")  # so nobody need sign in
    (folder := tmp_path / "freezes" / "old").mkdir(parents=True)
    file = shutil.copyfile(tmp_path / "marsad.db", folder / DATABASE)
    with open_store(tmp_path) as store:
        store.clock.time += timedelta(days=60)
        record = {"name": "old", "at": str(store.clock.time), "marsad": "0.1", "format": "0001"}
        record |= {"model_id": "old", "sites": 2, "versions": 3, "sha256": sha256_of(file)}
        record |= store.settings.model_dump(include={"weights", "sectors"})
        (folder / RECORD).write_text(json.dumps(record), "utf-8")
        yield store


def events(store):
    with store.reading() as connection:
        return connection.scalar(select(func.count()).select_from(t.events))


def test_it_and_its_freezes_are_read_without_running_the_model(old_store):
    with open_freeze(old_store.settings, "old") as frozen:
        for store in (old_store, frozen):
            dashboard = Dashboard(store)
            assert all(dashboard.words(f"/sites/1{page}") for page in PAGES)
            assert "rights" in [
                change["key"] for change in dashboard.api("/sites/1/diff")["changes"]
            ]
            dashboard.page("/sites/1/versions/1/findings/rights_waived", 404)
            (main,) = dashboard.api("/sites/1/documents")["documents"]
            assert (main["kind"], main["versions"], main["main"]) == ("general", 2, True)
            assert "model" not in vars(store)
    assert verify(old_store).damage == []


def test_the_new_model_raises_no_alert_and_keeps_the_reviews(old_store):
    before, shop = events(old_store), WatchedSite(old_store, SHOP)
    quote = SECTIONS["protection"][1]
    review_finding(old_store, shop.id, 2, "cites_pdpl", Decision("reviewer", True), [quote])
    shop.see(*[policy_html("rights")] * 5)
    assert (events(old_store), len(shop.versions)) == (before, 2)
    assert "rights" in shop.status["regressions"]
    assert Dashboard(old_store).api("/sites/1/versions/1/findings/retention")["finding"]["reviewed"]


def test_concerns_that_were_never_assessed_are_not_shown_as_none(old_store, tmp_path):
    dashboard = Dashboard(old_store)
    pages = "/ /sites /sectors /trends /sites/1 /sites/1/policy /sites/1/history /sites/1/diff"
    for path, freeze in product(pages.split(), ("-", "old")):
        words = dashboard.words(path, lang="en", freeze=freeze)
        assert "Not assessed" in words, (path, freeze)
        assert not any(none in words for none in ("None found", "No such clause")), path
    for query in ("concern=any", "concern=none", "marker=cites_pdpl", "missing=cites_pdpl"):
        assert "not assessed" in dashboard.get(f"/api/sites?{query}").json()["detail"]
    marsad = Marsad(tmp_path, database_url=old_store.settings.database_url)
    for site in (dashboard.api("/sites/1")["site"], marsad.json("status")[0]):
        assert (site["concerns"], site["concern_count"], site["markers"]) == (None, None, None)
    assert "not assessed" in marsad.run("status").stdout
