from datetime import timedelta

from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import insert

from db import tables as t
from tests.support.dashboard import Dashboard
from tests.support.policies import policy_html
from tests.support.stores import START
from tests.support.watching import DOWN, WatchedSite


def samples(response):
    return {
        " ".join([sample.name.removeprefix("marsad_"), *sample.labels.values()]): sample.value
        for family in text_string_to_metric_families(response.text)
        for sample in family.samples
    }


def test_only_a_pass_that_ended_well_counts_as_good(any_store):
    dashboard = Dashboard(any_store)
    assert dashboard.get("/health").json() == {"status": "ok", "last_good_pass_age_seconds": None}
    ended = {"finished_at": START + timedelta(seconds=40)}
    with any_store.writing() as connection:
        for outcome in (ended, {"finished_at": START, "outage": True}, {"cut_short": True}, {}):
            connection.execute(insert(t.passes).values(started_at=START, sites=7, **outcome))
    any_store.clock.wait(100)
    assert dashboard.get("/health").json()["last_good_pass_age_seconds"] == 60
    expected = {f"passes {outcome}": 1 for outcome in ("good", "outage", "cut_short", "running")}
    expected |= {"last_good_pass_age_seconds": 60, "last_good_pass_duration_seconds": 40}
    assert samples(dashboard.get("/metrics")).items() >= expected.items()


def test_sites_are_counted_by_state_and_lateness(any_store):
    WatchedSite(any_store).see(policy_html(), *[policy_html("rights")] * 2)
    WatchedSite(any_store, "https://down.example.sa").see(DOWN, after=timedelta())
    WatchedSite(any_store, "https://new.example.sa")
    any_store.clock.time += timedelta(days=1, seconds=5)
    expected = {"sites ok": 1, "sites unreachable": 1, "sites pending": 1, "sites blocked": 0}
    expected |= {"sites_with_open_regressions": 1, "sites_due": 2, "longest_overdue_seconds": 5}
    assert samples(Dashboard(any_store).get("/metrics")).items() >= expected.items()


def test_with_accounts_metrics_need_a_token_and_health_does_not(store):
    dashboard = Dashboard(store)
    accounts = dashboard.server_state.accounts
    accounts.add("prometheus", "viewer", "a long enough password")
    assert [dashboard.get(path).status_code for path in ("/health", "/metrics")] == [200, 401]
    token = {"authorization": f"Bearer {accounts.new_token('prometheus', 'api')}"}
    assert samples(dashboard.get("/metrics", headers=token))["outbox_waiting"] == 0
