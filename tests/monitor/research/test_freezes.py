import json
import re
import shutil
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import pytest
from sqlalchemy import func, select, text
from sqlalchemy.exc import OperationalError

from classifier.catalogue import DEFAULT_WEIGHTS
from classifier.findings import Finding
from db import migrate
from db import tables as t
from documents.errors import InputError
from monitor.pipeline.editions import reassess
from monitor.pipeline.reviewing import Decision, review_finding
from monitor.regulator.reports.figures import Request, report_figures
from monitor.research import freezes
from monitor.research.exports.dataset import export
from monitor.research.freezes import list_freezes, make_freeze, open_freeze
from monitor.runtime.files import sha256_of
from monitor.sites.registry import change_site
from monitor.trends.adoption import Scope, trends
from tests.support.dashboard import Dashboard
from tests.support.filled import SAMPLES, load_sample
from tests.support.outcomes import day, two_quarters
from tests.support.policies import policy_html
from tests.support.watching import WatchedSite


def everything(store, folder):
    export(store, folder, "csv")
    files = {file.name: file.read_bytes() for file in folder.iterdir()}
    files["about.csv"] = re.sub(rb"freeze.*", b"", files["about.csv"])
    figures = {
        name: each
        for name, each in report_figures(store, Request()).items()
        if "freeze" not in name and name != "citation"
    }
    return trends(store, "month", None, None, Scope()), figures, files


def finds_nothing(model):
    def assess(document):
        found = model.assess(document)
        nothing = dict.fromkeys(found.findings, Finding(False, 1, False))
        return replace(found, model_id="other", findings=nothing)

    return SimpleNamespace(id="other", assess=assess, compare=model.compare)


def test_a_freeze_gives_the_same_numbers_whatever_happens_later(any_store, tmp_path):
    store, sites = any_store, two_quarters(any_store)
    review_finding(store, sites["shop"].id, 2, "sharing", Decision("a", False))
    before = everything(store, tmp_path / "before")
    make_freeze(store, "2024-q1")

    sites["clinic"].backfill(policy_html(), day("2023-11-01"))
    WatchedSite(store, "https://new.example.sa").see(policy_html())
    review_finding(store, sites["shop"].id, 2, "sharing", Decision("a", None))
    with store.writing() as connection:
        change_site(connection, sites["bank"].id, sector="news", name="Renamed")
    store.model = finds_nothing(store.model)
    reassess(store)
    store.settings.weights = store.settings.weights | {"breach": 9}
    store.settings.sectors = {"news": store.settings.sectors["news"]}
    store.settings.history.unread_after_days = 1
    store.clock.time += timedelta(days=400)

    assert everything(store, tmp_path / "live")[0] != before[0]
    with open_freeze(store.settings, "2024-q1") as frozen:
        assert everything(frozen, tmp_path / "after") == before


def test_a_freeze_of_an_older_format_is_upgraded_in_a_copy(store, tmp_path, monkeypatch):
    two_quarters(store)
    before, made = everything(store, tmp_path / "before"), make_freeze(store, "old")
    newer = shutil.copytree(migrate.MIGRATIONS, tmp_path / "migrations")
    (newer / "versions/9999_later.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9999', '{made.format}'\n"
        "def upgrade(): op.execute('ALTER TABLE sites ADD COLUMN later TEXT')\n"
    )
    monkeypatch.setattr(freezes, "formats", lambda: migrate.formats(newer))
    monkeypatch.setattr("monitor.store.migrate", lambda engine: migrate.migrate(engine, newer))
    for _ in range(2):
        with open_freeze(store.settings, "old") as frozen, frozen.reading() as connection:
            connection.execute(text("SELECT later FROM sites"))
            assert everything(frozen, tmp_path / "after") == before


def test_a_freeze_holds_no_pages_and_cannot_be_changed_or_replaced(store):
    site = WatchedSite(store).see(policy_html())
    make_freeze(store, "الربع-1")
    with pytest.raises(InputError, match="never changes"):
        make_freeze(store, "الربع-1")
    with open_freeze(store.settings, "الربع-1") as frozen:
        with frozen.reading() as connection:
            assert connection.scalar(select(func.count()).select_from(t.blobs)) == 0
        with pytest.raises(OperationalError, match="readonly"):
            review_finding(frozen, site.id, 1, "sharing", Decision("a", False))
    assert [(each.name, each.versions) for each in list_freezes(store.settings)] == [("الربع-1", 1)]


def test_a_freeze_that_was_altered_is_refused(store, tmp_path):
    WatchedSite(store).see(policy_html())
    make_freeze(store, "a")
    with (tmp_path / "freezes/a/store.db").open("ab") as file:
        file.write(b"x")
    with pytest.raises(InputError, match="altered"), open_freeze(store.settings, "a"):
        pass


def test_the_hash_covers_the_settings_and_a_damaged_freeze_harms_no_other(store, tmp_path):
    WatchedSite(store).see(policy_html("breach"))
    first = make_freeze(store, "a")
    store.settings.weights = store.settings.weights | {"breach": 9}
    second = make_freeze(store, "b")
    store.settings.history.unread_after_days = 400
    third = make_freeze(store, "c")
    assert len({first.sha256, second.sha256, third.sha256}) == 3
    with open_freeze(store.settings, "c") as frozen:
        assert frozen.settings.history.unread_after_days == 400

    edited = tmp_path / "freezes/a/freeze.json"
    edited.write_text(edited.read_text().replace('"breach": 2.0', '"breach": 3.0'))
    (tmp_path / "freezes/b/freeze.json").write_text("[")
    dashboard = Dashboard(store)
    assert dashboard.api("/reports")["freezes"] == ["c"]
    assert list(dashboard.api("/reports/exports")["damaged"]) == ["a", "b"]
    assert "is damaged" in dashboard.words("/reports/exports", lang="en")
    assert "altered" in dashboard.get("/api/trends?freeze=a").json()["detail"]


def test_a_running_dashboard_shows_any_freeze_and_marks_what_it_makes_of_it(store, tmp_path):
    site = WatchedSite(store).see(policy_html())
    sha256 = make_freeze(store, "الأول").sha256
    site.see(policy_html("breach"))
    dashboard = Dashboard(store)

    def breach(**query):
        return dashboard.api("/trends", **query)["points"][-1]["adoption"]["breach"]

    assert (breach(), breach(freeze="الأول")) == (0, 1)
    assert dashboard.get("/api/sites?freeze=other").status_code == 400
    assert sha256 in dashboard.words("/", freeze="الأول")
    for path in ("/sites", "/trends?csv=points", "/trends?svg=trend", "/trends?from=x", "/changes"):
        assert sha256 in dashboard.get(path).text, path
    assert breach() == 0  # the API remembers nothing
    assert sha256 not in dashboard.words("/", freeze="-") + dashboard.words("/sites")
    with (tmp_path / "freezes/الأول/store.db").open("ab") as file:
        file.write(b"x")
    assert dashboard.get("/api/sites?freeze=الأول").status_code == 400


def test_a_freeze_of_the_first_format_keeps_its_figures_and_claims_no_concerns(store, tmp_path):
    (folder := tmp_path / "freezes/old").mkdir(parents=True)
    load_sample(SAMPLES / "0001.sql", folder)
    sha256 = sha256_of((folder / "marsad.db").rename(folder / "store.db"))
    record = {"name": "old", "at": "2024-03-01T00:00:00Z", "marsad": "0.1.0", "format": "0001"}
    record |= {"model_id": "x", "sites": 2, "versions": 3, "sha256": sha256}
    record |= {
        "weights": DEFAULT_WEIGHTS,
        "sectors": store.settings.model_dump(mode="json")["sectors"],
    }
    (folder / "freeze.json").write_text(json.dumps(record))
    store.settings.history.unread_after_days = 1
    with open_freeze(store.settings, "old") as frozen:
        assert sha256 in frozen.freeze.citation
        assert frozen.settings.history.known_between_copies is False
        point = trends(frozen, "month", None, None, Scope("all"))[-1]
    assert (point["assessed"], point["adoption"]["rights"]) == (2, 0.5)
    assert {point["any_concern"], *point["markers"].values(), *point["concerns"].values()} == {None}


@pytest.mark.parametrize("name", ["", "..", "../a", "a/b", ".a", "a b", "a" * 65])
def test_a_name_cannot_lead_out_of_the_folder(store, name):
    with pytest.raises(InputError, match="a freeze's name"):
        make_freeze(store, name)


def test_an_empty_store_leaves_no_freeze_behind(store, tmp_path):
    with pytest.raises(InputError, match="nothing to freeze"):
        make_freeze(store, "a")
    assert list((tmp_path / "freezes").iterdir()) == []
