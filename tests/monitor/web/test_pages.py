"""What holds for every page, and what the pages about sites show."""

import csv
import io
import re
from urllib.parse import urlsplit

import lxml.etree
import pytest

from classifier.catalogue import FINDINGS, gravity
from documents.arabic import has_arabic
from monitor.web.shapes.routes import SHAPES
from tests.support.dashboard import PAGES, Dashboard
from tests.support.observed import HOSTILE, MARKUP, VAGUE
from tests.support.policies import SECTIONS, policy_html
from tests.support.stores import open_store
from tests.support.watching import WatchedSite

ATOM = {"a": "http://www.w3.org/2005/Atom"}

HOSTILE_NAME = HOSTILE.rstrip("\a")  # the list keeps no control character


def rows_of(response):
    assert response.content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


@pytest.mark.parametrize("path", PAGES)
def test_a_page_is_arabic_by_default_has_english_and_keeps_text_as_text(watched, path):
    arabic, english = watched.page(path), watched.page(path, lang="en")
    assert (arabic.get("lang"), arabic.get("dir")) == ("ar", "rtl")
    assert (english.get("lang"), english.get("dir")) == ("en", "ltr")
    frame = "//h2|//nav|//th[@scope='col']|//button[not(@lang)]|//label/span[not(@dir)]"
    assert not [
        part.text_content() for part in english.xpath(frame) if has_arabic(part.text_content())
    ]
    for page in (arabic, english):
        assert page.xpath("//script/@src") == ["/static/marsad.js"]
        assert len(page.xpath("//script")) == len(page.xpath("//h1")) == 1
        assert not page.xpath("//*[@onerror]")
        assert not any(urlsplit(url).netloc for url in page.xpath("//@src|//link/@href"))
        assert not page.xpath(
            "//*[self::input[@type!='hidden'] or self::select][not(ancestor::label)]"
        )
    assert not re.search("lawful|violat|complian", english.text_content(), re.I)


def test_every_link_and_table_download_answers(watched):
    links = {link for path in PAGES for link in watched.page(path).xpath("//main//a/@href")}
    own = sorted(link.partition("#")[0] for link in links if link.startswith("/"))
    slow = re.compile(r"(svg|png)=|^/reports|^/api/trends/analyses")
    one_of_each = {re.sub(r"\d+|(?<!csv)=[^&]*|findings/\w+", "", link): link for link in own}
    assert len(one_of_each) > 50
    for link in one_of_each.values():
        assert slow.search(link) or watched.get(link).status_code == 200, link


def test_every_route_in_the_description_answers(watched):
    paths = watched.api("/openapi.json")["paths"]
    assert {"/api/overview", "/api/sites/{site_id}/diff", "/api/check"} <= paths.keys()
    for path in (path for path, methods in paths.items() if "get" in methods and "{" not in path):
        response = watched.get(path)
        needs_a_parameter = any(p["required"] for p in paths[path]["get"].get("parameters", []))
        has_too_little_data = "/analyses/" in path and response.status_code == 400
        assert has_too_little_data or response.status_code == (422 if needs_a_parameter else 200)
        assert paths[path]["get"]["description"]


@pytest.mark.parametrize("route", sorted(SHAPES.keys() - {"/api/check"}))
def test_an_answer_has_the_shape_that_is_described(watched, route):
    key = "breach" if "findings" in route else "finance"
    for site_id in range(1, 9) if "{site_id}" in route and "{key}" not in route else [4]:
        answer = watched.get(route.format(site_id=site_id, version=1, key=key))
        SHAPES[route].model_validate_json(answer.content)
    described = watched.app.openapi()["paths"][route]["get"]["responses"]["200"]
    assert SHAPES[route].__name__ in str(described)


@pytest.mark.parametrize("path", [path for path in PAGES if not re.search(r"sites/\d", path)])
def test_a_page_works_with_nothing_stored(empty, path):
    assert empty.get(path).status_code == 200


@pytest.fixture(scope="module")
def empty(tmp_path_factory):
    with open_store(tmp_path_factory.mktemp("empty")) as store:
        yield Dashboard(store)


def test_language_and_calendar_are_remembered(watched):
    assert "22 Rabi' al-Awwal 1446 AH" in watched.words("/", lang="en", calendar="hijri")
    assert "1446 AH" in watched.words("/worklist")
    assert "25 سبتمبر 2024" in watched.words("/", lang="ar", calendar="gregorian")


def test_the_overview_counts_each_standing_apart(watched):
    overview = watched.api("/overview")
    counts = ("sites", "assessed", "not_arabic", "no_policy", "unread", "not_observed")
    assert [overview["latest"][0][name] for name in counts] == [8, 4, 1, 1, 1, 1]
    assert overview["states"]["unreachable"] == 1
    assert [edit[0]["name"] for edit in overview["regressions"]] == [HOSTILE_NAME, "مصرف الأمل"]
    assert [edit[0]["name"] for edit in overview["improvements"]] == ["عيادة النور"]
    row = watched.page("/").xpath("//table[@class='heat']//tr[th/a[contains(@href, '=breach')]]")[0]
    assert "50%" in row.findall("td")[0].text_content()


def test_a_site_shows_findings_with_quotes_articles_and_its_regression(watched):
    path = f"/sites/{watched.sites.bank.id}"
    page = watched.page(path, lang="en")
    assert FINDINGS.keys() < {row.get("id") for row in page.find_class("finding")}
    protection, breach = (
        page.get_element_by_id(key).text_content() for key in ("protection", "breach")
    )
    assert all(said in protection for said in ("✓", SECTIONS["protection"][1], "PDPL Article"))
    assert all(said in breach for said in ("✗", "Not found in the policy"))
    assert SECTIONS["breach"][1] in page.find_class("change")[0].text_content()
    assert "30 days" in page.get_element_by_id("facts").text_content()
    assert watched.api(path)["version"]["score"] < watched.api(path, version=1)["version"]["score"]


def test_a_site_shows_vague_clauses_sensitive_kinds_and_placeholders(watched):
    page = watched.page(f"/sites/{watched.sites.hostile.id}", version=1, lang="en")
    clauses = page.get_element_by_id("data-clauses").find_class("clause")
    (clause,) = [each for each in clauses if VAGUE in each.text_content()]
    assert "Vague" in clause.text_content()
    assert "مثل" in "".join(mark.text for mark in clause.iter("mark"))
    assert "Health" in clause.find_class("sensitive")[0].text_content()
    assert "[اسم المتجر]" in page.find_class("notice")[0].text_content()
    assert MARKUP in page.text_content()


def test_the_policy_on_a_date_is_the_one_then_in_force(watched):
    path = f"/sites/{watched.sites.bank.id}/policy"
    on = [
        watched.api(path, on=day)["version"] for day in ("2023-07-31", "2024-03-27", "2024-03-28")
    ]
    assert [version and version["version"] for version in on] == [None, 1, 2]
    marked = [mark.text for mark in watched.page(path, on="2024-03-27").iter("mark")]
    assert SECTIONS["breach"][1] in marked
    stale = watched.api(f"/sites/{watched.sites.down.id}/policy", on="2024-09-01")
    assert (stale["version"]["version"], stale["standing"]) == (1, "unread")


def test_any_two_versions_compare_in_either_order(watched):
    path = f"/sites/{watched.sites.bank.id}/diff"
    assert SECTIONS["breach"][1] in "".join(watched.page(path).xpath("//del/text()"))
    assert SECTIONS["breach"][1] in "".join(watched.page(path, old=2, new=1).xpath("//ins/text()"))
    assert ("breach", "regression") in [(c["key"], c["kind"]) for c in watched.api(path)["changes"]]


def test_history_runs_checks_together(watched):
    checks = watched.api(f"/sites/{watched.sites.down.id}/history")["checks"]
    assert [(run["state"], run["checks"]) for run in checks] == [("ok", 2), ("unreachable", 6)]


def test_a_snapshot_is_saved_and_never_shown(watched):
    response = watched.get(f"/api/sites/{watched.sites.bank.id}/versions/1/snapshot")
    assert response.text.startswith("<!doctype html>")
    assert response.headers["content-type"] == "application/octet-stream"
    assert re.fullmatch(r"attachment; .*\.txt", response.headers["content-disposition"])
    assert response.headers["content-security-policy"].startswith("sandbox")


def test_a_name_is_no_formula_in_a_download(watched):
    names = [row["الاسم"] for row in rows_of(watched.get("/sites?csv=sites"))]
    assert {f"'{HOSTILE_NAME}", "مصرف الأمل"} <= set(names)


def test_the_feed_is_well_formed_and_can_be_narrowed(watched):
    def entries(query=""):
        return lxml.etree.fromstring(watched.get(f"/changes.atom{query}").content).findall(
            "a:entry", ATOM
        )

    hostile, bank, clinic = entries()
    assert "<script>" in hostile.findtext("a:title", namespaces=ATOM)
    assert MARKUP in "".join(hostile.itertext())
    assert bank.findtext("a:updated", namespaces=ATOM) == "2024-03-28T09:00:00+00:00"
    assert watched.get(bank.find("a:link", ATOM).get("href")).status_code == 200
    (only,) = entries("?sector=health&lang=en")
    assert only.findtext("a:id", namespaces=ATOM) == clinic.findtext("a:id", namespaces=ATOM)


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/sites/999", 404),
        ("/sites/99999999999999999999", 404),
        ("/sites/1?version=9", 404),
        ("/sites/1/diff?old=9", 404),
        ("/sites/5/versions/1/findings/consent", 404),
        ("/sites/1/policy?on=0001-01-01", 422),
        ("/sectors/mars", 404),
        ("/worklist?missing=nothing", 422),
        ("/worklist?sector=mars", 400),
        ("/worklist?missing=&days=&sector=", 200),
        ("/sites?page=99999999999999999999", 200),
        ("/changes?page=99999999999999999999", 200),
        ("/trends?from=2024-13", 400),
        ("/trends?from=2024-05&to=2024-01", 400),
        ("/trends?from=2190-01", 200),
        ("/trends/compare?to=2100-01-01", 400),
        ("/?csv=secrets", 422),
    ],
)
def test_bad_addresses_are_explained(watched, path, status):
    assert watched.page(path, status).xpath("//h1")
    if not path.startswith("/?"):
        assert watched.get(f"/api{path}").status_code == status


def test_one_edit_is_listed_gravest_first_with_its_losses_before_its_gains(any_store):
    cut = policy_html("rights", "breach", "retention")
    WatchedSite(any_store).see(policy_html("protection"), cut, cut)
    dashboard = Dashboard(any_store)
    for path in ("/changes", "/review"):
        listed = [(not each["status"], each["key"]) for each in dashboard.api(path)["changes"]]
        assert listed == sorted(listed, key=lambda each: (each[0], gravity(each[1])))
        assert listed != sorted(listed)
