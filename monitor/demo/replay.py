"""Crawling the fictional sites, pass after pass, on a clock set two years back."""

from datetime import datetime, timedelta
from pathlib import Path

from crawler.crawl import kept_warm
from crawler.options import CrawlOptions
from monitor.demo.conduct import INSPECTED_AT
from monitor.demo.hosting import FictionalWeb
from monitor.demo.stories import STEPS
from monitor.pipeline.inspecting import inspect_sites
from monitor.pipeline.passes import PassReport, run_pass
from monitor.runtime.clock import SetClock
from monitor.runtime.progress import Progress
from monitor.settings import Settings
from monitor.settings.alerts import AlertOptions, Recipient
from monitor.sites.registry import Entry, Registry
from monitor.store import Store

_BETWEEN_PASSES = timedelta(weeks=8)


def demo_settings(folder: Path) -> Settings:
    """Built without the settings file or the environment, which point at real data."""
    recipients = [
        Recipient(email="regulator@example.org"),
        Recipient(email="finance@example.org", sectors=["finance"], language="en"),
    ]
    return Settings.model_construct(
        database_url=f"sqlite:///{folder / 'data' / 'marsad.db'}",
        data_folder=folder / "data",
        crawl=CrawlOptions(
            allow_networks=["127.0.0.0/8"], delay_seconds=0, browser="never", proxy="none"
        ),
        alerts=AlertOptions(recipients=recipients),
    )


def replay(
    settings: Settings, web: FictionalWeb, until: datetime, progress: Progress
) -> list[PassReport]:
    start = until - timedelta(hours=1) - (STEPS - 1) * _BETWEEN_PASSES
    clock, reports = SetClock(start), []
    with (
        Store.open(settings, clock) as store,
        kept_warm(),
        progress("Replaying two years") as report,
    ):
        _list_sites(store, web)
        for web.step in range(STEPS):
            clock.time = start + web.step * _BETWEEN_PASSES
            reports.append(run_pass(store))
            if web.step in INSPECTED_AT:
                inspect_sites(store)
            report(web.step + 1, STEPS)
    return list(filter(None, reports))


def _list_sites(store: Store, web: FictionalWeb) -> None:
    with store.writing() as connection:
        registry = Registry(store, connection)
        for site, address in web.addresses.items():
            registry.save(Entry(address, site.name, site.sector, site.organisation or site.name))
