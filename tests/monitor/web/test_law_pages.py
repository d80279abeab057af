import csv
import io
from dataclasses import replace

import pytest

from classifier.laws.law import Article, Law
from monitor.laws import side_by_side
from monitor.laws.library import add_law
from tests.support.dashboard import Dashboard
from tests.support.laws import NORTH, NORTH_IN_ARABIC, SOUTH, parsed, pdpl_lookalike
from tests.support.policies import policy_html
from tests.support.watching import WatchedSite

ODD_NAME = "South/<i>&?"


@pytest.fixture
def dashboard(store, monkeypatch):
    monkeypatch.setattr("classifier.extras.find_spec", lambda _: None)
    side_by_side._compared.cache_clear()
    add_law(store, "North", parsed(NORTH), None)
    add_law(store, ODD_NAME, parsed(SOUTH), None)
    return Dashboard(store)


@pytest.mark.parametrize("language", ["ar", "en"])
def test_two_laws_side_by_side(dashboard, language):
    page = dashboard.page("/laws/compare", a="North", b=ODD_NAME, lang=language)
    assert "security incident" in page.get_element_by_id("article-4").text_content()
    assert [a.text_content() for a in page.get_element_by_id("unmatched").iter("a")] == ["6", "4"]
    assert any(f"North 2 → {ODD_NAME} 5" in title for title in page.xpath("//svg//title/text()"))
    assert not page.xpath("//i | //*[@id='changes']")
    for link in page.get_element_by_id("article-4").xpath(".//a/@href"):
        assert dashboard.get(link).status_code == 200


def test_the_comparison_as_csv(dashboard):
    text = dashboard.get(
        "/api/laws/compare", params={"a": "North", "b": ODD_NAME, "csv": "matches"}
    ).text
    best = {r["article"]: r for r in csv.DictReader(io.StringIO(text[1:])) if r["rank"] == "1"}
    assert (best["2"]["match"], best["2"]["source.label"]) == ("5", "2(2)")


def test_the_heat_map_as_a_picture(dashboard, store):
    add_law(store, "Long", Law(tuple(Article(str(n), f"Rule {n}.") for n in range(1, 60))), None)
    for other in (ODD_NAME, "Long"):
        [link] = dashboard.page("/laws/compare", a="North", b=other).xpath("//a[.='PNG']/@href")
        assert dashboard.get(link).content.startswith(b"\x89PNG")


def test_a_missing_extra_is_explained_in_arabic(dashboard, store):
    add_law(store, "Brazil", parsed("Art. 1º Esta lei protege os dados de cada cidadão."), None)
    assert "بالمصطلحات وحدها" in dashboard.words("/laws/compare", a="North", b=ODD_NAME)
    assert "تلزم الإضافة encoders" in dashboard.words("/laws/article", law="North", number="1")


def test_two_editions_show_a_word_diff(dashboard, store):
    *kept, transfers, _ = parsed(NORTH.replace("three days", "two days")).articles
    later = (*kept, replace(transfers, number="7"), Article("6", "Repealed."), Article("8", "New."))
    add_law(store, "Amended", Law(later), None)
    changes = dashboard.page("/laws/compare", a="North", b="Amended").get_element_by_id("changes")
    assert [changes.findtext(f".//{tag}").strip() for tag in ("del", "ins")] == ["three", "two"]
    rows = dashboard.api("/laws/compare", a="North", b="Amended")["amendments"]
    assert [row["change"] for row in rows[2:]] == [
        "unchanged",
        "amended",
        "renumbered",
        "repealed",
        "added",
    ]


def test_a_citation_opens_its_paragraph_and_the_nearest_articles(dashboard, store):
    assert "not stored" in dashboard.words("/laws/cited/L20", lang="en")
    add_law(store, "PDPL", pdpl_lookalike(), "pdpl")
    add_law(store, "Arabic", parsed(NORTH_IN_ARABIC), None)
    (cited,) = dashboard.page("/laws/cited/L13(2)").xpath("//*[@class='law-text cited']")
    assert cited.text_content() == "2- <b>its name</b>."
    nearest = {
        other["law"]: other
        for other in dashboard.api("/laws/article", law="PDPL", number=20)["nearest"]
    }
    assert nearest["North"]["matches"][0]["title"] == "Breaches"
    assert (nearest["Arabic"]["problem"], nearest["Arabic"]["has_counterpart"]) == (None, True)


def test_adding_and_removing_a_law(dashboard):
    added = dashboard.submit("/laws/add", files={"file": ("نظام.txt", NORTH_IN_ARABIC.encode())})
    assert "سحب موافقته" in added.text
    refused = dashboard.submit("/laws/add?lang=en", 400, {"file": ("a.txt", b"Hello.")})
    assert "No articles" in refused.text
    dashboard.submit("/laws/remove", name="North")
    assert {law["name"] for law in dashboard.api("/laws")["laws"]} == {ODD_NAME, "نظام"}
    dashboard.page("/laws/text", 404, law="North")
    dashboard.page("/laws/article", 404, law=ODD_NAME, number="99")


def test_findings_link_to_the_pdpl_once_it_is_stored(dashboard, store):
    site = WatchedSite(store).see(policy_html())
    links = "//a[starts-with(@href, '/laws/cited/')]/@href"
    assert dashboard.page(f"/sites/{site.id}").xpath(links) == []
    add_law(store, "PDPL", pdpl_lookalike(), "pdpl")
    assert "/laws/cited/L20" in dashboard.page(f"/sites/{site.id}").xpath(links)
    assert "any data breach" in dashboard.words("/laws/cited/L20")
