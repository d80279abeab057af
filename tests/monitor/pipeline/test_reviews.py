import pytest

from documents.errors import InputError
from monitor.history.texts import Texts
from monitor.history.views import load_version
from monitor.pipeline.reviewing import Decision, review_finding, review_no_policy, review_regression
from tests.support.policies import policy_html
from tests.support.watching import DOWN, WatchedSite

YES, NO, WITHDRAW = (Decision("reviewer", holds, "a note") for holds in (True, False, None))
OBSCURE = "الأستاذ المكلف بالطابق الثالث يتولى هذا الملف."


def finding(site, version, key):
    with site.store.reading() as connection:
        stored = load_version(Texts(site.store, connection), site.id, version)
    return stored.effective.findings[key].present, stored.by_model.findings[key].present


def test_present_carries_while_its_quote_remains(any_store):
    site = WatchedSite(any_store).see(policy_html(extra=OBSCURE))
    review_finding(any_store, site.id, 1, "dpo", YES, [OBSCURE])
    site.see(*[policy_html("breach", extra=OBSCURE)] * 2, *[policy_html("breach")] * 2)
    assert [finding(site, n, "dpo") for n in (1, 2, 3)] == [(True, False)] * 2 + [(False, False)]
    assert site.alerts[-1] == {"dpo"}


def test_absent_carries_until_new_evidence_and_the_score_follows(store):
    site = WatchedSite(store).see(policy_html())
    score = site.status["score"]
    review_finding(store, site.id, 1, "breach", NO)
    assert site.status["score"] < score
    site.see(policy_html(extra="قد نحدّث هذه السياسة من وقت لآخر."))
    site.see(policy_html(extra="سنبلغك خلال 72 ساعة عند حدوث أي اختراق أو تسرب لبياناتك."))
    assert [finding(site, n, "breach") for n in (1, 2, 3)] == [(False, True)] * 2 + [(True, True)]


def test_a_decision_can_be_taken_back(store):
    site = WatchedSite(store).see(policy_html())
    score = site.status["score"]
    for decision in (NO, WITHDRAW):
        review_finding(store, site.id, 1, "breach", decision)
    assert site.status["score"] == score


@pytest.mark.parametrize(("quotes", "cause"), [([], "quote the sentence"), ([OBSCURE], "not in")])
def test_present_needs_a_quote_from_the_policy(store, quotes, cause):
    site = WatchedSite(store).see(policy_html())
    with pytest.raises(InputError, match=cause):
        review_finding(store, site.id, 1, "dpo", YES, quotes)


def test_a_dismissed_regression_closes_and_stays_closed(any_store):
    site = WatchedSite(any_store).see(policy_html(), *[policy_html("breach")] * 2)
    review_regression(any_store, site.id, "breach", site.changes("breach")[0].at, NO)
    site.see(policy_html("breach", extra=OBSCURE))
    assert "breach" not in site.status["regressions"]
    assert [change.status for change in site.changes("breach")] == ["dismissed"]


def test_a_reviewer_can_confirm_that_a_policy_is_gone_without_an_alert(store):
    site = WatchedSite(store).see(policy_html(), DOWN)
    review_no_policy(store, site.id, YES)
    assert (site.status["regressions"], site.alerts) == (["policy_gone"], [])
    assert site.see(policy_html()).status["regressions"] == []
