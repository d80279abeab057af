from datetime import timedelta

import pytest

from classifier.model import Model
from crawler.jobs import Result
from documents.reading import read_policy
from documents.snapshot import Part
from monitor.pipeline.checks import visits_of
from monitor.pipeline.passes import run_pass
from monitor.pipeline.preparing import prepare
from tests.support.policies import ENGLISH, policy_html
from tests.support.watching import WatchedSite


def is_assessed(site, page):
    store = site.store
    (visit,) = visits_of(store, [site.id])
    result = Result(site.id, read_policy([Part(site.url, page.encode())]))
    prepared = prepare(store.settings.data_folder, visit.job(store.clock.now()), result)
    return prepared.assessment is not None


@pytest.mark.parametrize(
    ("page", "assessed"),
    [
        (policy_html("rights"), True),
        (policy_html(), False),
        (policy_html(footer="عدد الزوار: 5120"), False),
        (policy_html().replace("إلى", "الى"), False),
        (policy_html(extra="آخر تحديث: 2024-01-17"), False),  # today: the history decides
        (ENGLISH, False),
    ],
    ids=["edited", "same", "counter", "respelled", "dated", "english"],
)
def test_the_model_runs_only_on_a_new_arabic_version(store, page, assessed):
    assert is_assessed(WatchedSite(store).see(policy_html()), page) is assessed


def test_a_pass_leaves_assessing_to_the_reading_processes(store, web, monkeypatch):
    server = web.site({"/privacy": policy_html()})
    site = WatchedSite(store, server.url, policy_url=f"{server.url}privacy")
    monkeypatch.delattr(Model, "assess")  # in this process only
    run_pass(store)
    server.pages["/privacy"] = policy_html("rights")
    store.clock.time += timedelta(days=1)
    run_pass(store)
    assert "rights" in site.status["regressions"]
