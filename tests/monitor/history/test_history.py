from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import func, select

from db import tables as t
from documents.errors import InputError
from monitor.history.texts import Texts
from monitor.pipeline.rebuild import rebuild
from tests.support.policies import ENGLISH, SECTIONS, policy_html
from tests.support.stores import START, open_store
from tests.support.watching import DOWN, NO_POLICY, WatchedSite

FULL, NO_RIGHTS, NO_BREACH = policy_html(), policy_html("rights"), policy_html("breach")
PAGES = [FULL, NO_RIGHTS, NO_BREACH, ENGLISH, DOWN, NO_POLICY]


def derived(store):
    with store.reading() as connection:
        tables = (t.versions, t.changes, t.spans, t.summaries)
        return [sorted(map(repr, connection.execute(select(table)))) for table in tables]


def test_a_first_version_is_scored_and_never_alerts(any_store):
    site = WatchedSite(any_store).see(NO_RIGHTS, NO_RIGHTS)
    assert (site.status["state"], site.status["versions"], site.alerts) == ("ok", 1, [])
    assert 0 < site.status["score"] < 100


def test_a_regression_counts_only_once_a_second_fetch_confirms_it(any_store):
    site = WatchedSite(any_store).see(FULL, NO_RIGHTS)
    assert (site.status["regressions"], site.alerts) == ([], [])
    assert "rights" in site.versions[1]["suspected"]
    site.see(DOWN, NO_RIGHTS, NO_RIGHTS)
    assert "rights" in site.status["regressions"]
    assert ["rights" in keys for keys in site.alerts] == [True]
    assert site.versions[1]["score"] < site.versions[0]["score"]


def test_a_loss_that_the_second_fetch_does_not_show_is_a_version_but_no_regression(store):
    site = WatchedSite(store).see(FULL, NO_RIGHTS, FULL, FULL)
    assert (len(site.versions), site.changes("rights"), site.alerts) == (3, [], [])
    assert {change["kind"] for change in site.diff(1, 2)["changes"]} == {"unconfirmed"}


def test_a_loss_is_still_reported_when_another_edit_comes_before_its_confirmation(store):
    edited = policy_html("rights", extra="قد نحدّث هذه السياسة من وقت لآخر.")
    site = WatchedSite(store).see(FULL, NO_RIGHTS, edited, edited)
    (change,) = site.changes("rights")
    assert (change.from_version, change.version, change.status) == (1, 2, "open")
    assert len(site.alerts) == 1


def test_a_regression_is_open_until_restored(any_store):
    site = WatchedSite(any_store).see(FULL, NO_RIGHTS, NO_RIGHTS, FULL)
    assert site.status["regressions"] == []
    assert [(c.kind, c.status) for c in site.changes("rights")] == [
        ("regression", "restored"),
        ("restored", None),
    ]
    assert "rights" in site.versions[1]["regressions"]


def test_a_page_that_flips_between_two_wordings_alerts_once(store):
    site = WatchedSite(store).see(*[FULL, NO_RIGHTS, NO_RIGHTS] * 3)
    assert (len(site.versions), len(site.alerts)) == (6, 1)


def test_the_same_loss_a_year_later_is_news_again(store):
    site = WatchedSite(store).see(FULL, NO_RIGHTS, NO_RIGHTS)
    site.see(FULL, after=timedelta(days=365)).see(NO_RIGHTS, NO_RIGHTS)
    assert len(site.alerts) == 2


def test_a_failed_check_leaves_the_last_good_version_standing(any_store):
    site = WatchedSite(any_store).see(FULL)
    score = site.status["score"]
    site.see(*[DOWN] * 5)
    assert (site.status["state"], site.status["score"], site.alerts) == ("unreachable", score, [])


def test_a_policy_is_gone_after_three_answers_without_it(any_store):
    site = WatchedSite(any_store).see(FULL, NO_POLICY, NO_POLICY, FULL, NO_POLICY, DOWN, NO_POLICY)
    assert site.status["regressions"] == []
    site.see(NO_POLICY, NO_POLICY)
    assert (site.status["regressions"], site.alerts) == (["policy_gone"], [{"policy_gone"}])
    site.see(FULL)
    assert (site.status["regressions"], site.status["versions"]) == ([], 1)


def test_a_language_flip_in_an_archive_changes_nothing_until_it_lasts(store):
    site = WatchedSite(store)
    months = (datetime(2022, month, 1, tzinfo=UTC) for month in range(1, 13))
    for page in (FULL, ENGLISH):
        site.backfill(page, next(months), "wayback")
    assert (site.status["reason_key"], site.status["versions"]) == ("language_flip", 1)
    assert site.status["score"] is not None
    for page in (FULL, ENGLISH, ENGLISH, ENGLISH):
        site.backfill(page, next(months), "wayback")
    assert [version["language"] for version in site.versions] == ["ar", "en"]
    assert (site.status["score"], site.status["regressions"], site.alerts) == (None, [], [])
    assert [change.status for change in site.changes("arabic_gone")] == ["doubtful"]


def test_an_english_policy_is_versioned_but_not_scored(store):
    site = WatchedSite(store).see(ENGLISH, ENGLISH.replace("never share", "may share"))
    assert (site.status["state"], site.status["versions"]) == ("not_arabic", 2)
    assert (site.status["score"], site.status["rank"]) == (None, None)


def test_a_page_that_prints_the_day_of_the_visit_has_one_version(store):
    days = [START + timedelta(weeks=n) for n in (1, 2, 3)]
    site = WatchedSite(store).see(*(policy_html(extra=f"آخر تحديث: {d:%Y-%m-%d}") for d in days))
    assert site.status["versions"] == 1
    with store.reading() as connection:
        assert connection.scalar(select(func.count()).select_from(t.assessments)) == 1


def test_a_moved_section_is_a_version_with_no_regression(store):
    moved = policy_html(rights=SECTIONS["collection"], collection=SECTIONS["rights"])
    site = WatchedSite(store).see(FULL, moved, moved)
    assert (site.status["versions"], site.status["regressions"]) == (2, [])


def test_imports_show_a_regression_but_never_alert(any_store):
    site = WatchedSite(any_store)
    site.backfill(FULL, datetime(2021, 5, 1, tzinfo=UTC))
    site.see(NO_RIGHTS, NO_RIGHTS, NO_RIGHTS)
    assert "rights" in site.status["regressions"]
    assert site.alerts == []


def test_an_import_between_suspicion_and_confirmation_does_not_swallow_the_alert(store):
    site = WatchedSite(store).see(FULL, NO_RIGHTS)
    site.backfill(NO_RIGHTS, store.clock.now() - timedelta(hours=1), "wayback")
    assert site.alerts == []
    assert len(site.see(NO_RIGHTS).alerts) == 1


def test_an_import_from_the_future_is_refused(store):
    with pytest.raises(InputError, match="in the future"):
        WatchedSite(store).backfill(FULL, START + timedelta(days=1))


captures = st.tuples(st.sampled_from(PAGES), st.integers(1, 12), st.sampled_from(["file", "warc"]))


@settings(max_examples=10)
@given(st.lists(captures, min_size=2, max_size=7), st.randoms())
def test_imports_in_any_order_or_twice_give_one_history(tmp_path_factory, captures, random):
    histories = []
    for arrival in (captures, random.sample(captures * 2, len(captures) * 2)):
        with open_store(tmp_path_factory.mktemp("store")) as store:
            site = WatchedSite(store)
            for page, month, origin in arrival:
                site.backfill(page, datetime(2022, month, 1, tzinfo=UTC), origin)
            histories.append(derived(store))
    assert histories[0] == histories[1]


steps = st.tuples(st.sampled_from(PAGES), st.sampled_from([0, 7, 120]), st.integers(0, 3))


@settings(max_examples=20)
@given(st.lists(steps, min_size=1, max_size=6))
def test_the_shortcut_for_unchanged_checks_equals_a_rebuild(tmp_path_factory, steps):
    with open_store(tmp_path_factory.mktemp("store")) as store:
        site = WatchedSite(store)
        for page, days, times in steps:
            site.see(*[page] * times, after=timedelta(days=days))
            if not times:
                site.backfill(page, store.clock.now(), "wayback")
            before = derived(store)
            with store.writing() as connection:
                rebuild(Texts(store, connection), site.id)
            assert derived(store) == before
