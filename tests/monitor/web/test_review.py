from sqlalchemy import select

from classifier.training.labelled import read_labelled
from db import tables as t
from monitor.web.shapes.of_the_list import Reviews
from tests.support.observed import FULL, NO_BREACH
from tests.support.policies import SECTIONS, policy_html
from tests.support.watching import DOWN, WatchedSite

PROTECTION = SECTIONS["protection"][1]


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
