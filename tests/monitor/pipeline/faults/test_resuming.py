"""What a pass that was cut short, or overtaken, leaves for the next."""

from contextlib import contextmanager
from datetime import timedelta

import pytest
from sqlalchemy import select

from crawler.crawl import kept_warm
from crawler.jobs import Result
from db import tables as t
from db.copying import count_rows
from monitor.operations.verify import verify
from monitor.pipeline import schedule
from monitor.pipeline.checks import visits_of
from monitor.pipeline.live import Pass, record
from monitor.pipeline.passes import run_pass
from monitor.runtime.progress import silent
from monitor.settings.alerts import AlertOptions
from tests.support.policies import policy_html
from tests.support.watching import DOWN, WatchedSite


@pytest.fixture(scope="module", autouse=True)
def _one_crawler_for_all():
    with kept_warm():
        yield


def checked_once(store, web):
    server = web.site({"/privacy": policy_html()})
    site = WatchedSite(store, server.url, policy_url=f"{server.url}privacy")
    run_pass(store)
    store.clock.time += timedelta(days=1)
    return server, site


def cut_short_after(store, stage):
    @contextmanager
    def progress(label):
        yield lambda done, total: None
        if label == stage:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_pass(store, progress=progress)


@pytest.mark.parametrize("stage", ["Checking", "Confirming"])
def test_the_alert_of_a_pass_cut_short_goes_out_at_once(any_store, web, mail_server, stage):
    any_store.settings.alerts = AlertOptions(smtp=mail_server.settings, recipients=["a@x.org"])
    server, site = checked_once(any_store, web)
    server.pages["/privacy"] = policy_html("rights")
    cut_short_after(any_store, stage)
    assert mail_server.messages == []
    schedule.run_what_is_due(any_store, silent, lambda: None)
    assert (len(mail_server.messages), len(site.alerts)) == (1, 1)
    version = site.versions[-1]
    assert version["last_seen"] - version["first_seen"] == timedelta(seconds=30)
    with any_store.reading() as connection:
        assert connection.scalars(select(t.passes.c.id).filter_by(cut_short=True)).all() == [2]
    assert schedule.run_what_is_due(any_store, silent, lambda: None) is None


def test_a_result_that_another_process_overtook_is_dropped(any_store):
    site = WatchedSite(any_store).see(policy_html())
    asked = {visit.site_id: visit for visit in visits_of(any_store, [site.id])}
    site.see(policy_html("rights"))
    record(any_store, [Result(site.id, DOWN)], Pass(1, any_store.clock.now()), asked)
    assert (site.status["state"], site.status["versions"]) == ("ok", 2)


def test_a_fresh_token_on_every_visit_adds_only_a_check(store, web):
    server, _ = checked_once(store, web)
    token = '<input type="hidden" name="csrf" value="{0}"><script>nonce = "{0}"</script>'
    server.pages["/privacy"] = lambda request: policy_html(footer=token.format(request.at))
    with store.reading() as connection:
        before = count_rows(connection)
    for _ in range(3):
        store.clock.time += timedelta(days=1)
        run_pass(store)
    with store.reading() as connection:
        grown = {name: n - before[name] for name, n in count_rows(connection).items()}
    assert {name: n for name, n in grown.items() if n} == {"checks": 3, "passes": 3}
    assert verify(store).ok
