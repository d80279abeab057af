"""Running recurring jobs on APScheduler. Jobs do what the database says is due."""

import logging
import queue
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from apscheduler.events import EVENT_JOB_ERROR, EVENT_JOB_EXECUTED, JobExecutionEvent
from apscheduler.executors.base import BaseExecutor, run_job
from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.triggers.base import BaseTrigger
from sqlalchemy.exc import SQLAlchemyError

from db.engine import confirm_locks
from documents.errors import InputError
from monitor.runtime.faults import cause_of, is_outside_fault
from monitor.settings.cadence import next_time

_FIRST_REST = timedelta(seconds=1)
_IDLE_SECONDS = 15
_LATE_JOBS_RUN_ONCE = {"misfire_grace_time": None, "coalesce": True, "max_instances": 1}


@dataclass(frozen=True)
class Job:
    name: str
    work: Callable[[], timedelta | None]  # may return how soon to run again
    cadence: str  # an interval or a cron line
    last_done: datetime | None = None  # from the database. Without it, the job starts at once
    is_long: bool = False  # long jobs take turns, and Ctrl-C interrupts them
    longest_rest: timedelta = timedelta(minutes=1)  # after faults in a row
    stop: Callable[[], None] = lambda: None  # ends its work early, as no signal reaches its thread


class Scheduler:
    def __init__(self, jobs: Sequence[Job], tell: Callable[[str], None]) -> None:
        self._jobs = {job.name: job for job in jobs}
        self._tell = tell
        self._rests: dict[str, timedelta] = {}
        self._long = _InTurn()
        # It would log each fault again, and each tick that finds its job still running.
        logging.getLogger("apscheduler").setLevel(logging.CRITICAL)
        self.timer = BackgroundScheduler(
            timezone=UTC, job_defaults=_LATE_JOBS_RUN_ONCE, executors={"long": self._long}
        )
        self.timer.add_listener(self._after, EVENT_JOB_EXECUTED | EVENT_JOB_ERROR)

    def run(self) -> None:
        """Until interrupted, or until a lock that this thread holds is lost."""
        for job in self._jobs.values():
            self._add(job)
        self.timer.start()
        try:
            while True:
                self._long.run_next(_IDLE_SECONDS)
                _confirm_the_lead()
                self._follow_the_clock()
        finally:
            for job in self._jobs.values():
                job.stop()
            self.timer.pause()
            self.timer.remove_all_jobs()  # waits for any that is being handed out
            self.timer.shutdown(wait=False)

    def _add(self, job: Job) -> None:
        due = now = datetime.now(UTC)
        if job.last_done and job.last_done <= now:
            due = max(next_time(job.cadence, job.last_done), now)
        self.timer.add_job(
            job.work,
            _Cadence(job.cadence),
            id=job.name,
            executor="long" if job.is_long else "default",
            next_run_time=due,
        )

    def _after(self, event: JobExecutionEvent) -> None:
        if event.job_id not in self._jobs:
            return
        job, wait = self._jobs[event.job_id], event.retval
        if event.exception:
            wait = self._rest_after(job, event.exception, event.traceback)
        else:
            self._rests.pop(job.name, None)
        if wait is not None:
            # As a job of its own: a quick job is heard of before its usual next time is set.
            self.timer.add_job(self._run_again, args=[job.name, datetime.now(UTC) + wait])

    def _run_again(self, name: str, at: datetime) -> None:
        self.timer.modify_job(name, next_run_time=at)

    def _rest_after(self, job: Job, error: Exception, frames: str) -> timedelta:
        rest = self._rests.get(job.name, _FIRST_REST)
        self._rests[job.name] = min(rest * 2, job.longest_rest)
        lines = [cause_of(error)]
        if not (is_outside_fault(error) or isinstance(error, InputError | SQLAlchemyError)):
            lines = [*traceback.format_exception_only(error), *frames.splitlines()]
        self._tell(f"The job `{job.name}` failed, and runs again in {rest.seconds} s: {lines[0]}")
        for line in lines[1:]:
            self._tell(line)
        return rest

    def _follow_the_clock(self) -> None:
        """Times that were worked out while the clock ran fast would hold their jobs for as long."""
        for planned in self.timer.get_jobs():
            job, now = self._jobs.get(planned.id), datetime.now(UTC)
            if job and planned.next_run_time > next_time(job.cadence, now) + job.longest_rest:
                planned.modify(next_run_time=now)
        self.timer.wakeup()  # it sleeps by a clock that does not jump


def _confirm_the_lead() -> None:
    try:
        confirm_locks()
    except SQLAlchemyError as error:
        raise OSError("the database dropped the scheduler's lock") from error


class _Cadence(BaseTrigger):  # type: ignore[misc]
    """Counts from now, so that any number of missed turns is made up by one."""

    def __init__(self, cadence: str) -> None:
        self._cadence = cadence

    def get_next_fire_time(self, previous_fire_time: datetime | None, now: datetime) -> datetime:
        return next_time(self._cadence, now)


class _InTurn(BaseExecutor):  # type: ignore[misc]
    """Runs jobs in the thread that calls `run_next`, as only the main thread gets signals."""

    def __init__(self) -> None:
        super().__init__()
        self._waiting: queue.Queue[tuple[Any, list[datetime]]] = queue.Queue()

    def _do_submit_job(self, job: Any, run_times: list[datetime]) -> None:
        self._waiting.put((job, run_times))

    def run_next(self, wait_seconds: float) -> None:
        try:
            job, run_times = self._waiting.get(timeout=wait_seconds)
        except queue.Empty:
            return
        events = run_job(job, "default", run_times, "apscheduler")
        for event in events:
            if event.exception and not isinstance(event.exception, Exception):  # such as Ctrl-C
                raise event.exception
        self._run_job_success(job.id, events)
