"""The dashboard as a person goes through it: by its own links and forms."""

import io
import re
from zipfile import ZipFile

import lxml.html
import pytest
from playwright.sync_api import sync_playwright

from crawler.browser import find_browser
from monitor.laws.library import add_law
from monitor.research.audits.sampling import draw_audit
from monitor.web.accounts import Accounts
from monitor.web.labels import FACT_VALUES
from monitor.web.server import serving
from tests.support.dashboard import Dashboard
from tests.support.laws import NORTH, parsed
from tests.support.observed import FULL, SELLS, VAGUE
from tests.support.outcomes import two_quarters
from tests.support.policies import policy_html
from tests.support.watching import WatchedSite

# Names of formats and services, and what this test's own data is called.
LATIN = "API Atom CSV DOCX English Excel HTML HTTP JSONL Markdown PDF PNG Parquet SHA SVG TXT WARC"
LATIN += " Wayback XLSX ZIP Google North Spring local"
LATIN += " present"  # the column of an audit's sheet that a reviewer has to find
NAMES = ("name", "organisation")
# Code, addresses and the data dictionary hold keys on purpose.
READ = """//body//text()[not(ancestor::*[self::code or @lang='en' or contains(@class, 'url')
    or @id='dictionary'])]
    | //@title | //@aria-label | //title/text()"""


@pytest.fixture
def dashboard(store):
    sites = two_quarters(store)
    draw_audit(store, "Spring", per_sector=1)
    add_law(store, "North", parsed(NORTH), None)
    dashboard = Dashboard(store)
    dashboard.site = sites["bank"].url
    dashboard.submit("/cases", subject=dashboard.site, deadline="2024-05-01", gap="breach")
    return dashboard


def test_every_link_and_form_leads_somewhere(dashboard):
    actions = set()
    for link, page in dashboard.walk():
        actions.update(page.xpath("//form[@method='post']/@action"))
        assert all(found.startswith(("/", "#", "http")) for found in page.xpath("//a/@href")), link
    assert {"/reports/audits/1/label", "/reports/audits/1/sheet", "/cases/1/notes"} <= actions
    for action in actions:  # without its token a form is refused, if it has a route at all
        assert dashboard.post(action).status_code == 403, action


def test_no_page_shows_a_raw_key_or_value_or_turns_an_arabic_quote_round(dashboard, store):
    abroad = "لا ننقل بياناتك إلى خارج المملكة إلا بموافقتك."
    policy = policy_html(sharing=("المشاركة", f"Google وغيرها: {SELLS}"), extra=f"{VAGUE} {abroad}")
    seller = WatchedSite(store, name="Google متجر").see(FULL, policy, policy)
    pages = dict(dashboard.walk(["/"]))
    for tab in ("", "/policy", "/history", "/diff", "/versions/2/findings/free_disclosure"):
        pages[f"/sites/{seller.id}{tab}"] = dashboard.page(f"/sites/{seller.id}{tab}")
    checked = dashboard.submit("/check", files={"file": ("سياسة", policy)})
    pages["checked"] = lxml.html.fromstring(checked.text)
    assert len(pages) > 40
    assert FACT_VALUES["advertisers"].say("ar") in pages["checked"].text_content()
    names = [site[name] or "" for site in dashboard.api("/sites")["sites"] for name in NAMES]
    typed_by_people = "|".join([r"\S+@\S+|\S*\.example\S*", *map(re.escape, filter(None, names))])
    raw, turned = {}, {}
    for link, page in pages.items():
        shown = re.sub(typed_by_people, "", " ".join(page.xpath(READ)))
        raw[link] = set(re.findall(r"[A-Za-z_]{2,}", shown)) - set(LATIN.split())
        raw[link] -= set(re.findall(r"\w+", NORTH)) if link.startswith("/laws/") else set()
        quotes = page.xpath("//*[self::blockquote or self::p or self::span][@dir='auto']")
        turned[link] = [q.text_content() for q in quotes if q.text_content().startswith("Google")]
    assert not (left := {link: found for link, found in raw.items() if found}), str(left)
    assert {link: found for link, found in turned.items() if found} == {}


@pytest.mark.skipif(not find_browser(), reason="needs Chromium")
def test_a_phone_keeps_a_name_on_one_line(dashboard, store):
    with serving(store, 0) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser())
        page = browser.new_page(viewport={"width": 360, "height": 740})
        page.goto(f"{address}/reports/audits")
        assert page.locator(".name bdi").evaluate("name => name.getClientRects().length") == 1


def test_a_link_keeps_its_language_through_signing_in(dashboard, store):
    Accounts(store).add("viewer1", "viewer", "a long password")
    assert dashboard.page("/worklist", lang="en").get("lang") == "en"


def test_an_arabic_evidence_pack_names_origins_in_arabic(dashboard):
    pack = dashboard.get("/reports/evidence", params={"site": dashboard.site})
    summary = lxml.html.fromstring(ZipFile(io.BytesIO(pack.content)).read("summary.html"))
    assert summary.xpath("//tbody/tr")[0][3].text_content() == "ملف مستورد"


@pytest.mark.parametrize(
    ("path", "fields", "body", "said"),
    [
        ("/cases/1/notes", {"text": " "}, None, "الملاحظة فارغة"),
        ("/reports/audits", {"name": "a", "per_sector": 0}, None, "غير صالحة"),
        ("/reports/audits/1/sheet", {"reviewer": "r"}, b"item,present\n1,maybe", "الصف 2"),
        ("/reports/audits/1/sheet", {"reviewer": "r"}, b"item,present\n99,yes", "البند 99"),
        ("/reports/backfill/warc", {}, b"Some other file\n\n", "ليس بصيغة WARC"),
        ("/reports/backfill/file", {"at": "2022-01-01"}, b"a b", "لم يُستورد my file"),
        ("/reports/backfill/file", {"at": "2022-01-01"}, b"%PDF-1.4", "my file: الملف تالف"),
        ("/laws/add", {}, b"Nothing here", "لم يُعثر في my file على مواد"),
        ("/laws/add", {}, b"%PDF-1.4", "الملف تالف"),
        ("/laws/add", {"name": "North"}, b"Article 1\nOne.\nArticle 2\nTwo.", "نظام آخر"),
    ],
)
def test_an_arabic_page_refuses_in_arabic(dashboard, path, fields, body, said):
    form = {"csrf": dashboard.page("/check").xpath("//*[@name='csrf']/@value")[0]}
    files = body and {"file": ("my file", body)}
    response = dashboard.post(path, data=form | fields | {"site": dashboard.site}, files=files)
    [alert] = lxml.html.fromstring(response.text).xpath("//*[@role='alert']/text()")
    assert said in alert
    assert not re.search("[a-z] [a-z]", alert.replace("my file", ""))
