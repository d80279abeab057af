"""What the dashboard keeps between requests never differs from what it would read afresh."""

from copy import copy
from datetime import date, timedelta

from benchmarks.dashboard_addresses import routes_left_out
from crawler.jobs import Sibling
from monitor.backfill.withdrawing import withdraw_import
from monitor.history.spans import Lens
from monitor.pipeline.siblings import add_side
from monitor.regulator.cases.actions import Details
from monitor.regulator.cases.sweeps import Aim, open_sweep
from monitor.sites.registry import set_archived
from tests.support.dashboard import Dashboard
from tests.support.policies import ENGLISH, policy_html
from tests.support.stores import START
from tests.support.watching import WatchedSite

WHOLE, CUT = policy_html(), policy_html("breach")
SHORT = policy_html("collection", "sharing", "retention")


def shown(dashboard):
    state = dashboard.server_state
    study = state.studies.of(state.site_cache.now(), Lens(), "both")
    _, read_at = study.readings(START - timedelta(days=99), START + timedelta(days=999), "all")
    pages = ("/changes?kind=editions", "/cases/sweeps/new?of=/sites", "/cases/sweeps/1")
    return [study.families, read_at.tolist(), *map(dashboard.api, pages)]


def test_it_follows_every_kind_of_write(any_store):
    store = any_store
    bank, shop, cafe = (WatchedSite(store, f"https://{n}.example.sa").see(CUT) for n in "abc")
    english = copy(bank)
    with store.writing() as connection:
        english.id = add_side(connection, bank.id, Sibling(f"{bank.url}/en", "general", "en"))
    english.see(ENGLISH)
    open_sweep(store, Aim([bank.id], ["breach"]), "", Details(deadline=date(2025, 1, 1)), "author")

    def archive():
        with store.writing() as connection:
            set_archived(connection, bank.id, store.clock.now())

    running = Dashboard(store)
    before = shown(running)
    for write in (
        lambda: shop.see(CUT, after=timedelta(days=40)),
        lambda: bank.see(WHOLE),
        lambda: english.see(ENGLISH),  # only now is it known not to have changed
        lambda: (shop.see(SHORT), cafe.see(SHORT)),
        lambda: bank.backfill(SHORT, START - timedelta(days=50)),
        lambda: withdraw_import(
            store, running.api("/reports/imports")["imports"][0]["id"], "admin"
        ),
        archive,
    ):
        write()
        assert before != (before := shown(running))
        assert before == shown(Dashboard(store))


def test_the_benchmark_times_every_route():
    assert routes_left_out() == []
