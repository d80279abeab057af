"""A full disk, a database that restarts, a mail server that hangs up, and rival processes."""

import re
import resource
import subprocess
import sys
import threading
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from sqlalchemy import select

from db import tables as t
from monitor.alerts.outbox import send_alerts
from monitor.settings.alerts import AlertOptions
from tests.support.mail import MailServer, body
from tests.support.policies import policy_html
from tests.support.postgres import Postgres
from tests.support.upheaval import Upheaval, wait_until
from tests.support.watching import WatchedSite


@pytest.fixture
def own_postgres(postgres):
    """One that no other test needs while it is down."""
    server = Postgres()
    server.start()
    yield server
    server.remove()


def hold(site):
    """Returns the events by which its policy was asked for, and by which it may be sent."""
    asked, release, page = threading.Event(), threading.Event(), site.pages["/privacy"]
    site.pages["/privacy"] = lambda _: asked.set() or (release.wait(120) and page)
    return asked, release


def after_a_first_pass(world):
    world.first_round()
    world.change_sites()


@pytest.mark.skipif(sys.platform != "linux", reason="sets another process's limits")
def test_a_full_disk_ends_a_crawl_clearly_and_run_outlasts_it(tmp_path, monkeypatch):
    """No file may grow past the limit, which is how writes fail when there is no room."""
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # or cut-off bytecode is left behind
    full, roomy = (2048, resource.RLIM_INFINITY), (resource.RLIM_INFINITY,) * 2
    with Upheaval(tmp_path) as world:
        after_a_first_pass(world)
        for command in ("crawl", "backup"):
            done = world.marsad.run(
                command,
                status=1,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, full),
            )
            assert "disk" in done.stderr.splitlines()[-1]
        assert list(world.folder.rglob("*.zip")) == []
        asked, release = hold(world.sites[0])
        world.start("scheduler")
        assert asked.wait(120)
        resource.prlimit(world.running["scheduler"].pid, resource.RLIMIT_FSIZE, full)
        release.set()
        wait_until(lambda: "is the disk full?" in world.log("scheduler"), "the fault")
        resource.prlimit(world.running["scheduler"].pid, resource.RLIMIT_FSIZE, roomy)
        wait_until(world.is_settled, "the pass")
        assert world.stop("scheduler") == 0
        world.assert_nothing_lost()


def test_the_scheduler_and_a_worker_outlast_a_database_restart(tmp_path, own_postgres):
    with Upheaval(tmp_path, own_postgres.new_database(), workers=1) as world:
        after_a_first_pass(world)
        world.start_workers()
        asked, release = hold(world.sites[0])
        world.start("scheduler")
        assert asked.wait(120)
        own_postgres.stop()
        try:
            release.set()
            with pytest.raises(HTTPError, match="503"):
                urlopen(re.search(r"http\S+", world.log("scheduler"))[0] + "/health")
            assert "cannot open the database" in world.marsad.run("status", status=1).stderr
        finally:
            own_postgres.start()
        wait_until(world.is_settled, "the pass")
        assert [world.stop(name) for name in ("scheduler", "worker 0")] == [0, 0]
        world.assert_nothing_lost()


def test_two_crawls_at_once_take_turns(tmp_path):
    with Upheaval(tmp_path) as world:
        after_a_first_pass(world)
        asked, release = hold(world.sites[0])
        with world.marsad.start("crawl") as first:
            assert asked.wait(120)
            with world.marsad.start("crawl", stderr=subprocess.PIPE) as second:
                said = second.stderr.readline()
                release.set()
                second.stderr.read()
        assert (first.returncode, second.returncode) == (0, 0)
        assert "Another pass is running" in said
        world.assert_nothing_lost()


def test_one_scheduler_leads_and_another_takes_over(tmp_path, postgres):
    with Upheaval(tmp_path, postgres.new_database()) as world:
        after_a_first_pass(world)
        asked, release = hold(world.sites[0])
        world.start("first")
        assert asked.wait(120)
        world.start("second")
        wait_until(lambda: "Another scheduler leads" in world.log("second"), "the second")
        world.running["first"].kill()
        release.set()
        wait_until(world.is_settled, "the pass")
        with world.store.reading() as connection:
            passes = connection.scalars(select(t.passes.c.cut_short).order_by("id")).all()
        assert passes == [False, True, False]
        world.assert_nothing_lost()


class HangsUpOnce(MailServer):
    """It takes the message, so the sender cannot know whether it arrived."""

    async def handle_DATA(self, server, session, envelope):
        answer = await super().handle_DATA(server, session, envelope)
        if len(self.messages) == 1:
            server.transport.abort()
        return answer


def test_a_message_cut_off_is_sent_again_under_its_message_id(store):
    server = HangsUpOnce()
    store.settings.alerts = AlertOptions(smtp=server.settings, recipients=["a@example.org"])
    WatchedSite(store).see(policy_html(), *[policy_html("rights")] * 2)
    server.start()
    try:
        attempts = [send_alerts(store) for _ in range(3)]
    finally:
        server.stop()
    assert [(each.sent, each.waiting) for each in attempts] == [(0, 1), (1, 0), (0, 0)]
    first, second = server.messages
    assert (first["Message-ID"], body(first)) == (second["Message-ID"], body(second))
