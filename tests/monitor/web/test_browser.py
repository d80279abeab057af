"""The dashboard in Chromium."""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from crawler.browser import find_browser
from monitor.settings.web import WebOptions
from monitor.web.accounts import Accounts
from monitor.web.server import serving
from tests.support.dashboard import PAGES
from tests.support.observed import NO_BREACH


@pytest.fixture(scope="module")
def browser():
    if not find_browser():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Chromium")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_browser())


def test_pages_fit_a_phone_and_load_nothing_foreign_or_broken(browser, watched):
    faults = []
    with (
        serving(watched.store, 0) as address,
        browser.new_context(viewport={"width": 360, "height": 740}) as phone,
    ):
        page = phone.new_page()
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on(
            "request",
            lambda sent: sent.url.startswith((address, "data:")) or faults.append(sent.url),
        )
        for path in PAGES:
            page.goto(address + path)
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
        page.emulate_media(media="print")
        expect(page.get_by_role("navigation")).to_have_count(0)
    assert faults == []


def test_a_refused_form_keeps_what_was_typed(browser, store):
    store.settings.web = WebOptions(upload_limit_mb=1, language="en")
    large = {"name": "large.pdf", "mimeType": "application/pdf", "buffer": bytes(8_000_000)}
    with serving(store, 0) as address, browser.new_context() as desk:
        page = desk.new_page()
        page.goto(f"{address}/admin")
        page.get_by_label("Address", exact=True).fill("not an address")
        page.get_by_role("button", name="Add", exact=True).click()
        expect(page.get_by_role("alert")).to_contain_text("is not a web address")
        page.get_by_role("link", name="Go back").click()
        expect(page.get_by_label("Address", exact=True)).to_have_value("not an address")

        chooser = page.get_by_label("An Excel or CSV file")
        chooser.set_input_files(large)
        assert "larger than 1 MB" in chooser.evaluate("input => input.validationMessage")
        chooser.evaluate("input => input.form.submit()")  # as without scripts
        expect(page.get_by_role("heading", level=1)).to_contain_text("limit of 1 MB")


def test_a_reviewer_works_by_keyboard(browser, store, site):
    Accounts(store).add("reviewer1", "reviewer", "a long password")
    site.see(NO_BREACH, NO_BREACH)
    with serving(store, 0) as address, browser.new_context() as desk:
        page = desk.new_page()
        page.goto(f"{address}/review")
        expect(page.get_by_label("اسم المستخدم")).to_be_focused()
        page.keyboard.type("reviewer1")
        page.keyboard.press("Tab")
        page.keyboard.type("a long password\n")
        page.get_by_role("link", name="English").press("Enter")
        page.get_by_text("Review this regression").press("Enter")
        page.keyboard.press("Tab")
        page.keyboard.type("Moved to another page")
        for key in ("Tab", "Tab", "Enter"):
            page.keyboard.press(key)
        expect(page.get_by_role("status")).to_have_text("Recorded.")
        assert site.status["regressions"] == []

        page.get_by_role("link", name="Tools").press("Enter")
        file = {"name": "p.html", "mimeType": "text/html", "buffer": NO_BREACH.encode()}
        page.get_by_label("Or choose a PDF").set_input_files(file)
        page.get_by_role("button", name="Check").press("Enter")
        expect(page.locator("#breach")).to_contain_text("Not found in the policy")
        with page.expect_download() as saved:
            page.get_by_role("link", name="CSV").first.press("Enter")
        assert saved.value.path().read_bytes().startswith(b"\xef\xbb\xbfkey,")
