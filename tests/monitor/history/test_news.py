"""What alerts, and what is our own doing."""

from datetime import timedelta

import pytest

from monitor.history.clocks import with_true_times
from monitor.history.timeline import Check
from monitor.operations.verify import verify
from tests.support.policies import ENGLISH, policy_html
from tests.support.stores import START
from tests.support.watching import NO_POLICY, WEEK, WatchedSite

FULL, NO_RIGHTS, NO_BREACH = policy_html(), policy_html("rights"), policy_html("breach")
YEAR, DAY = timedelta(days=365), timedelta(days=1)


def test_a_policy_that_leaves_arabic_alerts_once_and_can_come_back(store):
    site = WatchedSite(store).see(FULL, ENGLISH, FULL)
    assert site.changes("arabic_gone") == []
    site.see(ENGLISH, ENGLISH, ENGLISH.replace("never share", "may share"), ENGLISH)
    assert (site.status["regressions"], site.alerts) == (["arabic_gone"], [{"arabic_gone"}])
    assert site.see(FULL).status["regressions"] == []
    assert [change.status for change in site.changes("arabic_gone")] == ["restored", None]


@pytest.mark.parametrize(("repaired", "fetches_to_alert"), [(1, 4), (3, 2)])
def test_a_loss_that_returns_for_good_alerts_again(store, repaired, fetches_to_alert):
    site = WatchedSite(store).see(FULL, NO_BREACH, NO_BREACH, *[FULL] * repaired, after=DAY)
    assert len(site.see(*[NO_BREACH] * (fetches_to_alert - 1), after=DAY).alerts) == 1
    assert len(site.see(NO_BREACH, after=DAY).alerts) == 2
    assert len(site.see(*[NO_BREACH] * 8, after=DAY).alerts) == 2


def test_a_flapping_loss_alerts_once_whatever_else_changes(store):
    site = WatchedSite(store)
    for day in range(1, 5):
        dated = {"extra": f"آخر تحديث: {day} مايو 2020"}
        site.see(policy_html(**dated), *[policy_html("breach", **dated)] * 2)
    assert site.alerts == [{"breach"}]


@pytest.mark.parametrize("error", [YEAR, -YEAR])
def test_one_pass_with_a_wrong_clock_hides_nothing(store, error):
    site = WatchedSite(store).see(FULL, FULL, FULL).see(FULL, after=error)
    store.clock.time -= error
    site.see(NO_BREACH, NO_BREACH)
    assert (site.status["checked_at"], site.alerts) == (store.clock.now(), [{"breach"}])
    assert [version["first_seen"] for version in site.versions] == [START + WEEK, START + 4 * WEEK]
    assert verify(store).damage == []


def test_a_wrong_time_stays_mended_when_that_day_really_comes():
    weeks = [0, 1, 4, 2, 3, 5, 6]
    checks = [Check(START + n * WEEK, "live", "ok", wording="a") for n in weeks]
    assert [(c.at - START) // WEEK for c in with_true_times(checks)] == [0, 1, 1, 2, 3, 5, 6]


@pytest.mark.parametrize("page", [NO_RIGHTS, ENGLISH, NO_POLICY])
def test_pinning_another_address_is_no_regression(store, page):
    site = WatchedSite(store).see(FULL).pin("/other").see(*[page] * 4)
    assert (site.status["regressions"], site.alerts, site.changes("rights")) == ([], [], [])


def test_a_pin_starts_a_baseline_from_which_real_losses_alert(store):
    site = WatchedSite(store).see(FULL).pin("/other").see(NO_RIGHTS)
    found = site.diff()
    assert found["new_baseline"]
    assert {change["kind"] for change in found["changes"]} == {"baseline"}
    assert site.see(*[policy_html("rights", "breach")] * 2).alerts == [{"breach"}]
    assert site.pin("/third").see(NO_RIGHTS).status["regressions"] == []


def test_pinning_the_address_already_read_excuses_nothing(store):
    site = WatchedSite(store).see(FULL).pin("/privacy").see(NO_BREACH, NO_BREACH)
    assert site.alerts == [{"breach"}]
    assert site.pin("/copy").see(policy_html("breach", "rights")).status["regressions"] == [
        "breach"
    ]


def test_a_repair_is_no_regression_in_either_order(store):
    site = WatchedSite(store).see(FULL, NO_BREACH, NO_BREACH, FULL, NO_RIGHTS, NO_RIGHTS, FULL)
    assert site.diff(3, 2)["changes"] == site.diff(2, 3)["changes"]
    for later in (3, 5):
        changes = site.diff(later, 2)["changes"]
        assert [(change["key"], change["kind"]) for change in changes] == [("breach", "restored")]
    assert site.diff(1, 5)["changes"] == []
