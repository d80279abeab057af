import itertools
from datetime import timedelta

import pytest
from sqlalchemy import func, select

from crawler.crawl import kept_warm
from db import tables as t
from monitor.pipeline import schedule
from monitor.pipeline.passes import run_pass
from monitor.runtime.progress import silent
from monitor.settings import Schedule
from monitor.settings.alerts import AlertOptions
from tests.support.mail import body
from tests.support.policies import ENGLISH, policy_html
from tests.support.watching import WatchedSite
from tests.support.web import Reply, home_page

DAY = timedelta(days=1)
OUTAGE = Reply("Service Unavailable", 503)


@pytest.fixture(scope="module", autouse=True)
def _one_crawler_for_all():
    with kept_warm():
        yield


def host(store, web, policy=None, **entry):
    server = web.site({"/": home_page(), "/privacy": policy or policy_html()})
    return server, WatchedSite(store, server.url, **entry)


def next_pass(store, after=DAY):
    store.clock.time += after
    return run_pass(store)


def checked_when_due(store, after):
    store.clock.time += after
    report = schedule.run_what_is_due(store, silent, lambda: None)
    return report.sites if report else 0


def count(store, table):
    with store.reading() as connection:
        return connection.scalar(select(func.count()).select_from(table))


@pytest.fixture
def operator_mail(store, mail_server):
    operator = {"email": "operator@example.org", "language": "en"}
    store.settings.alerts = AlertOptions(smtp=mail_server.settings, operators=[operator])
    return mail_server.messages


def test_a_regression_is_confirmed_in_the_same_pass_by_a_full_fetch(any_store, web):
    server, site = host(any_store, web)
    assert [next_pass(any_store).new_versions for _ in range(2)] == [1, 0]
    assert server.requests[-1].headers["If-None-Match"]
    server.pages["/privacy"] = policy_html("rights")
    report = next_pass(any_store)
    assert (report.new_versions, report.regressions, len(site.alerts)) == (1, 1, 1)
    *_, confirming = (request for request in server.requests if request.path == "/privacy")
    assert confirming.headers["If-None-Match"] is None
    version = site.versions[-1]
    assert version["last_seen"] - version["first_seen"] == timedelta(seconds=30)
    assert next_pass(any_store).regressions == 0


def test_a_page_that_was_wrong_for_one_request_raises_nothing(store, web):
    answers = iter([policy_html(), policy_html("rights")])
    _, site = host(store, web, lambda request: next(answers, policy_html()))
    for _ in range(3):
        next_pass(store)
    assert (site.status["regressions"], site.alerts) == ([], [])


def test_storage_grows_with_changes_and_not_with_checks(any_store, web):
    tokens = itertools.count()
    _, site = host(any_store, web, lambda _: policy_html(footer=f'<input value="{next(tokens)}">'))
    for _ in range(4):
        next_pass(any_store)
    tables = (t.checks, t.snapshots, t.blobs, t.assessments)
    assert [count(any_store, table) for table in tables] == [4, 1, 1, 1]
    assert site.versions[0]["last_seen"] == any_store.clock.now()


def test_each_sector_has_its_turn_and_downtime_is_made_up_once(store, web):
    store.settings.schedule = Schedule(default="7d", sectors={"finance": "0 3 * * *"})
    host(store, web, sector="finance")
    host(store, web, sector="news")
    waits = [timedelta(), timedelta(hours=1), DAY, 90 * DAY, timedelta()]
    assert [checked_when_due(store, wait) for wait in waits] == [2, 0, 1, 2, 0]


def test_a_changed_schedule_applies_to_sites_already_checked(any_store, web):
    host(any_store, web)
    next_pass(any_store)
    any_store.settings.schedule = Schedule(default="10s")
    schedule.apply_schedule(any_store)
    assert schedule.time_to_wait(any_store) == timedelta(seconds=10)


def test_a_restart_checks_at_once_only_what_our_own_fault_kept_from_us(any_store, web):
    def checked_on_restart():
        schedule.apply_schedule(any_store)
        return checked_when_due(any_store, timedelta(minutes=1))

    crawl = any_store.settings.crawl
    servers = [host(any_store, web)[0] for _ in range(3)]
    host(any_store, web, Reply("Forbidden", 403))
    allowed, crawl.allow_networks = crawl.allow_networks, ["127.255.255.0/24"]
    assert next_pass(any_store).failures == {"address_refused": 4}
    crawl.allow_networks = allowed
    assert [checked_on_restart(), checked_on_restart()] == [4, 0]
    servers[0].pages["/privacy"] = OUTAGE
    assert (next_pass(any_store).outage, checked_on_restart()) == (False, 0)
    servers[0].pages["/privacy"] = policy_html()
    next_pass(any_store)
    for server in servers:
        server.pages["/privacy"] = OUTAGE
    assert (next_pass(any_store).outage, checked_on_restart()) == (True, 3)


def test_the_operator_hears_once_of_a_failing_site_and_once_of_its_recovery(
    store, web, operator_mail
):
    server, _ = host(store, web, OUTAGE)
    checked = [checked_when_due(store, DAY) for _ in range(4)]
    assert checked == [1, 1, 1, 0]  # retried daily, and then left for its usual turn
    next_pass(store)
    server.pages["/privacy"] = policy_html()
    next_pass(store)
    next_pass(store)
    failing, recovered = map(body, operator_mail)
    assert "failed 3 checks running" in failing
    assert "503" in failing
    assert "answers again" in recovered


def test_when_most_of_a_pass_fails_the_fault_is_said_once_to_be_ours(store, web, operator_mail):
    servers = [host(store, web)[0] for _ in range(4)]
    next_pass(store)
    for server in servers[:3]:
        server.pages["/privacy"] = OUTAGE
    assert all(next_pass(store).outage for _ in range(4))
    (message,) = operator_mail
    assert "3 of 4 sites failed" in body(message)


def test_a_clause_deleted_from_a_page_that_differs_on_every_fetch_alerts_once(store, web):
    numbers, without = itertools.count(), []
    _, site = host(
        store, web, lambda _: policy_html(*without, extra=f"خدمنا {next(numbers)} أسرة.")
    )
    assert [next_pass(store).new_versions for _ in range(3)] == [1, 0, 0]
    without.append("breach")
    assert [next_pass(store).regressions for _ in range(3)] == [1, 0, 0]
    assert (len(site.versions), site.alerts) == (2, [{"breach"}])


@pytest.mark.parametrize(
    "notice",
    [
        "عزيزي العميل، تم إيقاف خدمة الإنترنت لعدم سداد الفاتورة. يرجى السداد لإعادة الخدمة.",
        "مرحبًا بك في شبكة الواحة. اختر باقتك المفضلة واستمتع بأسرع اتصال في مدينتك كل يوم.",
    ],
)
def test_one_page_in_place_of_every_site_is_an_outage(store, web, operator_mail, notice):
    servers, sites = zip(*(host(store, web) for _ in range(3)), strict=True)
    next_pass(store)
    for server in servers:
        server.pages |= dict.fromkeys(server.pages, f"<html><body><p>{notice}</p></body></html>")
    assert all(next_pass(store).outage for _ in range(4))
    assert [(site.status["state"], site.alerts) for site in sites] == [("unreachable", [])] * 3
    assert len(operator_mail) == 1


def test_policies_that_are_really_deleted_together_are_no_outage(store, web):
    servers, sites = zip(*(host(store, web) for _ in range(3)), strict=True)
    next_pass(store)
    for server in servers:
        del server.pages["/privacy"]
    assert not any(next_pass(store).outage for _ in range(3))
    assert [site.alerts for site in sites] == [[{"policy_gone"}]] * 3


def test_english_in_place_of_arabic_alerts_once_it_has_lasted(store, web):
    server, site = host(store, web)
    next_pass(store)
    server.pages["/privacy"] = ENGLISH
    assert [next_pass(store, 15 * DAY).regressions for _ in range(4)] == [0, 0, 1, 0]
    assert site.status["regressions"] == ["arabic_gone"]


def test_a_pass_with_the_clock_a_year_fast_does_not_stop_the_schedule(store, web):
    host(store, web)
    assert [checked_when_due(store, days * DAY) for days in (365, -365, 0, 7)] == [1, 1, 0, 1]


def test_a_pass_with_a_fast_clock_stops_neither_the_schedule_nor_alerts(store, web):
    server, site = host(store, web)
    assert [checked_when_due(store, wait) for wait in (DAY, 365 * DAY, -364 * DAY, DAY)] == [
        1,
        1,
        1,
        0,
    ]
    server.pages["/privacy"] = policy_html("breach")
    assert (checked_when_due(store, 7 * DAY), site.alerts) == (1, [{"breach"}])
