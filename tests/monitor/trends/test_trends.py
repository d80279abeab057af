from datetime import UTC, date, datetime, timedelta

import pytest
from scipy import stats

from documents.errors import InputError
from monitor.history.spans import Lens
from monitor.pipeline.reviewing import Decision, review_finding
from monitor.sites.registry import set_archived
from monitor.trends.adoption import Scope, trends
from monitor.trends.intervals import score_interval, share_interval
from monitor.trends.periods import parse_month
from tests.support.dashboard import Dashboard
from tests.support.policies import ENGLISH, policy_html
from tests.support.watching import DOWN, NO_POLICY, WatchedSite

FULL, NO_RIGHTS = policy_html(), policy_html("rights")
NOW = timedelta()


def site(store, number, **entry):
    return WatchedSite(store, f"https://site{number}.example.sa", **entry)


def series(store, value, by="month", first=None, **scope):
    points = trends(store, by, first, None, Scope(**{"sector": "all"} | scope))
    return {p["period"]: p[value] if value in p else p["adoption"][value] for p in points}


def day(year, month, number=15, hour=12):
    return datetime(year, month, number, hour, tzinfo=UTC)


def test_sites_that_were_not_assessed_are_counted_apart_and_never_as_zeros(any_store):
    for number, page in enumerate([FULL, NO_RIGHTS, ENGLISH, NO_POLICY, DOWN]):
        site(any_store, number, sector="news").see(page, after=NOW)
    site(any_store, 5, sector="health")
    everything, health, news = trends(any_store, "month", None, None, Scope())
    counts = ["sites", "assessed", "not_arabic", "no_policy", "unread", "not_observed"]
    assert [everything[count] for count in counts] == [6, 2, 1, 1, 1, 1]
    assert (news["period"], news["adoption"]["rights"], news["has_policy"]) == (
        "2024-01",
        0.5,
        0.75,
    )
    assert (health["mean_score"], health["adoption"]["rights"]) == (None, None)


def test_each_point_uses_the_version_in_force_at_the_end_of_its_period_in_riyadh(store):
    shop = site(store, 1)
    shop.backfill(FULL, day(2023, 10))
    shop.backfill(NO_RIGHTS, day(2023, 11, 30, hour=21))  # midnight, so December, in Riyadh
    assert series(store, "rights") == {"2023-10": 1, "2023-11": 1, "2023-12": 0, "2024-01": 0}
    assert series(store, "rights", "quarter") == {"2023-Q4": 0, "2024-Q1": 0}
    assert series(store, "assessed", "year", date(2022, 6, 1)) == {"2022": 0, "2023": 1, "2024": 1}


def test_a_long_gap_is_unread_unless_the_wording_is_the_same_on_both_sides(store):
    for number, later in enumerate([FULL, NO_RIGHTS]):
        shop = site(store, number)
        for page, when in [(FULL, day(2023, 7)), (DOWN, day(2023, 9)), (later, day(2023, 12))]:
            shop.backfill(page, when)
    assert list(series(store, "assessed").values()) == [2, 2, 2, 1, 1, 2, 2]
    assert list(series(store, "unread").values()) == [0, 0, 0, 1, 1, 0, 0]
    store.settings.history.known_between_copies = False
    assert list(series(store, "assessed").values()) == [2, 2, 2, 0, 0, 2, 2]
    store.settings.history.unread_after_days = 120  # which needs no reassessment
    assert list(series(store, "assessed").values()) == [2, 2, 2, 2, 0, 2, 2]


def test_a_blank_stretch_is_explained(store):
    shop = site(store, 1)
    shop.backfill(FULL, day(2021, 6))
    shop.backfill(NO_RIGHTS, day(2023, 12))
    dashboard = Dashboard(store)
    assert "sparse copies" in dashboard.words("/trends", lang="en")
    assert "sparse copies" not in dashboard.words("/trends?from=2023-12", lang="en")


def test_a_year_ends_with_the_last_month_asked_for(store):
    shop = site(store, 1)
    shop.backfill(FULL, day(2023, 6))
    shop.backfill(NO_RIGHTS, day(2023, 12))
    (point,) = trends(store, "year", None, date(2023, 6, 1), Scope("all"))
    assert (point["period"], point["adoption"]["rights"]) == ("2023", 1)


def test_a_panel_keeps_added_sites_from_passing_for_progress(store):
    site(store, 1).backfill(NO_RIGHTS, day(2023, 12))
    site(store, 2).see(FULL, after=NOW)
    assert series(store, "rights") == {"2023-12": 0, "2024-01": 0.5}
    assert series(store, "rights", panel=True) == {"2023-12": 0, "2024-01": 0}


def test_an_organisation_has_one_vote(store):
    for number, (page, owner) in enumerate(
        [(FULL, "أ"), (FULL, "ا"), (DOWN, "أ"), (NO_RIGHTS, "")]
    ):
        site(store, number, organisation=owner).see(page, after=NOW)
    (point,) = trends(store, "month", None, None, Scope("all", "organisation"))
    assert (point["sites"], point["assessed"], point["adoption"]["rights"]) == (2, 2, 0.5)


def test_trends_by_origin_and_without_reviews(store):
    shop = site(store, 1)
    shop.backfill(NO_RIGHTS, day(2023, 12))
    shop.see(FULL, after=NOW)
    review_finding(store, shop.id, 2, "breach", Decision("reviewer", False))
    assert series(store, "rights", lens=Lens("imported")) == {"2023-12": 0, "2024-01": 0}
    assert series(store, "rights", lens=Lens("live")) == {"2024-01": 1}
    assert series(store, "breach")["2024-01"] == 0
    assert series(store, "breach", lens=Lens(reviews=False))["2024-01"] == 1


def test_archiving_a_site_leaves_past_points_alone(store):
    shop = site(store, 1)
    shop.backfill(FULL, day(2023, 12))
    with store.writing() as connection:
        set_archived(connection, shop.id, store.clock.now())
    assert series(store, "assessed") == {"2023-12": 1, "2024-01": 0}


@pytest.mark.parametrize(("found", "count"), [(0, 2), (3, 4), (2, 6), (7, 20), (150, 400)])
def test_intervals_agree_with_scipy(found, count):
    wilson = stats.binomtest(found, count).proportion_ci(method="wilson")
    assert share_interval(found / count, count) == pytest.approx(tuple(wilson), abs=1e-4)
    scores = [50 + number % 3 for number in range(count)]
    mean, mean_square = sum(scores) / count, sum(s * s for s in scores) / count
    student = stats.t.interval(0.95, count - 1, mean, stats.sem(scores))
    assert score_interval(mean, mean_square, count) == pytest.approx(student, abs=0.06)


@pytest.mark.parametrize("text", ["2024", "2024-13", "24-01", "0000-01", "January"])
def test_a_bad_month_is_refused(text):
    with pytest.raises(InputError, match="not a month"):
        parse_month(text)
