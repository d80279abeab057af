"""The short form of benchmarks/faults.py."""

import random
import threading

import psutil
import pytest

from crawler.browser import find_browser
from tests.support.commands import Marsad
from tests.support.stores import LOOPBACK
from tests.support.upheaval import Upheaval, wait_until
from tests.support.web_pages import shell


def test_kills_on_sqlite_lose_nothing(tmp_path):
    with Upheaval(tmp_path) as world:
        world.first_round()
        assert world.kill_in_a_round(["scheduler", "crawler"], random.Random(1)).total()
        world.assert_nothing_lost()


def test_kills_among_workers_lose_nothing(tmp_path, postgres):
    with Upheaval(tmp_path, postgres.new_database(), workers=1) as world:
        world.first_round()
        world.start_workers()
        assert world.kill_in_a_round(["scheduler", "worker"], random.Random(2)).total()
        world.assert_nothing_lost()


@pytest.mark.skipif(not find_browser(), reason="needs a browser")
def test_a_kill_in_mid_render_leaves_no_browser(tmp_path, web):
    """Even when the crawler, which would have closed it, is killed too."""
    rendering = threading.Event()
    site = web.site({"/privacy": shell("fetch('/text')")})
    site.pages["/text"] = lambda _: rendering.set() or web.hang()
    marsad = Marsad(tmp_path, crawl=LOOPBACK)
    marsad.run("sites", "add", site.url, "--policy-url", f"{site.url}privacy")
    with marsad.start("crawl") as crawl:
        assert rendering.wait(120)
        command = psutil.Process(crawl.pid)
        family = command.children(recursive=True)
        assert any("chrom" in process.name() or "headless" in process.name() for process in family)
        for victim in [*command.children(), command]:
            victim.kill()
    wait_until(lambda: not any(map(_is_alive, family)), "the browser to end")


def _is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
