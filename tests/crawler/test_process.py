"""Each job gets one result and nothing is left running, whatever dies."""

import asyncio
import contextvars
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime

import psutil
import pytest

from crawler.browser import find_browser
from crawler.crawl import crawl, kept_warm
from crawler.jobs import Job
from crawler.options import CrawlOptions
from crawler.process.readers import Readers
from tests.support.web import LOOPBACK, home_page
from tests.support.web_pages import POLICY, shell

PARENT = """
import sys, datetime
from crawler.crawl import crawl, CrawlOptions, Job
job = Job(1, sys.argv[1], datetime.datetime.now(datetime.UTC))
list(crawl([job], CrawlOptions(allow_networks=["127.0.0.0/8"], delay_seconds=0)))
"""


def start(*sites, prepare=None, **options):
    now = datetime.now(UTC)
    jobs = [Job(number, site.url, now, memory={"failures": 1}) for number, site in enumerate(sites)]
    return crawl(jobs, CrawlOptions(allow_networks=LOOPBACK, delay_seconds=0, **options), prepare)


def cold(call, *arguments):
    """Outside the warm child that other tests share."""
    return contextvars.Context().run(call, *arguments)


@pytest.fixture
def started():
    before = set(psutil.Process().children(recursive=True))
    return lambda: [
        each for each in psutil.Process().children(recursive=True) if each not in before
    ]


def survivors(processes):
    for _ in range(100):
        processes = [each for each in psutil.wait_procs(processes, 0.1)[1] if _runs(each)]
    return processes


def _runs(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def end(process):
    """Its parent is left to find out."""
    process.kill()
    os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)


def good_site(web):
    return web.site({"/": home_page(), "/privacy": POLICY})


def test_results_stream_nothing_listens_and_closing_kills(web, started):
    results = start(web.site({"*": web.hang}), good_site(web))
    assert cold(next, results).site_id == 1
    processes = started()
    assert len(processes) >= 2
    assert not [c for each in processes for c in each.net_connections() if c.status == "LISTEN"]
    results.close()
    assert not survivors(processes)


def test_a_killed_child_is_replaced_and_no_result_is_doubled(web, started):
    killed = threading.Event()
    late = good_site(web)
    late.pages["/privacy"] = lambda _: killed.wait(60) and POLICY
    results = start(late, good_site(web))
    assert cold(next, results).site_id == 1
    processes = started()
    processes[0].kill()
    killed.set()
    assert [(r.site_id, r.reading.state) for r in cold(list, results)] == [(0, "ok")]
    assert not survivors(processes + started())


def test_a_killed_reader_is_replaced_and_results_are_prepared_in_it(web, started):
    killed = threading.Event()
    late = good_site(web)
    late.pages["/privacy"] = lambda _: killed.wait(60) and POLICY
    results = start(late, good_site(web), prepare=bool)
    assert cold(next, results).site_id == 1
    for reader in started()[1:]:
        reader.kill()
    killed.set()
    assert [result.prepared for result in cold(list, results)] == [True]


def test_a_child_that_died_while_idle_leaves_the_next_crawl_both_its_tries(web, started):
    site = good_site(web)

    def kill_the_child(_):
        site.pages["/"] = home_page()
        end(started()[0])
        return home_page()

    @kept_warm()
    def two_crawls():
        list(start(site))
        end(started()[0])
        site.pages["/"] = kill_the_child
        return list(start(site))

    assert [result.reading.state for result in cold(two_crawls)] == ["ok"]


def die_once(marker):
    if not marker.exists():
        marker.touch()
        os._exit(1)
    return "read"


def test_a_reader_that_died_while_idle_leaves_the_next_page_both_its_tries(tmp_path):
    async def two_calls():
        with closing(Readers()) as readers:
            end(psutil.Process(await readers.run(os.getpid, (), 60)))
            return await readers.run(die_once, (tmp_path / "died",), 60)

    with ThreadPoolExecutor() as pool:  # Playwright's loop may be running in this thread
        assert pool.submit(asyncio.run, two_calls()).result() == "read"


def test_the_deadline_of_a_pass_ends_it_and_loses_no_memory(web, started):
    (result,) = cold(list, start(web.site({"*": web.hang}), pass_seconds=0.3))
    assert (result.reading.reason, result.memory) == ("pass_deadline", {"failures": 1})
    assert not survivors(started())


def test_a_child_that_cannot_start_still_gives_each_job_a_result(web, monkeypatch):
    monkeypatch.setattr(sys, "executable", "false")
    results = cold(list, start(good_site(web), good_site(web)))
    assert [result.reading.reason for result in results] == ["crawler_failed"] * 2


@pytest.mark.skipif(not find_browser(), reason="needs a Chromium")
@pytest.mark.parametrize("victim", ["parent", "parent and child"])
def test_no_browser_outlives_a_kill(web, victim):
    rendering = threading.Event()
    site = web.site({"/": home_page(), "/privacy": shell("fetch('/text')")})
    site.pages["/text"] = lambda _: rendering.set() or web.hang()
    with subprocess.Popen([sys.executable, "-c", PARENT, site.url]) as parent:
        try:
            assert rendering.wait(120)
            processes = psutil.Process(parent.pid).children(recursive=True)
            if victim != "parent":
                processes[0].kill()
        finally:
            parent.kill()
    assert len(processes) > 4
    assert not survivors(processes)
