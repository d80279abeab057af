import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from sqlalchemy import select

from classifier.labelled import read_labelled
from db import tables as t
from monitor.history.storing import DERIVED
from monitor.web.shapes.of_the_list import Reviews
from tests.support.dashboard import Dashboard
from tests.support.observed import FULL, NO_BREACH
from tests.support.policies import SECTIONS, policy_html
from tests.support.stores import open_store
from tests.support.watching import DOWN, WatchedSite

PROTECTION = SECTIONS["protection"][1]
UPSTAIRS, OFFICE = (
    "الأستاذ المكلف بالطابق الثالث يتولى هذا الملف.",
    "مكتب أبي سعد مفتوح لكل سائل عن معلوماته.",
)
QUOTED = [[UPSTAIRS], [UPSTAIRS, OFFICE], [OFFICE], []]


def decide(dashboard, site, key, verdict, version=1, status=200, **fields):
    path = f"/sites/{site.id}/versions/{version}/findings/{key}"
    return dashboard.submit(path, status, verdict=verdict, **fields)


def finding(dashboard, site, key):
    return next(row for row in dashboard.api(f"/sites/{site.id}")["findings"] if row["key"] == key)


def adoption(dashboard, key, **query):
    return dashboard.api("/trends", **query)["points"][-1]["adoption"][key]


def test_scores_and_trends_follow_a_review_which_can_be_withdrawn(dashboard, site):
    before = site.status["score"]
    assert adoption(dashboard, "breach") == 1
    decide(dashboard, site, "breach", "no", note="ليس إشعارًا")
    row = finding(dashboard, site, "breach")
    assert (row["present"], row["model_present"], row["reviewed"]) == (False, True, True)
    assert dashboard.api("/sites")["sites"][0]["score"] < before
    assert (adoption(dashboard, "breach"), adoption(dashboard, "breach", reviews=False)) == (0, 1)
    (review,) = Reviews.model_validate(dashboard.api("/review/log")).reviews
    assert (review.reviewer, review.at) == ("local", site.store.clock.now())
    assert "ليس إشعارًا" in dashboard.words(f"/sites/{site.id}/history")
    decide(dashboard, site, "breach", "withdraw")
    assert dashboard.api("/sites")["sites"][0]["score"] == before
    assert "Withdrawn" in dashboard.words("/review/log", lang="en")


def test_found_needs_a_quote_and_lasts_while_it_stands(dashboard, site):
    decide(dashboard, site, "dpo", "yes", status=400, quote=[""])
    decide(dashboard, site, "dpo", "yes", status=400, quote=["جملة ليست في السياسة"])
    for fragment in ("ن", "بياناتك", "ن ح م"):
        decide(dashboard, site, "dpo", "yes", status=400, quote=[fragment])
    decide(dashboard, site, "dpo", "yes", quote=["", PROTECTION])
    site.see(NO_BREACH)
    assert finding(dashboard, site, "dpo")["present"]
    site.see(policy_html("protection"))
    assert not finding(dashboard, site, "dpo")["present"]


def test_reviews_export_as_lines_that_training_reads(dashboard, site, tmp_path):
    decide(dashboard, site, "dpo", "yes", quote=[PROTECTION[:30]])
    decide(dashboard, site, "breach", "no")
    decide(dashboard, site, "rights", "no")
    decide(dashboard, site, "rights", "withdraw")
    (file := tmp_path / "reviews.tsv").write_bytes(
        dashboard.get("/api/review/training.tsv").content
    )
    (policy,) = read_labelled(file)
    assert policy.document.text == dashboard.api(f"/sites/{site.id}/policy")["text"]
    labelled = zip(policy.document.blocks, policy.labels, strict=True)
    assert [block.text for block, labels in labelled if labels.present] == [PROTECTION]
    assert policy.verdicts.present == {"dpo", "responsibility"}
    assert "breach" not in policy.verdicts.unknown
    assert "rights" in policy.verdicts.unknown


def test_a_regression_is_dismissed_from_the_queue(dashboard, site):
    site.see(NO_BREACH, NO_BREACH)
    (form,) = dashboard.page("/review").xpath("//form[contains(@action, '/breach')]")
    answer = dashboard.submit(form.action, **dict(form.form_values()), verdict="no")
    assert answer.url.path == "/review"
    assert "breach" not in site.status["regressions"]
    assert (
        dashboard.api("/review")["changes"]
        == dashboard.api("/changes", key="breach")["changes"]
        == []
    )
    assert "Dismissed" in dashboard.words(f"/sites/{site.id}/history", lang="en")


def test_a_weakened_finding_is_shown_as_such(dashboard, site, store):
    site.see(policy_html(extra="نراجع هذه الصفحة من حين إلى آخر."))
    times = {"at": store.clock.now(), "after": store.clock.now(), "origin": "live"}
    change = {
        "site_id": site.id,
        "from_version": 1,
        "version": 2,
        "key": "breach",
        "kind": "weakened",
    }
    rest = {"status": "open", "reviewed": False, "old_quotes": ["قبل"], "new_quotes": ["بعد"]}
    with store.writing() as connection:
        connection.execute(t.changes.insert(), change | times | rest)
    for version, weakened in ((1, False), (2, True)):
        page = dashboard.page(f"/sites/{site.id}", version=version, lang="en")
        assert ("Weakened" in page.get_element_by_id("breach").text_content()) is weakened


def test_a_reviewer_confirms_that_there_is_no_policy(dashboard, store):
    site = WatchedSite(store).see(DOWN)
    assert dashboard.api("/sectors")["latest"][0]["unread"] == 1
    store.clock.wait(60)
    dashboard.submit(f"/sites/{site.id}/no-policy", verdict="yes")
    assert dashboard.api("/sectors")["latest"][0]["no_policy"] == 1
    assert "A reviewer found no policy" in dashboard.words(f"/sites/{site.id}", lang="en")
    dashboard.submit("/sites/99/no-policy", 404, verdict="yes")


def test_a_supplied_copy_is_marked_and_raises_no_alert(dashboard, store):
    site = WatchedSite(store).see(DOWN)
    path = f"/sites/{site.id}/copy"
    dashboard.submit(path, day="2023-12-01", files={"file": ("a.html", FULL)})
    dashboard.submit(path, day="2024-01-17", files={"file": ("b.html", NO_BREACH)})
    dashboard.submit(path, 400, day="2024-01-18", files={"file": ("c.html", FULL)})
    dashboard.submit(path, 400, day="2024-01-01", text="قائمة الطعام")
    assert [version["origin"] for version in site.versions] == ["supplied"] * 2
    assert "Supplied copy" in dashboard.words(f"/sites/{site.id}", lang="en")
    with store.reading() as connection:
        assert not connection.execute(select(t.events)).all()


def history_of(store, site):
    with store.reading() as connection:
        own = (select(table).filter_by(site_id=site.id) for table in DERIVED)
        return [sorted(map(repr, connection.execute(query))) for query in own]


def found_in_each(dashboard, site, key):
    path = f"/sites/{site.id}/versions/{{version}}/findings/{key}"
    return [dashboard.api(path.format(**one))["finding"]["present"] for one in site.versions]


@pytest.fixture(scope="module")
def edited(tmp_path_factory):
    """Each version has some of the sentences that a reviewer may quote."""
    with open_store(tmp_path_factory.mktemp("edited")) as store:
        site = WatchedSite(store)
        for quotes in QUOTED:
            site.see(*[policy_html(extra=" ".join(quotes))] * 2)
        yield Dashboard(store), site


@settings(max_examples=8)
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 2)), min_size=2, max_size=4))
@example([(0, 0), (3, 2)])
def test_a_decision_spares_other_versions_quotes_and_is_withdrawn_exactly(edited, decisions):
    dashboard, site = edited
    undone, quoted = [], {}  # by version, what a person's "found" rests on
    for version, choice in decisions:
        undone.append((version, history_of(site.store, site)))
        before, quote = found_in_each(dashboard, site, "dpo"), QUOTED[version][choice : choice + 1]
        decide(dashboard, site, "dpo", "yes" if quote else "no", version + 1, quote=quote)
        after = found_in_each(dashboard, site, "dpo")
        assert after[version] == bool(quote)
        quoted[version] = quote
        for other in set(range(len(QUOTED))) - {version}:
            if before[other] or other in quoted or not set(quote) & set(QUOTED[other]):
                assert after[other] == before[other]
    for version, history in reversed(undone):
        decide(dashboard, site, "dpo", "withdraw", version + 1)
        assert history_of(site.store, site) == history


def test_not_found_in_the_new_version_keeps_the_regression(dashboard, store):
    site = WatchedSite(store).see(policy_html(extra=UPSTAIRS))
    decide(dashboard, site, "dpo", "yes", quote=[UPSTAIRS])
    site.see(FULL, FULL)
    decide(dashboard, site, "dpo", "no", 2)
    assert "dpo" in site.status["regressions"]
    assert found_in_each(dashboard, site, "dpo") == [True, False]
    decide(dashboard, site, "breach", "withdraw", status=400)


@pytest.mark.parametrize(("misread", "found"), [("new", [True, True]), ("old", [False, False])])
def test_a_dismissal_mends_the_finding_and_is_withdrawn_there(dashboard, site, misread, found):
    site.see(NO_BREACH, NO_BREACH)
    before, path = history_of(site.store, site), "//form[contains(@action, '/breach')]"
    (form,) = dashboard.page("/review").xpath(path)
    fields = dict(form.form_values()) | {"misread": misread, "quote": PROTECTION}
    dashboard.submit(form.action, 400, **fields | {"misread": "new", "quote": ""}, verdict="no")
    assert history_of(site.store, site) == before
    dashboard.submit(form.action, **fields, verdict="no")
    assert found_in_each(dashboard, site, "breach") == found
    assert [change.status for change in site.changes("breach")] == ["dismissed"]
    (form,) = dashboard.page(f"/sites/{site.id}/history").xpath(path)
    dashboard.submit(form.action, **dict(form.form_values()), verdict="withdraw")
    assert history_of(site.store, site) == before


def test_concerns_and_markers_are_reviewed_like_findings(dashboard, site):
    for key in ("security_disclaimed", "cites_pdpl"):
        decide(dashboard, site, key, "yes", quote=[PROTECTION])
        assert found_in_each(dashboard, site, key) == [True]
        assert PROTECTION in dashboard.words(f"/sites/{site.id}/versions/1/findings/{key}")
    assert site.status["concerns"] == ["security_disclaimed"]
    assert "security_disclaimed" in dashboard.get("/api/review/training.tsv").text
    decide(dashboard, site, "security_disclaimed", "withdraw")
    assert site.status["concerns"] == []
