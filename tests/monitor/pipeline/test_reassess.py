from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from functools import partial

import pytest
from sqlalchemy import delete, func, select

from classifier import model as models
from classifier.findings import Comparison, Finding, Rewrite
from crawler.jobs import Sibling
from db import tables as t
from db.locks import exclusive
from documents.document import Document
from documents.errors import InputError
from documents.reading import READER_VERSION, read_policy
from monitor.history.storing import DERIVED
from monitor.operations.backup import back_up, restore
from monitor.operations.verify import verify
from monitor.pipeline import assessing, editions, reassessor, rereading, sharing
from monitor.pipeline.main_document import choose_main
from monitor.pipeline.reviewing import Decision, review_finding
from monitor.pipeline.siblings import add_side
from monitor.research.audits.sampling import draw_audit
from monitor.research.exports.dataset import export
from monitor.research.freezes import make_freeze
from tests.support import watching
from tests.support.dashboard import Dashboard
from tests.support.policies import policy_html
from tests.support.stores import open_store
from tests.support.watching import WatchedSite

NOTE = "قد نحدّث هذه السياسة من وقت لآخر."


class StricterModel:
    """Finds no `breach`, takes NOTE for a loss, and counts its calls."""

    id = "stricter"

    def __init__(self, model):
        self._model, self.calls = model, 0

    def assess(self, document):
        self.calls += 1
        assessment = self._model.assess(document)
        lost = {"breach": Finding(False, 0.9, False)}
        return replace(assessment, model_id=self.id, findings=assessment.findings | lost)

    def compare(self, *_):
        return Comparison((Rewrite("", (NOTE,), 9.0, 0.0, is_insertion=True),))


def install_stricter_model(store, monkeypatch):
    stricter = StricterModel(store.model)
    monkeypatch.setattr(models, "load_model", lambda folder: stricter)
    store.reload_model()
    return stricter


def assessments(store):
    with store.reading() as connection:
        return connection.scalar(select(func.count()).select_from(t.assessments))


def test_a_new_model_rescores_the_whole_history_and_never_alerts(any_store, monkeypatch):
    site = WatchedSite(any_store).see(policy_html(), policy_html(extra=NOTE))
    before = [version["score"] for version in site.versions]
    stricter = install_stricter_model(any_store, monkeypatch)
    site.see(*[policy_html(extra=NOTE)] * 3)
    after = [version["score"] for version in site.versions]
    assert before[0] == before[1] > after[0] == after[1]
    assert site.status["regressions"] == ["promise_weakened"]
    assert (site.alerts, stricter.calls, assessments(any_store)) == ([], 2, 4)


def test_an_interrupted_reassessment_changes_no_figure_and_resumes(store, monkeypatch):
    sites = [
        WatchedSite(store, f"https://{name}.example.sa").see(policy_html(extra=f"{NOTE} {name}"))
        for name in "ab"
    ]
    before = [site.status["score"] for site in sites]
    stricter = install_stricter_model(store, monkeypatch)

    @contextmanager
    def interrupt(label):
        def report(done, total):
            raise KeyboardInterrupt

        yield report

    with pytest.raises(KeyboardInterrupt):
        editions.reassess(store, interrupt)
    assert ([site.status["score"] for site in sites], stricter.calls) == (before, 1)
    editions.reassess(store)
    assert all(site.status["score"] < before[0] for site in sites)
    assert stricter.calls == 2


def install_reader_that_skips_the_note(monkeypatch):
    def without_the_note(parts):
        reading = read_policy(parts)
        blocks = tuple(block for block in reading.document.blocks if block.text != NOTE)
        return replace(reading, document=Document(blocks))

    for module in (rereading, watching):
        monkeypatch.setattr(module, "read_policy", without_the_note)
    for module in (editions, assessing):
        monkeypatch.setattr(module, "READER_VERSION", READER_VERSION + 1)


def test_a_new_reader_reads_every_stored_snapshot_again(store, monkeypatch):
    site = WatchedSite(store).see(policy_html(), policy_html(extra=NOTE))
    install_reader_that_skips_the_note(monkeypatch)
    assert editions.reassess(store).snapshots_read == 2
    assert (site.status["versions"], site.alerts) == (1, [])


def test_a_process_of_another_release_stores_no_reading_as_the_new_readers(store, monkeypatch):
    """Its pass began before the upgrade. What only its reader sees would be a new version."""
    site = WatchedSite(store).see(policy_html())
    with monkeypatch.context() as patch:
        install_reader_that_skips_the_note(patch)
        editions.announce(store)
    monkeypatch.setattr(watching, "bring_up_to_date", lambda _: None)
    with pytest.raises(InputError, match="another release"):
        site.see(policy_html(extra=NOTE))
    assert len(site.versions) == 1


def test_a_check_made_after_its_site_was_drafted_is_kept(any_store, monkeypatch):
    site, pages = (
        WatchedSite(any_store).see(policy_html()),
        [policy_html(extra=NOTE), policy_html()],
    )
    monkeypatch.setattr(reassessor, "_MOST_ROUNDS", 2)

    @contextmanager
    def while_drafting(label):
        yield lambda done, total: None
        site.see(pages.pop(0))

    editions.reassess(any_store, while_drafting)
    assert site.status["versions"] == 3
    assert verify(any_store).ok


def test_a_site_that_changes_during_a_reassessment_goes_ahead_and_alerts_once(
    any_store, monkeypatch, tmp_path
):
    store, noted = any_store, policy_html(extra=NOTE)
    same, worse, reviewed = (
        WatchedSite(store, f"https://{name}.example.sa").see(noted, noted) for name in "abc"
    )
    old_model, old_score, dashboard = store.model.id, same.status["score"], Dashboard(store)
    stricter = install_stricter_model(store, monkeypatch)
    install_reader_that_skips_the_note(monkeypatch)

    def finds_breach(site):
        return dashboard.api(f"/sites/{site.id}/versions/1/findings/breach")["finding"]["present"]

    with exclusive(store.engine, "reassess"):  # as by a process that will take hours
        same.see(noted)
        assert (same.status["score"], stricter.calls) == (old_score, 0)
        worse.see(*[policy_html("rights", extra=NOTE)] * 2)
        review_finding(store, reviewed.id, 1, "retention", Decision("reviewer", False))
        assert [finds_breach(site) for site in (same, worse, reviewed)] == [True, False, False]
        assert "rights" in [one["key"] for one in worse.diff()["changes"]]
        assert all(
            dashboard.words(f"/sites/{worse.id}{page}") for page in ("", "/history", "/diff")
        )
        assert export(store, tmp_path / "out", "jsonl")["versions"] == 4
        assert f"{old_model}, stricter" in (tmp_path / "out" / "about.jsonl").read_text()
        for kept_for_ever in (make_freeze, partial(draw_audit, per_sector=1, seed=1)):
            with pytest.raises(InputError, match="being reassessed"):
                kept_for_ever(store, "mixed")
        assert verify(store).damage == []
        (alert,) = worse.alerts
    worse.see(policy_html("rights", extra=NOTE))
    assert "rights" in alert
    assert "breach" not in alert
    assert (same.alerts, worse.alerts, reviewed.alerts) == ([], [alert], [])
    assert reviewed.status["score"] < same.status["score"] < old_score
    assert (make_freeze(store, "whole").model_id, verify(store).damage) == ("stricter", [])


def test_a_backup_made_half_way_carries_on_where_it_is_restored(
    store, monkeypatch, tmp_path_factory
):
    same, worse = (
        WatchedSite(store, f"https://{name}.example.sa").see(policy_html()) for name in "ab"
    )
    old_score = same.status["score"]
    install_stricter_model(store, monkeypatch)
    install_reader_that_skips_the_note(monkeypatch)
    with exclusive(store.engine, "reassess"):
        worse.see(policy_html("rights"))
        file = back_up(store).file
    with open_store(tmp_path_factory.mktemp("elsewhere")) as restored:
        restore(restored, file)
        restored.clock.time, same.store, worse.store = store.clock.time, restored, restored
        assert (editions.is_under_way(restored), verify(restored).damage) == (True, [])
        (alert,) = worse.see(policy_html("rights")).alerts
        assert ("rights" in alert, "breach" in alert, same.alerts) == (True, False, [])
        assert (same.status["score"] < old_score, verify(restored).damage) == (True, [])


def test_a_model_that_is_taken_back_half_way_leaves_no_site_with_it(store, monkeypatch):
    site = WatchedSite(store).see(policy_html())
    score = site.status["score"]
    with monkeypatch.context() as patch, exclusive(store.engine, "reassess"):
        install_stricter_model(store, patch)
        assert site.see(policy_html(extra=NOTE)).status["score"] < score
    store.reload_model()
    editions.bring_up_to_date(store)
    assert (site.status["score"], editions.is_up_to_date(store)) == (score, True)


def test_a_reassessment_that_another_edition_overtook_puts_nothing_in_force(store, monkeypatch):
    site = WatchedSite(store).see(policy_html())
    score = site.status["score"]
    install_stricter_model(store, monkeypatch)

    @contextmanager
    def overtaken(label):
        yield lambda done, total: None
        store.settings.history.gone_after_checks += 1
        editions.announce(store)

    with pytest.raises(InputError, match="another process"):
        editions.reassess(store, overtaken)
    assert site.status["score"] == score


def test_an_overtaken_reassessment_makes_way_at_once(store, monkeypatch):
    for name in "abc":
        WatchedSite(store, f"https://{name}.example.sa").see(policy_html(extra=f"{NOTE} {name}"))
    stricter = install_stricter_model(store, monkeypatch)

    @contextmanager
    def overtaken(label):
        store.settings.history.gone_after_checks += 1
        editions.announce(store)
        yield lambda done, total: None

    with pytest.raises(InputError, match="another process"):
        editions.reassess(store, overtaken)
    assert (stricter.calls, editions.reassess(store).sites, stricter.calls) == (1, 3, 3)


def test_documents_that_trade_places_after_they_were_drafted_keep_their_own(any_store, monkeypatch):
    site = WatchedSite(any_store).see(policy_html())
    app = copy(site)
    with any_store.writing() as connection:
        app.id, app.path = add_side(connection, site.id, Sibling(f"{site.url}/app", "app")), "/app"
    app.see(policy_html("rights"), policy_html("rights", extra=NOTE))
    install_stricter_model(any_store, monkeypatch)
    install_reader_that_skips_the_note(monkeypatch)
    monkeypatch.setattr(reassessor, "_MOST_ROUNDS", 1)

    @contextmanager
    def then_traded(label):
        yield lambda done, total: None
        if label == "Assessing":
            choose_main(any_store, site.id, app.id)

    editions.reassess(any_store, then_traded)
    assert [len(each.versions) for each in (site, app)] == [1, 1]
    assert site.versions[0]["score"] < app.versions[0]["score"]
    assert (site.alerts, app.alerts, verify(any_store).damage) == ([], [], [])


def test_several_processes_give_the_history_that_one_does(any_store, monkeypatch):
    for name in "abcd":
        WatchedSite(any_store, f"https://{name}.example.sa").see(
            policy_html(), *[policy_html("breach", extra=f"{NOTE} {name}")] * 2
        )

    def derived():
        with any_store.reading() as connection:
            tables = (t.readings, t.assessments, *DERIVED)
            return [sorted(map(repr, connection.execute(select(table)))) for table in tables]

    before = derived()
    with any_store.writing() as connection:
        for table in (*DERIVED, t.comparisons, t.assessments, t.readings):
            connection.execute(delete(table))
    monkeypatch.setattr(sharing, "_BATCH", 1)
    monkeypatch.setattr(sharing, "cores", lambda: 2)
    editions.reassess(any_store)
    assert derived() == before
    with any_store.writing() as connection:
        connection.execute(delete(t.spans).filter_by(site_id=3))
    assert [(each.table, each.key) for each in verify(any_store).damage] == [("spans", "site 3")]
