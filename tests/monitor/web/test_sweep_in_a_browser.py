"""A regulator's sweep in Chromium, on sites that are really crawled."""

import io
from datetime import timedelta
from zipfile import ZipFile

import pypdfium2
from playwright.sync_api import expect
from warcio.archiveiterator import ArchiveIterator

from crawler.crawl import kept_warm
from monitor.pipeline.passes import run_pass
from monitor.regulator.cases.views import case_view
from monitor.settings.web import WebOptions
from monitor.web.server import serving
from tests.monitor.web.test_browser import browser  # noqa: F401
from tests.support.policies import ENGLISH, policy_html
from tests.support.watching import WatchedSite
from tests.support.web import home_page


def test_from_the_worklist_to_letters_and_how_the_sweep_went(browser, store, web):  # noqa: F811
    store.settings.web = WebOptions(language="en")
    store.settings.crawl = store.settings.crawl.model_copy(update={"browser": "auto"})
    bare, english = (
        web.site({"/": home_page("")}),
        web.site({"/": home_page(), "/privacy": ENGLISH}),
    )
    WatchedSite(store, bare.url, name="مستشفى الأمل", sector="health")
    WatchedSite(store, english.url, name="Hope Clinic", sector="health")
    WatchedSite(store, web.site({"/": home_page("")}).url, name="Shop", sector="ecommerce")
    with kept_warm(), serving(store, 0) as address, browser.new_context() as desk:
        run_pass(store)
        page = desk.new_page()
        page.goto(f"{address}/worklist?sector=health")
        page.get_by_role("link", name="Open cases for all of these").click()
        page.get_by_label("Deadline").fill("2024-02-01")
        page.get_by_label("Reference").fill("2024/9")
        page.get_by_role("button", name="Open the cases").dblclick()
        expect(page.get_by_role("heading", level=1)).to_contain_text("Sweep 1")
        expect(page.locator("#list tbody tr")).to_have_count(2)

        listed = desk.request.get(f"{address}/api/worklist?sort=name").json()["sites"]
        assert [site["cases"] for site in listed] == [
            [{"id": 2, "status": "open"}],
            [],
            [{"id": 1, "status": "open"}],
        ]

        page.get_by_label("Language").select_option("en")
        with page.expect_download(timeout=120_000) as saved:
            page.get_by_role("button", name="ZIP of PDF letters").click()
        _check_the_bundle(ZipFile(saved.value.path()), bare)

        page.goto(f"{address}/worklist?q=مستشفي الامل")
        page.get_by_role("link", name="مستشفى الأمل").click()
        page.get_by_role("link", name="Case 1: Open").click()
        stale = desk.new_page()
        stale.goto(f"{address}/worklist")
        stale.get_by_role("link", name="Case 2: Open").click()
        page.goto(stale.url)
        page.get_by_text("Close without a recheck").click()
        page.get_by_role("button", name="Close the case").click()
        expect(page.get_by_role("status")).to_be_visible()
        stale.get_by_label("Deadline").fill("2024-03-01")
        stale.get_by_role("button", name="Save").click()
        expect(stale.get_by_role("alert")).to_contain_text("has changed since")
        assert case_view(store, 2)["status"] == "closed"

        bare.pages |= {"/": home_page(), "/privacy": policy_html()}
        store.clock.time += timedelta(days=30)
        run_pass(store)
        page.goto(f"{address}/cases/sweeps/1")
        health = page.locator("#progress tbody tr").first.locator("th, td")
        expect(health).to_have_text(["Health", "2", "1", "0", "0", "0", "1", "30.0"])


def _check_the_bundle(bundle, bare):
    letter, pack = (name for name in bundle.namelist() if name.startswith("1-"))
    said = pypdfium2.PdfDocument(bundle.read(letter))[0].get_textpage().get_text_bounded()
    assert "2024/9/1" in said
    assert "We found no privacy policy" in said
    evidence = ZipFile(io.BytesIO(bundle.read(pack)))
    records = ArchiveIterator(io.BytesIO(evidence.read("snapshots.warc.gz")))
    assert [record.content_stream().read().decode() for record in records] == [bare.pages["/"]]
    assert evidence.read("home-page.jpg").startswith(b"\xff\xd8")
    assert (
        f"{bare.url}privacy-policy,usual_path,not_found,HTTP 404"
        in evidence.read("tried.csv").decode()
    )
