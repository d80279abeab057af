from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import select

from db import tables as t
from documents.errors import InputError
from documents.snapshot import Part
from monitor.backfill.dating import UnlikelyDate
from monitor.backfill.files import import_file
from monitor.backfill.withdrawing import list_imports, withdraw_import
from monitor.operations.verify import verify
from tests.support.dashboard import Dashboard
from tests.support.filled import SAMPLES, load_sample
from tests.support.policies import policy_html
from tests.support.stores import START, open_store
from tests.support.watching import WatchedSite


def history(store):
    tables = (t.checks, t.versions, t.changes, t.spans, t.summaries)
    with store.reading() as connection:
        return [sorted(map(repr, connection.execute(select(table)))) for table in tables]


def bring(site, page, at, **options):
    return import_file(site.store, site.id, Part("p.html", page.encode()), at, **options)


def test_a_withdrawn_import_leaves_the_history_as_it_was(any_store):
    watched = WatchedSite(any_store).see(*[policy_html("rights")] * 2)
    unchecked = WatchedSite(any_store, "https://new.example.sa")
    bring(watched, policy_html("rights"), START - timedelta(days=400))
    before, day = history(any_store), START - timedelta(days=30)
    wrong = [bring(site, policy_html(), day).number for site in (watched, unchecked)]
    assert "rights" in watched.status["regressions"]
    assert [withdraw_import(any_store, number, "admin", "wrong site") for number in wrong] == [1, 1]
    assert (history(any_store), verify(any_store).damage) == (before, [])
    with any_store.reading() as connection:
        listed = list_imports(connection, watched.id)
    assert [(each["withdrawn_by"], each["note"]) for each in listed] == [
        *(("admin", "wrong site"), (None, None))
    ]
    with pytest.raises(InputError, match="nothing to withdraw"):
        withdraw_import(any_store, wrong[0], "admin")
    assert bring(watched, policy_html(), day).added


@pytest.mark.parametrize(
    ("year", "why"), [(1993, "Hijri 1414.*over 15 years"), (2013, "mentions 2023-09-14")]
)
def test_an_unlikely_date_is_questioned_first(store, year, why):
    site, at = WatchedSite(store), datetime(year, 9, 20, tzinfo=UTC)
    page = policy_html(extra="آخر تحديث لهذه السياسة في 14 سبتمبر 2023.")
    with pytest.raises(UnlikelyDate, match=why):
        bring(site, page, at)
    assert site.versions == []
    assert bring(site, page, at, date_is_right=True).added


def test_the_oldest_date_breaks_no_page_and_is_withdrawn_on_the_dashboard(store):
    site, dashboard = WatchedSite(store).see(policy_html("rights")), Dashboard(store)
    store.clock.time += timedelta(days=1000)
    copy = {"day": "1990-01-01", "text": policy_html()}
    assert "مستبعد" in dashboard.submit("/sites/1/copy", 400, **copy).text
    dashboard.submit("/sites/1/copy", **copy, date_is_right="true")
    pages = "/ /trends /trends/drift /trends/compare /sectors /sectors/other /changes /reports"
    for path in [*pages.split(), "/reports/backfill", "/sites/1/history?calendar=hijri"]:
        dashboard.page(path)
    (form,) = dashboard.page("/reports/imports?site=1").xpath("//td//form")
    assert "سُحب" in dashboard.submit(form.action, **dict(form.form_values())).text
    assert len(site.versions) == 1


def test_imports_of_the_first_format_get_numbers(tmp_path):
    origins = ["file", "file", "warc", "warc"]
    rows = "".join(
        "INSERT INTO checks (site_id, at, origin, state, reason, detail) VALUES "
        f"(1, '202{n}-01-01 00:00:00.000000', '{origin}', 'no_policy', 'none_found', '');"
        for n, origin in enumerate(origins)
    )
    (sample := tmp_path / "old.sql").write_text((SAMPLES / "0001.sql").read_text() + rows)
    load_sample(sample, tmp_path)
    with open_store(tmp_path) as store, store.reading() as connection:
        listed = [(each["origin"], each["checks"]) for each in list_imports(connection)]
    assert listed == [("warc", 2), ("file", 1), ("file", 1)]
