"""The same work as the commands do, from the dashboard."""

import io
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook

from monitor.web.accounts import Accounts
from tests.support.archives import Past, Wayback, warc
from tests.support.dashboard import Dashboard
from tests.support.outcomes import HOSTILE, day, docx_text, two_quarters
from tests.support.policies import policy_html
from tests.support.watching import WatchedSite
from tests.support.web import home_page

PAGES = ("/reports", "/reports/exports", "/reports/backfill", "/reports/audits", "/cases")


@pytest.fixture
def sites(store):
    return two_quarters(store)


@pytest.fixture
def dashboard(store):
    return Dashboard(store)


def test_each_page_opens_on_an_empty_store(dashboard):
    for path in PAGES:
        assert dashboard.words(path, lang="ar") != dashboard.words(path, lang="en")
        assert dashboard.api(path)
    for path in ("/cases/1", "/reports/audits/1", "/reports/audits/1/label"):
        dashboard.page(path, 404)


def test_importing_the_past(store, dashboard, web):
    site, page = WatchedSite(store), "/reports/backfill"
    upload = {"file": ("p.html", policy_html())}
    dashboard.submit(f"{page}/file", files=upload, site=site.url, at="2021-05-01")
    crawl = warc(Past("2022-05-01", f"{site.url}/privacy", policy_html("breach")))
    assert "مبتور" in dashboard.submit(f"{page}/warc", 400, {"file": ("c.gz", crawl[:-99])}).text
    dashboard.submit(f"{page}/warc", files={"file": ("c.gz", crawl)})
    copies = [Past("2023-05-01", f"{site.url}/", home_page())]
    copies.append(Past("2023-05-01", f"{site.url}/privacy", policy_html()))
    store.settings.backfill.wayback_url = Wayback(web, copies).server.origin
    dashboard.submit(f"{page}/wayback", first="2021-01", last="", sector="", site="")
    dashboard.app.state.wayback_search.wait(60)
    assert [version["origin"] for version in site.versions] == ["file", "warc", "wayback"]
    assert "New checks: 1" in dashboard.words(page, lang="en")
    rows = [row for row in dashboard.api(page)["coverage"] if row["sector"] == "all"]
    assert [(row["policy"], row["not_archived"]) for row in rows] == [(1, 0)] * 3 + [(0, 1)]


def test_exports_reports_and_evidence_of_today_and_of_a_freeze(dashboard, sites):
    assert "2024-q1" in dashboard.submit("/reports/freezes", name="2024-q1").text
    sites["down"].backfill(policy_html(), day("2024-03-05"))
    for freeze, assessed, versions in [("", 4, 7), ("2024-q1", 3, 6)]:
        report = dashboard.get(f"/reports/file?format=docx&language=en&freeze={freeze}")
        assert f"All sectors | 6 | {assessed} |" in docx_text(report.content)
        book = dashboard.get(f"/reports/exports/file?format=xlsx&table=versions&freeze={freeze}")
        assert load_workbook(io.BytesIO(book.content))["versions"].max_row == versions + 1
    for path, name in [
        ("/api/reports/exports/file?table=sites", "dictionary.csv"),
        (f"/reports/evidence?site={sites['bank'].url}", "SHA256SUMS"),
    ]:
        assert name in ZipFile(io.BytesIO(dashboard.get(path).content)).namelist()
    for _ in range(3):  # a refusal frees its place
        assert dashboard.get("/reports/exports/file?freeze=../x").status_code == 400


def test_labelling_is_blind_until_it_is_finished(dashboard, sites):
    dashboard.submit("/reports/audits", name="Spring", per_sector=1)
    audit = "/reports/audits/1"
    for left in (3, 2, 1):
        asked = dashboard.api(f"{audit}/label")
        assert set(asked["item"]) == {"id", "document", "key", "name", "label", "place"}
        assert bool(dashboard.api(audit)["sectors"]) == (left == 3)
        assert dashboard.page(f"{audit}/label").xpath("//main//script") == []
        dashboard.submit(f"{audit}/label", item=asked["item"]["id"], present="true")
    book = load_workbook(io.BytesIO(dashboard.get(f"{audit}/sheet").content))
    book.active["B2"] = "no"
    book.save(filled := io.BytesIO())
    dashboard.submit(f"{audit}/sheet", files={"file": ("s.xlsx", filled.getvalue())}, reviewer="b")
    assert dashboard.api(audit)["pairs"][0]["agreement"] == 0
    assert "b, local" in dashboard.words(audit, lang="en")


def test_a_case_from_opening_to_closing(dashboard, sites):
    url = sites["bank"].url
    ticked = dashboard.page("/cases/new", subject=url).xpath("//input[@checked]/@value")
    assert {"breach", "storage"} <= set(ticked)
    dashboard.submit("/cases", 400, subject=url, deadline="2024-05-01")
    dashboard.submit("/cases", subject=url, deadline="2024-05-01", gap=ticked, owner="A")
    dashboard.submit("/cases/1/notes", text=HOSTILE)
    dashboard.submit("/cases/1", deadline="2024-06-01", owner="A", reference="R-2")
    assert "R-2" in docx_text(dashboard.get("/cases/1/letter").content)
    dashboard.submit("/cases/1/close")
    for path in ("/cases", "/cases/1"):
        assert dashboard.page(path).xpath("//main//script") == []
        assert HOSTILE in dashboard.words(path)
    assert [case["status"] for case in dashboard.api("/cases")["cases"]] == ["closed"]


def test_a_viewer_sees_no_case_and_changes_nothing(store, dashboard):
    Accounts(store).add("viewer", "viewer", "a long password")
    dashboard.submit("/login", name="viewer", password="a long password")
    statuses = [dashboard.get(f"/api{path}").status_code for path in PAGES]
    assert statuses == [200, 200, 200, 403, 403]
    for path in ("/reports/freezes", "/reports/backfill/wayback", "/reports/audits", "/cases"):
        dashboard.submit(path, 403, name="a")
