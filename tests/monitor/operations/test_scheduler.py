import threading
from datetime import UTC, datetime, timedelta

import pytest

from monitor.operations.backup import back_up
from monitor.operations.jobs import Console, recurring_jobs
from monitor.operations.scheduled_backups import back_up_and_prune
from monitor.operations.scheduler import Job, Scheduler
from monitor.runtime.progress import silent
from tests.support.watching import WatchedSite

AT_ONCE, DAY = timedelta(), timedelta(days=1)


def run_until(done, *jobs, also=lambda scheduler: None):
    """Returns what was logged."""

    def watch():
        also(scheduler)
        if done.wait(0.02):
            raise KeyboardInterrupt
        return AT_ONCE

    said = []
    scheduler = Scheduler([*jobs, Job("watch", watch, "1d", is_long=True)], said.append)
    with pytest.raises(KeyboardInterrupt):
        scheduler.run()
    return said


@pytest.mark.parametrize("is_long", [False, True])
def test_a_job_that_fails_runs_again_and_stops_no_other(is_long):
    done, faults, others = threading.Event(), [ValueError("a bug")], []

    def fails_once():
        if faults:
            raise faults.pop()
        done.set()

    faulty = Job("faulty", fails_once, "1d", is_long=is_long)
    said = run_until(done, faulty, Job("other", lambda: others.append(1), "1d"))
    assert ("`faulty` failed" in said[0], "a bug" in said[0], others) == (True, True, [1])


def test_a_late_job_runs_once_and_one_that_is_not_due_waits():
    now, done, ran = datetime.now(UTC), threading.Event(), []
    last_done = {"late": now - 90 * DAY, "recent": now, "by a fast clock": now + 365 * DAY}
    jobs = [
        Job(name, lambda name=name: ran.append(name), "1d", at, is_long=True)
        for name, at in last_done.items()
    ]
    slow = Job("slow", lambda: done.wait(1.2) or done.set(), "1d", is_long=True)
    run_until(done, slow, *jobs)
    assert sorted(ran) == ["by a fast clock", "late"]


def test_short_jobs_go_on_during_a_long_one():
    done, began = threading.Event(), threading.Event()
    long = Job("long", lambda: began.set() or (done.wait(60) and None), "1d", is_long=True)
    short = Job("short", lambda: done.set() if began.is_set() else AT_ONCE, "1d")
    assert run_until(done, long, short) == []


def test_a_clock_that_is_put_back_holds_up_no_job():
    done, now = threading.Event(), datetime.now(UTC)
    mistakes = [now + 365 * DAY]

    def run_fast(scheduler):
        if mistakes:
            scheduler.timer.modify_job("daily", next_run_time=mistakes.pop())

    assert run_until(done, Job("daily", done.set, "1d", now), also=run_fast) == []


def test_the_last_few_scheduled_backups_are_kept_and_the_last_sets_the_next(any_store):
    def backup_job():
        jobs = recurring_jobs(any_store, Console(print, silent, print, print))
        return next((job for job in jobs if job.name == "backup"), None)

    any_store.settings.backup.keep = 2
    assert (back_up_and_prune(any_store), backup_job().last_done) == (None, None)
    WatchedSite(any_store)
    made = [back_up(any_store).file]
    for _ in range(3):
        any_store.clock.time += DAY
        made.append(back_up_and_prune(any_store))
    assert sorted(made[0].parent.glob("*.zip")) == [made[0], *made[2:]]
    assert backup_job().last_done == any_store.clock.now()
    any_store.settings.backup.keep = 0
    assert backup_job() is None
