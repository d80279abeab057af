from contextlib import contextmanager
from dataclasses import replace

import pytest
from sqlalchemy import delete, func, select

from classifier import model as models
from classifier.findings import Comparison, Finding, Rewrite
from db import tables as t
from documents.document import Document
from monitor.history.storing import DERIVED
from monitor.operations.verify import verify
from monitor.pipeline import editions, sharing
from tests.support.policies import policy_html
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


def test_a_new_reader_reads_every_stored_snapshot_again(store, monkeypatch):
    site = WatchedSite(store).see(policy_html(), policy_html(extra=NOTE))
    read_policy = editions.read_policy

    def without_the_note(parts):
        reading = read_policy(parts)
        blocks = tuple(block for block in reading.document.blocks if block.text != NOTE)
        return replace(reading, document=Document(blocks))

    monkeypatch.setattr(editions, "read_policy", without_the_note)
    monkeypatch.setattr(editions, "READER_VERSION", editions.READER_VERSION + 1)
    assert editions.reassess(store).snapshots_read == 2
    assert (site.status["versions"], site.alerts) == (1, [])


def test_a_check_made_during_a_reassessment_is_kept(any_store):
    site = WatchedSite(any_store).see(policy_html())

    @contextmanager
    def after_a_pass():
        site.see(policy_html(extra=NOTE))
        yield

    @contextmanager
    def while_drafting(label):
        yield lambda done, total: None
        if site.status["versions"] == 2:
            site.see(policy_html())

    editions.reassess(any_store, while_drafting, after_a_pass())
    assert site.status["versions"] == 3
    assert verify(any_store).ok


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
