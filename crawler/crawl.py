"""Jobs in, one result each out. The work is done in a child process that cannot outlive us."""

import pickle
import time
from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from types import SimpleNamespace

from crawler.jobs import Answer, Job, Prepare, Result, Traffic
from crawler.options import CrawlOptions
from crawler.process.parent import Child
from crawler.reasons import because
from crawler.urls import absolute, domain_of

_FRUITLESS_STARTS = 2
_LULL_SECONDS = 0.25
_spares: ContextVar[list[Child] | None] = ContextVar("spares", default=None)


def crawl(
    jobs: Sequence[Job], options: CrawlOptions, prepare: Prepare | None = None
) -> Generator[Result, None, None]:
    """Results come as sites finish. Closing the generator early kills the child and its browser."""
    with closing(crawl_with_lulls(jobs, options, prepare)) as results:
        yield from filter(None, results)


def crawl_with_lulls(
    jobs: Sequence[Job],
    options: CrawlOptions,
    prepare: Prepare | None = None,
    traffic: Traffic | None = None,
) -> Generator[Result | None, None, None]:
    """None says that the next result may be a while, for a caller that stores them in groups.

    The crawl's requests are added to `traffic` when it ends.
    """
    traffic = traffic or Traffic()
    deadline = time.monotonic() + options.pass_seconds
    waiting = dict(enumerate(jobs))
    fruitless = 0
    while waiting and fruitless < _FRUITLESS_STARTS and time.monotonic() < deadline:
        fruitless += 1
        with closing(_run_batch(waiting, options, prepare, deadline, traffic)) as answers:
            for answer in answers:
                if answer:
                    del waiting[answer.number]
                    fruitless = 0
                yield answer.result if answer else None
    reading = because("crawler_failed" if time.monotonic() < deadline else "pass_deadline")
    for job in waiting.values():
        yield Result(job.site_id, reading, memory=job.memory)


@contextmanager
def kept_warm() -> Iterator[None]:
    """Crawls inside this block share one child, so only the first pays for its start."""
    if _spares.get() is not None:
        yield
        return
    spares: list[Child] = []
    token = _spares.set(spares)
    try:
        yield
    finally:
        _spares.reset(token)
        for child in spares:
            child.finish()


def lane_of(job: Job) -> str:
    """Jobs with the same lane go to one host or platform, and belong in one batch."""
    url = absolute(job.url, "")
    return (job.main_memory or job.memory).get("platform") or (domain_of(url) if url else "")


def _run_batch(
    jobs: dict[int, Job],
    options: CrawlOptions,
    prepare: Prepare | None,
    deadline: float,
    traffic: Traffic,
) -> Generator[Answer | None, None, None]:
    """Stops short if the child dies or the deadline passes."""
    spares = _spares.get()
    child = _living(spares) or Child()
    completed = False
    try:
        with suppress(EOFError, OSError):
            # A plain copy of the options saves the child from importing pydantic.
            plain, spider = SimpleNamespace(**dict(options)), next(iter(jobs.values())).spider
            child.send((spider, plain, _lanes(jobs.items()), prepare), deadline)
            while isinstance(answer := child.receive(deadline), Answer):
                yield answer
                if not child.answers_within(_LULL_SECONDS):
                    yield None
            traffic.add(answer)
            completed = True
    finally:
        if not completed:
            child.kill()
        elif spares is None:
            child.finish()
        else:
            spares.append(child)


def _living(spares: list[Child] | None) -> Child | None:
    """One that was killed while it waited must not use up a start of the next crawl."""
    while spares:
        if (child := spares.pop()).is_alive:
            return child
        child.kill()
    return None


def _lanes(jobs: Iterable[tuple[int, Job]]) -> list[list[bytes]]:
    """Longest first. Jobs stay packed until their turn, which keeps a large batch small."""
    lanes = defaultdict(list)
    for number, job in jobs:
        lanes[lane_of(job)].append(pickle.dumps((number, job)))
    return sorted(lanes.values(), key=len, reverse=True)
