"""Concerns and markers, wherever a person or a script meets a score."""

import csv
import io
from datetime import timedelta
from types import SimpleNamespace

import lxml.html
import pytest
from sqlalchemy import update

from classifier.catalogue import CONCERNS, MARKERS
from classifier.remedies import REMEDIES
from classifier.verdicts.labels import STANCES
from db import tables as t
from monitor.research.exports.dataset import OPTIONAL
from monitor.web.labels import EXPORTS, FACT_VALUES
from monitor.web.shapes.routes import SHAPES
from tests.support.commands import Marsad
from tests.support.dashboard import Dashboard
from tests.support.observed import FULL, NO_BREACH, SELLING, SELLS, WITH_THE_LAW
from tests.support.policies import SECTIONS, policy_html
from tests.support.stores import open_store
from tests.support.watching import DOWN, WatchedSite

SOLD = CONCERNS["free_disclosure"].name
DAYS = timedelta(days=50)


def two_sites(store):
    """The seller drops its breach clause 100 days ago, and starts to sell 50 days ago."""
    seller = WatchedSite(store, "https://seller.example.sa", name="البائع", sector="ecommerce")
    seller.see(FULL, NO_BREACH, NO_BREACH, SELLING, SELLING, after=DAYS / 2)
    seller.see(SELLING, after=DAYS / 2)
    keeper = WatchedSite(store, "https://keeper.example.sa", name="الأمين", sector="finance")
    return seller, keeper.see(WITH_THE_LAW, after=timedelta())


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    with open_store(tmp_path_factory.mktemp("concerns")) as store:
        seller, keeper = two_sites(store)
        yield SimpleNamespace(dashboard=Dashboard(store), seller=seller.id, keeper=keeper.id)


def ids(dashboard, path="/sites", **query):
    return [site["id"] for site in dashboard.api(path, **query)["sites"]]


def test_a_concern_is_a_quote_and_an_article_above_the_findings(shown):
    page = shown.dashboard.page(f"/sites/{shown.seller}", lang="en")
    figures = [figure[0].text for figure in page.find_class("figure")]
    assert figures[:3] == ["Article 12 disclosures", "Concerns", "Weighted score"]
    first = page.find_class("finding")[0]
    assert all(words in first.text_content() for words in (SOLD, SELLS, "PDPL Article 15"))
    assert "None is a ruling" in page.get_element_by_id("concerns").text_content()
    policy = shown.dashboard.page(f"/sites/{shown.seller}/policy", lang="en")
    assert policy.xpath("//mark[@class='concern']/text()") == [SELLS]
    assert SOLD not in "".join(each.text_content() for each in policy.find_class("good"))


@pytest.mark.parametrize("path", ["/sites", "/worklist", "/sites/1/history", "/sites/1/diff"])
def test_a_sites_score_has_its_concerns_beside_it(shown, path):
    page = shown.dashboard.page(path, lang="en")
    assert any(SOLD in each.text_content() for each in page.find_class("concern"))


@pytest.mark.parametrize("path", ["/", "/sectors", "/sectors/ecommerce", "/trends"])
def test_a_mean_score_has_the_share_with_a_concern_beside_it(shown, path):
    assert "Policies with a concern" in shown.dashboard.words(path, lang="en")


def test_lists_filter_by_concern_and_marker(shown):
    dashboard, seller, keeper = shown.dashboard, [shown.seller], [shown.keeper]
    assert ids(dashboard, concern="any") == ids(dashboard, concern="free_disclosure") == seller
    assert ids(dashboard, concern="none") == ids(dashboard, marker="cites_pdpl") == keeper
    assert (ids(dashboard, concern="open_purpose"), ids(dashboard, missing="cites_pdpl")) == (
        [],
        seller,
    )
    assert ids(dashboard, sort="concerns") == seller + keeper
    rows = csv.DictReader(io.StringIO(dashboard.get("/api/sites?csv=sites&sort=concerns").text))
    assert [(row["concerns"], row["concern_count"]) for row in rows] == [
        ("free_disclosure", "1"),
        ("", "0"),
    ]


def test_the_overview_gives_the_markers_shares(shown):
    overview = shown.dashboard.api("/overview")
    assert [row["share"] for row in overview["markers"]] == [0.5, 0, 0]
    assert (overview["concerns"][0]["key"], overview["concerns"][0]["share"]) == (
        "free_disclosure",
        0.5,
    )
    assert "50%" in shown.dashboard.page("/").get_element_by_id("markers").text_content()


@pytest.mark.parametrize(
    ("asked", "days"),
    [
        ({}, 100),
        ({"regression": "any"}, 100),
        ({"regression": "breach"}, 100),
        ({"regression": "free_disclosure"}, 50),
        ({"concern": "any"}, 50),
        ({"missing": "breach"}, 100),
        ({"missing": "breach", "concern": "free_disclosure"}, 50),
        ({"standing": "assessed", "sector": "ecommerce"}, 125),
    ],
)
def test_since_and_days_follow_what_was_asked_for(shown, asked, days):
    assert ids(shown.dashboard, "/worklist", days=days, **asked) == [shown.seller]
    assert ids(shown.dashboard, "/worklist", days=days + 1, **asked) == []


def test_a_concern_alone_needs_attention_and_unread_counts_from_when_it_began(dashboard, store):
    site = WatchedSite(store).see(SELLING)
    assert ids(dashboard, "/worklist") == [site.id]
    site.see(DOWN, after=timedelta(store.settings.history.unread_after_days + 10))
    assert ids(dashboard, standing="unread", days=10) == [site.id]
    assert ids(dashboard, standing="unread", days=11) == []


def test_a_change_shows_which_words_changed_and_what_was_lost(shown):
    page = shown.dashboard.page("/changes", key="free_disclosure", lang="en")
    assert "A new concern" in page.find_class("lost")[0].text_content()
    assert page.find_class("was")[0].text_content() == SECTIONS["sharing"][1]
    assert page.find_class("now")[0].xpath("mark/text()")[0] == "قد"


def test_doubtful_and_reworded_are_listed_apart(dashboard, store):
    site = WatchedSite(store).see(FULL, NO_BREACH, NO_BREACH)
    standing = {"protection": ["نصون بياناتك."]}
    with store.writing() as connection:
        connection.execute(update(t.changes).values(status="doubtful"))
        connection.execute(update(t.versions).filter_by(number=2).values(still_standing=standing))
    assert dashboard.api("/changes")["changes"] == []
    doubtful, reworded = (dashboard.api("/changes", kind=kind) for kind in ("doubtful", "reworded"))
    assert "breach" in [change["key"] for change in doubtful["changes"]]
    [one] = SHAPES["/api/changes"].model_validate(reworded).changes
    assert (one.site_id, one.before, one.after) == (
        site.id,
        [SECTIONS["protection"][1]],
        standing["protection"],
    )
    assert "Doubtful, for review" in dashboard.words("/changes", kind="doubtful", lang="en")
    assert "still stands" in dashboard.words("/changes", kind="reworded", lang="en")


def test_status_prints_concerns_and_markers(shown, tmp_path):
    marsad = Marsad(tmp_path, database_url=shown.dashboard.server_state.store.settings.database_url)
    header, seller, keeper = marsad.run("status").stdout.splitlines()
    column = header.index("Concerns")
    assert (seller[column:].split()[0], keeper[column:][:10]) == ("free_disclosure", "none found")
    assert "cites_pdpl" in keeper


def test_the_checker_says_what_to_write_and_keeps_a_file_in_another_language(shown):
    file = {"file": ("p.html", policy_html("breach", sharing=("المشاركة", SELLS)))}
    english = lxml.html.fromstring(shown.dashboard.submit("/check?lang=en", files=file).text)
    for key in ("breach", "free_disclosure"):
        said = english.get_element_by_id(key).text_content()
        assert REMEDIES[key].advice in said
        assert REMEDIES[key].example.say("ar") in said
    assert not english.get_element_by_id("protection").find_class("remedy")
    [switch] = english.xpath("//button[@lang='ar']")
    again = shown.dashboard.submit(switch.get("formaction"), shown=switch.get("value"))
    arabic = lxml.html.fromstring(again.text)
    assert arabic.get("lang") == "ar"
    for part in ("//blockquote//text()", "//*[contains(@class, 'verdict')]/text()"):
        assert arabic.xpath(part) == english.xpath(part)
    shown.dashboard.submit("/check", 400, shown='["p", {"state": "ok", "reason": "guess"}]')


def test_check_prints_the_concerns_before_the_score(tmp_path):
    printed = Marsad(tmp_path).run("check", "-", input=SELLING).stdout
    assert printed.splitlines()[1].endswith("disclosures found; concerns: free_disclosure")
    assert f"[PDPL Article 15]\n      «{SELLS}»" in printed
    assert all(f"· {key}: not found" in printed for key in MARKERS)


def test_every_fact_and_export_has_its_words():
    assert set(OPTIONAL) <= EXPORTS.keys()
    assert {value for _, value in STANCES.values()} <= FACT_VALUES.keys()
