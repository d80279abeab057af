import re
import signal
import subprocess
import threading
from datetime import date, timedelta
from itertools import pairwise

import pytest
from sqlalchemy import insert, update

from db import tables as t
from documents.reading import read_policy
from documents.snapshot import Part
from monitor.backfill.coverage import coverage
from monitor.backfill.wayback import import_wayback
from monitor.pipeline.imports import Capture, add_captures
from tests.support.archives import Past, Wayback
from tests.support.commands import Marsad
from tests.support.dashboard import Dashboard
from tests.support.policies import policy_html
from tests.support.watching import WatchedSite
from tests.support.web import Reply, home_page
from tests.support.web_pages import SOFT_404

SHOP, BANK = "https://shop.example.sa", "https://bank.example.sa"
EXCLUDED = "<h1>Sorry.</h1><p>This URL has been excluded from the Wayback Machine.</p>"
EXCLUSION = {
    "X-Archive-Wayback-Runtime-Error": "AdministrativeAccessControlException: Blocked Site Error"
}


def months_of(site):
    return [
        copy
        for month in range(1, 7)
        for copy in (
            Past(f"2021-{month:02}-10", f"{site}/", home_page()),
            Past(f"2021-{month:02}-11", f"{site}/privacy", policy_html(*["breach"] * (month > 4))),
        )
    ]


@pytest.fixture
def archive(store, web):
    archive = Wayback(web, months_of(SHOP) + months_of(BANK), most_rows=4)
    store.settings.backfill.wayback_url = archive.server.origin
    return archive


def search(store, last=date(2021, 12, 1)):
    return import_wayback(store, last=last)


def covered(store):
    with store.reading() as connection:
        rows = [row for row in coverage(connection) if row["year"] == 2021]
    return {key for row in rows for key in row if row[key] == 1} - {"sites"}


def test_it_pages_through_the_index_and_fetches_each_text_once_and_raw(store, archive):
    site = WatchedSite(store)
    assert search(store).new_checks == 6
    assert [f"{v['first_seen']:%F}" for v in site.versions] == ["2021-01-11", "2021-05-11"]
    played = [path for path in archive.server.paths if path.startswith("/web/")]
    assert len(played) == 3
    assert all("id_/" in path for path in played)
    assert sum("resumeKey" in path for path in archive.server.paths) == 2


def test_it_keeps_to_the_archives_pace_and_waits_as_long_as_it_is_told(store, archive):
    WatchedSite(store)
    times = []

    def limit_the_second(request):
        if request.path.startswith("/cdx"):
            times.append(store.clock.now())
        return Reply("", 429, {"Retry-After": "120"}) if len(archive.server.paths) == 2 else None

    archive.interrupt = limit_the_second
    assert search(store).faults == []
    pauses = [later - earlier for earlier, later in pairwise(times)]
    assert pauses[1] == timedelta(seconds=120)
    assert min(pauses) >= timedelta(seconds=2.5)


def test_a_run_that_the_archive_stops_resumes_with_the_next_site(store, archive):
    shop, bank = WatchedSite(store), WatchedSite(store, BANK)
    archive.interrupt = lambda request: Reply("", 429) if "bank" in request.path else None
    assert "slow down" in search(store).faults[0]
    assert (len(shop.versions), len(bank.versions)) == (2, 0)
    archive.interrupt = lambda request: None
    archive.server.requests.clear()
    assert search(store).faults == []
    assert len(bank.versions) == 2
    assert not any("shop" in path for path in archive.server.paths)


def test_a_longer_search_adds_only_the_new_months(store, archive):
    site = WatchedSite(store)
    assert search(store, date(2021, 3, 1)).checks == 3
    assert search(store).checks == 3
    assert len(site.versions) == 2


@pytest.mark.parametrize("fault", [Reply("", 503), Reply("<h1>Temporarily offline</h1>")])
def test_an_outage_is_not_taken_for_an_empty_archive(store, archive, fault):
    site = WatchedSite(store)
    archive.interrupt = lambda request: fault
    [said] = search(store).faults
    assert not re.search(r"[a-z]{2}|[(']", said.say("ar").replace(site.url, ""))
    archive.interrupt = lambda request: None
    search(store)
    assert len(site.versions) == 2


@pytest.mark.parametrize("service", ["/cdx", "/web"])
def test_a_web_filter_is_not_taken_for_the_archive(store, archive, service):
    site = WatchedSite(store)
    to_its_page = {"Location": f"{archive.server.origin}/blocked?url=/web/20210110000000id_/x"}
    for answer in (Reply("Denied", 403), Reply(SOFT_404), Reply("", 302, to_its_page)):
        archive.interrupt = lambda request, a=answer: (
            a if request.path.startswith(service) else None
        )
        assert "web filter" in search(store).faults[0]
        assert covered(store) == set()
    archive.interrupt = lambda request: None
    assert search(store).faults == []
    assert len(site.versions) == 2


@pytest.mark.parametrize(
    ("withheld", "status", "known"),
    [("/cdx", 403, "not_archived"), ("/web", 200, "unreadable"), ("/privacy$", 403, "unreadable")],
)
def test_an_exclusion_is_no_fault_and_no_missing_policy(store, archive, withheld, status, known):
    site, refusal = WatchedSite(store), Reply(EXCLUDED, status, EXCLUSION)
    archive.interrupt = lambda request: refusal if re.search(withheld, request.path) else None
    totals = search(store)
    assert (totals.faults, totals.excluded, covered(store)) == ([], [site.url], {known})
    archive.server.requests.clear()
    search(store)
    assert archive.server.requests == []


def test_a_capture_of_another_day_does_not_take_this_date(store, archive):
    site = WatchedSite(store)
    later = Reply(policy_html("rights"), 200, {"Memento-Datetime": "Mon, 01 May 2023 00:00:00 GMT"})
    archive.interrupt = lambda request: later if "/web/202105" in request.path else None
    search(store)
    assert [version["regressions"] for version in site.versions] == [[]]


def test_what_the_first_format_found_absent_is_searched_for_again(any_store, web):
    store, site, page = any_store, WatchedSite(any_store), Part(SHOP, SOFT_404.encode())
    false = Past("2021-02-20", SHOP)
    store.settings.backfill.wayback_url = Wayback(web, months_of(SHOP)).server.origin
    add_captures(store, site.id, [Capture(false.at, "wayback", read_policy([page]), (page,))])
    with store.writing() as connection:
        connection.execute(update(t.imports).values(at=None))
        span = {"starts": false.at.replace(year=2020), "ends": false.at.replace(year=2022)}
        connection.execute(insert(t.wayback_searches), {"site_id": site.id, **span})
    assert covered(store) == {"no_policy"}
    assert search(store).new_checks == 6
    assert [version["regressions"] for version in site.versions] == [[], ["breach"]]
    with store.reading() as connection:
        assert [row.at for row in connection.execute(t.withdrawn_checks.select())] == [false.at]
    assert search(store).sites == 0


@pytest.fixture
def hanging(archive):
    """Set once the archive has been asked for a capture, which it never gives."""
    asked, over = threading.Event(), threading.Event()

    def hang(request):
        if request.path.startswith("/web"):
            asked.set()
            over.wait(100)

    archive.interrupt = hang
    yield asked
    over.set()


def test_a_hanging_search_is_stopped_from_the_dashboard(store, hanging):
    WatchedSite(store)
    dashboard, page = Dashboard(store), "/reports/backfill"
    assert f"{page}/wayback/stop" in dashboard.submit(f"{page}/wayback").text
    assert hanging.wait(60)
    dashboard.submit(f"{page}/wayback/stop")
    assert "لم يكتمل البحث" in dashboard.words(page, lang="ar")
    assert "you asked it to stop" in dashboard.words(page, lang="en")
    assert covered(store) == set()


def test_a_hanging_search_is_stopped_by_ctrl_c(tmp_path, archive, hanging):
    (folder := tmp_path / "own").mkdir()
    marsad = Marsad(folder, backfill={"wayback_url": archive.server.origin})
    marsad.run("sites", "add", SHOP)
    with marsad.start("backfill", "wayback", stderr=subprocess.PIPE) as running:
        assert hanging.wait(60)
        running.send_signal(signal.SIGINT)
        assert "resume" in running.communicate(timeout=30)[1]
    assert running.returncode == 1


def test_one_copy_that_will_not_play_does_not_lose_the_others(store, archive):
    site = WatchedSite(store)
    archive.copies = archive.copies[:10]
    archive.interrupt = lambda request: Reply("", 500) if "/web/202105" in request.path else None
    assert "HTTP 500" in search(store).faults[0]
    assert [f"{v['last_seen']:%F}" for v in site.versions] == ["2021-04-11"]


def test_the_archive_is_reached_only_within_the_allowed_networks(store, web):
    WatchedSite(store)
    outside = web.site(address="127.0.0.2")
    store.settings.crawl.allow_networks = ["127.0.0.1/32"]
    store.settings.backfill.wayback_url = outside.origin
    assert "allow_networks" in search(store).faults[0]
    assert outside.requests == []


def test_a_redirect_out_of_the_archive_is_not_followed_to_the_live_web(store, archive, web):
    site, live = WatchedSite(store), web.site({"*": policy_html()})
    away = Reply("", 302, {"Location": f"{live.origin}/privacy"})
    archive.interrupt = lambda request: away if request.path.endswith("/privacy") else None
    search(store)
    assert (live.requests, site.versions) == ([], [])


def test_requests_go_through_the_proxy(store, archive, web):
    WatchedSite(store)
    proxy = web.site({"*": "[]"})
    store.settings.crawl.proxy = proxy.origin
    assert search(store).faults == []
    assert proxy.paths[0].startswith(f"{archive.server.origin}/cdx/")
    assert archive.server.requests == []
