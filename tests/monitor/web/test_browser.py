"""The dashboard in Chromium."""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from crawler.browser import find_browser
from monitor.research.audits.sampling import draw_audit
from monitor.settings.web import WebOptions
from monitor.web.accounts import Accounts
from monitor.web.server import serving
from tests.support.dashboard import PAGES
from tests.support.observed import NO_BREACH, SELLS
from tests.support.policies import SECTIONS

# Only a table by period, or the heat map, may have to be scrolled along.
OFF_THE_SCREEN = """[...document.querySelectorAll("a, button, td, input, select")]
    .filter(part => part.checkVisibility() && !part.closest(".periods, .heat, .skip"))
    .filter(part => (box => box.left < 0 || box.right > 360)(part.getBoundingClientRect()))
    .map(part => part.outerHTML.slice(0, 80))"""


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
            assert page.evaluate(OFF_THE_SCREEN) == [], path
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
        for _ in range(3):  # past what the model got wrong, and its quote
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
        assert saved.value.path().read_bytes().startswith(b"\xef\xbb\xbf")


def sign_in(page):
    page.get_by_label("User name").fill("admin1")
    page.get_by_label("Password").fill("a long password")
    page.get_by_role("button", name="Sign in").click()


def test_slips_with_forms_and_sessions(browser, store, site):
    store.settings.web = WebOptions(language="en")
    Accounts(store).add("admin1", "admin", "a long password")
    draw_audit(store, "Spring", per_sector=4)
    with serving(store, 0) as address, browser.new_context() as desk:
        page = desk.new_page()
        page.goto(f"{address}/reports/audits/1/label")
        sign_in(page)

        # A slow double click, whose second half meets the next finding's page. Time stands still.
        button = page.locator("main form[method=post] button").first
        button.hover()
        animations = desk.new_cdp_session(page)
        animations.send("Animation.setPlaybackRate", {"playbackRate": 0})
        with page.expect_navigation():
            page.mouse.down(), page.mouse.up()
        expect(button).to_have_css("pointer-events", "none")
        animations.send("Animation.setPlaybackRate", {"playbackRate": 1})
        expect(button).to_have_css("pointer-events", "auto")

        page.goto(f"{address}/sites/{site.id}/versions/1/findings/breach")
        page.get_by_label("Note").fill("It is about another firm")
        store.clock.wait(13 * 3600)
        page.get_by_role("button", name="Not found").click()
        expect(page.get_by_role("status")).to_contain_text("Your session has ended")
        sign_in(page)
        page.get_by_role("button", name="Send it now").dblclick()
        expect(page.locator("#breach")).to_contain_text("Reviewed")
        page.goto(f"{address}/review/log")
        expect(page.get_by_text("It is about another firm")).to_have_count(1)

        page.get_by_role("link", name="admin1").click()
        page.get_by_role("button", name="Sign out").click()
        page.wait_for_url("**/login")
        for _ in range(2):
            page.go_back()
            expect(page.get_by_role("heading", level=1)).to_have_text("Sign in")


def test_the_checker_keeps_its_text_when_the_language_changes(browser, watched):
    pasted = "\n".join(["سياسة الخصوصية", *SECTIONS["collection"], f"Google {SELLS}"])
    with serving(watched.store, 0) as address, browser.new_context() as desk:
        page = desk.new_page()
        page.goto(f"{address}/check")
        page.locator("textarea").fill(pasted)
        page.get_by_role("button", name="English").click()
        expect(page.get_by_label("Paste the policy")).to_have_value(pasted)
        page.get_by_role("button", name="Check", exact=True).click()
        quote = page.locator("#free_disclosure blockquote")
        expect(quote).to_have_css("direction", "rtl")
        page.get_by_role("button", name="العربية").click()
        expect(page.locator("html")).to_have_attribute("lang", "ar")
        expect(quote).to_contain_text(SELLS)
        expect(page.locator("textarea")).to_have_value(pasted)


def test_a_list_is_previewed_and_imported_and_a_copy_is_withdrawn(browser, store, site):
    site.backfill(NO_BREACH, store.clock.now().replace(year=2023))
    rows = f"url,name\n{site.url},اسم جديد\n{site.url}/clinic,عيادة\n".encode()
    with serving(store, 0) as address, browser.new_context(base_url=address) as context:
        page = context.new_page()
        page.goto("/admin?lang=en")
        page.set_input_files(
            "[type=file]", {"name": "a.csv", "mimeType": "text/csv", "buffer": rows}
        )
        page.get_by_role("button", name="See what would change").click()
        expect(page.locator("#edits")).to_contain_text("اسم جديد")
        assert site.status["name"] == "متجر الندى"
        page.get_by_role("button", name="Import", exact=True).click()
        expect(page.get_by_role("status")).to_contain_text("Added: 1. Updated: 1.")
        page.goto(f"/sites/{site.id}/manage")
        page.get_by_role("link", name="See or withdraw imports").click()
        page.locator("td summary").click()
        page.get_by_role("button", name="Withdraw this import").click()
        expect(page.get_by_role("status")).to_contain_text("Checks withdrawn: 1.")
    assert (site.status["name"], len(site.versions)) == ("اسم جديد", 1)
