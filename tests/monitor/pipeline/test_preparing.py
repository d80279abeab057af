from datetime import timedelta

from classifier.model import Model
from documents.reading import read_policy
from documents.snapshot import Part
from monitor.pipeline.passes import run_pass
from monitor.pipeline.preparing import prepare
from tests.support.policies import ENGLISH, policy_html
from tests.support.watching import WatchedSite


def test_the_model_runs_only_on_arabic(tmp_path):
    readings = (read_policy([Part("", page.encode())]) for page in (policy_html(), ENGLISH))
    arabic, english = (prepare(tmp_path, reading) for reading in readings)
    assert "rights" in arabic.assessment.present
    assert (english.assessment, bool(english.wording)) == (None, True)


def test_only_a_first_version_is_assessed_in_the_reading_processes(store, web, monkeypatch):
    server = web.site({"/privacy": policy_html()})
    site = WatchedSite(store, server.url, policy_url=f"{server.url}privacy")
    assess, here = Model.assess, []
    monkeypatch.setattr(Model, "assess", lambda *given: here.append(given) or assess(*given))
    run_pass(store)
    assert not here
    server.pages["/privacy"] = policy_html("rights")
    store.clock.time += timedelta(days=1)
    run_pass(store)
    assert ("rights" in site.status["regressions"], len(here)) == (True, 1)
