"""Crawling some sites, storing what is found, and confirming what looks worse."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from datetime import timedelta
from functools import partial
from itertools import chain

from crawler.crawl import crawl_with_lulls, kept_warm
from crawler.jobs import Result, Traffic
from monitor.pipeline.live import Pass, record
from monitor.pipeline.preparing import prepare
from monitor.pipeline.side_checks import jobs_for, sides_to_check
from monitor.pipeline.traffic import add_traffic
from monitor.pipeline.visits import Visit, load_visits
from monitor.runtime.progress import Progress
from monitor.store import Store

_MOST_LOOKS = 3  # after the first: enough to learn that a line changes on every fetch
_CHECKS_AT_ONCE = 200
_NEWS_AT_ONCE = 25  # results that bring pages


@kept_warm()
def check_sites(store: Store, site_ids: Sequence[int], during: Pass, progress: Progress) -> None:
    """Safe to repeat: a site that this pass has checked is only confirmed, if it needs that."""
    unsettled = _first_look(store, site_ids, during, progress, "Checking")
    with store.reading() as connection:
        days = store.settings.crawl.rediscover_days
        sides = sides_to_check(connection, site_ids, store.clock.now(), days)
    unsettled |= _first_look(store, sides, during, progress, "Checking other documents")
    for _ in range(_MOST_LOOKS):
        if unsettled:
            unsettled = _look_again(store, sorted(unsettled), during, progress)


def _first_look(
    store: Store, site_ids: Sequence[int], during: Pass, progress: Progress, label: str
) -> set[int]:
    visits = [visit for visit in visits_of(store, site_ids) if _is_wanted(store, visit, during)]
    unsettled = _crawl(store, visits, during, progress, label)
    with store.reading() as connection:
        suspects = load_visits(connection, site_ids, only_suspects=True)
    return unsettled | {visit.site_id for visit in suspects}


def _look_again(
    store: Store, site_ids: Sequence[int], during: Pass, progress: Progress
) -> set[int]:
    visits, seconds = visits_of(store, site_ids), store.settings.crawl.confirm_seconds
    with progress(f"Waiting {seconds:g} s to confirm what has changed") as report:
        report(0, len(visits))
        store.clock.wait(seconds)
    return _crawl(store, visits, during, progress, "Confirming")


def visits_of(store: Store, site_ids: Sequence[int]) -> list[Visit]:
    with store.reading() as connection:
        return load_visits(connection, site_ids)


def _is_wanted(store: Store, visit: Visit, during: Pass) -> bool:
    """Not a suspect of moments ago, left by a pass that was cut short: it must wait its time."""
    if visit.pass_id is not None and visit.pass_id >= during.id:
        return False
    if not (visit.is_suspect and visit.checked_at):
        return True
    wait = timedelta(seconds=store.settings.crawl.confirm_seconds)
    return store.clock.now() - visit.checked_at >= wait


def _crawl(
    store: Store, visits: Sequence[Visit], during: Pass, progress: Progress, label: str
) -> set[int]:
    """Returns the sites that want another look."""
    unsettled: set[int] = set()
    if not visits:
        return unsettled
    now, asked = store.clock.now(), {visit.site_id: visit for visit in visits}
    with store.reading() as connection:
        jobs = jobs_for(connection, visits, now)
    preparing = partial(prepare, store.settings.data_folder)
    traffic = Traffic()
    results = crawl_with_lulls(jobs, store.settings.crawl, preparing, traffic)
    with closing(results), progress(label) as report:
        for group in _groups(results, lambda count: report(count, len(visits))):
            unsettled |= record(store, group, during, asked)
    add_traffic(store, during.id, traffic)
    return unsettled


def _groups(
    results: Iterator[Result | None], on_result: Callable[[int], None]
) -> Iterator[list[Result]]:
    """Results that come close together share a transaction. None of them waits for a slow site."""
    group: list[Result] = []
    count = news = 0
    for result in chain(results, [None]):
        if result:
            group.append(result)
            news += bool(result.parts)
            on_result(count := count + 1)
        if group and (not result or len(group) == _CHECKS_AT_ONCE or news == _NEWS_AT_ONCE):
            yield group
            group, news = [], 0
