"""The analyses on a real store, from the dashboard and the command."""

import gc
import json
from itertools import product

import pytest
from sqlalchemy import select

from db import tables as t
from monitor.research.analyses.analyse import ANALYSES
from monitor.research.audits.labelling import add_labels
from monitor.research.audits.sampling import draw_audit
from monitor.research.freezes import make_freeze
from tests.support.commands import Marsad
from tests.support.dashboard import Dashboard
from tests.support.outcomes import day, two_quarters
from tests.support.policies import policy_html
from tests.support.stores import open_store
from tests.support.watching import NO_POLICY, WatchedSite

DAYS = ("2023-05-01", "2023-08-01", "2023-10-01", "2023-11-01", "2024-01-05")
DATES = {"from": "2023-09-01", "to": "2024-01-10"}


@pytest.fixture(scope="module")
def studied(tmp_path_factory):
    """Sixteen sites on one template. Twelve gain `breach` as the law comes into force."""
    with open_store(tmp_path_factory.mktemp("studied")) as store:
        for n in range(16):
            site = WatchedSite(
                store, f"https://s{n}.example.sa", name=f"<b>{n}", sector=("news", "health")[n % 2]
            )
            for at in DAYS:
                site.backfill(policy_html(*["breach"] * (n >= 12 or at < "2023-09")), day(at))
        sparse = WatchedSite(store, "https://sparse.example.sa", sector="news")
        for at in ("2022-01-01", DAYS[-1]):
            sparse.backfill(policy_html("breach"), day(at))
        draw_audit(store, "a", 20, 1, ["breach"])
        with store.reading() as connection:
            items = connection.execute(select(t.audit_items)).all()
        add_labels(store, "a", "first", {i.id: i.model_present and i.site_id > 2 for i in items})
        dashboard = Dashboard(store)
        dashboard.store, dashboard.freeze = store, make_freeze(store, "then")
        yield dashboard


def ask(studied, name, **query):
    return studied.api(f"/trends/analyses/{name}", **{"ties": "none", "key": "breach"} | query)


def test_the_change_is_of_sites_really_read_at_both_dates(studied):
    found = ask(studied, "change", **DATES)
    (row,) = found["rows"]
    assert [row[name] for name in ("sites", "before", "after", "up", "down")] == [16, 0, 75, 12, 0]
    assert row["p"] < 0.001
    assert found["notes"][0].endswith(": 1.")


def test_sites_on_one_template_are_one_cluster_and_give_no_interval(studied):
    (row,) = ask(studied, "change", ties="both", **DATES)["rows"]
    assert (row["change"], row["clusters"], row["interval"]) == (75, 1, None)


def test_the_interruption_finds_the_jump_and_no_bend(studied):
    level, slope, *by_sector = ask(studied, "interruption")["rows"]
    assert (level["change"], slope["change"]) == pytest.approx((75, 0), abs=1e-6)
    assert level["interval"][0] > 40
    assert {row["sector"] for row in by_sector} == {"news", "health"}
    refused = studied.get("/api/trends/analyses/interruption?at=2020-01-01")
    assert "too few sites" in refused.json()["detail"]


def test_adoption_lies_between_the_readings_and_not_at_the_first_sighting(studied):
    found = ask(studied, "adoption")
    assert found["counts"] == [{"sites": 17, "already": 0, "adopted": 12, "not_yet": 5}]
    quarter, half, three_quarters = (row["day"] for row in found["rows"])
    assert "2023-08-01" < quarter < half < "2023-10-01"
    assert three_quarters is None


def test_a_census_audit_gives_the_reviewers_share(studied):
    (row,) = ask(studied, "corrected")["rows"]
    assert (row["model_share"], row["share"]) == pytest.approx((1200 / 17, 1000 / 17))
    assert studied.get("/api/trends/analyses/corrected?key=score").status_code == 400


def test_being_seen_first_with_a_template_is_not_being_first(studied):
    first, *others = ask(studied, "templates")["members"]
    assert (first["site_id"], first["surely_first"], len(others)) == (17, False, 16)


def test_a_site_is_surely_first_if_the_others_were_later_seen_without_it(store):
    for name, pages in {
        "a": (policy_html(), policy_html()),
        "b": (NO_POLICY, policy_html()),
    }.items():
        site = WatchedSite(store, f"https://{name}.example.sa")
        for page, at in zip(pages, DAYS, strict=False):
            site.backfill(page, day(at))
    members = ask(Dashboard(store), "templates")["members"]
    assert [(row["site_id"], row["surely_first"]) for row in members] == [(1, True), (2, False)]


@pytest.mark.parametrize("name", ANALYSES)
def test_each_page_says_what_it_shows_and_has_its_plot(studied, name):
    for language in ("en", "ar"):
        page = studied.page(f"/trends/analyses/{name}", lang=language, ties="none", freeze="then")
        assert ANALYSES[name].shows.say(language) in page.text_content()
        assert not page.xpath("//td//b")
    plot = studied.get(page.find_class("drawn")[0].get("src"))
    assert (plot.headers["content-type"], studied.freeze.sha256 in plot.text) == (
        "image/svg+xml",
        True,
    )


def test_the_command_gives_what_the_dashboard_does(studied, tmp_path):
    settings = studied.store.settings
    marsad = Marsad(
        tmp_path, database_url=settings.database_url, data_folder=str(settings.data_folder)
    )
    options = ["--freeze", "then", "--ties", "none", "--key", "breach", "--plot", "a.png"]
    printed = marsad.run("analyse", "shares", *options, "--json").stdout
    assert json.loads(printed) == ask(studied, "shares", freeze="then")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert "--from" in marsad.run("analyse", "shares", "--from", "2024-01-01", status=2).stderr


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_a_thin_history_gets_an_answer_or_a_reason_and_never_a_crash(any_store, monkeypatch):
    monkeypatch.setattr(gc, "collect", lambda: 0)
    dashboard = Dashboard(any_store)

    def ask_all():
        for name, query in product(ANALYSES, ("", "sector=news", "at=2024-01-01&key=score")):
            answer = dashboard.get(f"/trends/analyses/{name}?{query}")
            assert (answer.status_code, "nan" in answer.text.lower().split()) == (200, False)
            assert "NaN" not in dashboard.get(f"/api/trends/analyses/{name}?{query}").text

    ask_all()
    WatchedSite(any_store, "https://bare.example.sa").backfill(NO_POLICY, day("2023-06-01"))
    ask_all()
    two_quarters(any_store)
    draw_audit(any_store, "a", 2, 1)
    add_labels(any_store, "a", "first", {1: True})
    ask_all()


def test_dates_before_the_first_reading_give_an_empty_plot(studied):
    for asked in ("change?svg=change&from=2020-01-01", "shares?svg=shares&at=2020-01-01"):
        assert "<svg" in studied.get(f"/trends/analyses/{asked}").text
