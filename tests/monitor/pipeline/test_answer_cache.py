import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from classifier.networks.network import FOLDER, Network
from classifier.verdicts import judged
from documents.reading import read_policy
from documents.snapshot import Part
from monitor.pipeline import answer_cache
from monitor.pipeline.answer_cache import cached_answers, trim_answers
from tests.support.policies import policy_html


def document(*without):
    page = Part(
        "https://a.example.sa", policy_html(*without).encode(), {"content-type": "text/html"}
    )
    return read_policy([page]).document


@pytest.fixture
def assess(store, monkeypatch):
    """As a new process would. Also gives how many sentences the network had to read."""
    runs, run = [], store.model.network._run
    monkeypatch.setattr(Network, "_run", lambda _, tokens: runs.append(1) or run(tokens))

    def assess(text, digest=None):
        runs.clear()
        network = Network(FOLDER / "sentences")
        network.digest = digest or network.digest
        with cached_answers(store.settings.data_folder):
            return replace(store.model, network=network).assess(text), len(runs)

    return assess


def test_only_another_network_or_a_new_sentence_is_asked_again(store, assess, monkeypatch):
    _, first = assess(document("breach"))
    assessment, second = assess(document())
    assert (assessment, second) == (replace(store.model).assess(document()), 1)
    assert assess(document("breach"), "retrained")[1] == first > 5
    monkeypatch.setattr(answer_cache, "_MOST_KEPT", first)
    trim_answers(store.settings.data_folder)
    assert [assess(document("breach"), digest)[1] for digest in ("retrained", None)] == [0, first]


@pytest.fixture
def file(store):
    return store.settings.data_folder / "cache" / "answers.db"


def test_a_damaged_file_changes_no_verdict_and_is_replaced(store, assess, file):
    expected = assess(document())
    file.write_bytes(b"torn" * 2000)
    assert assess(document()) == expected
    trim_answers(store.settings.data_folder)
    assert [assess(document()) for _ in range(2)] == [expected, (expected[0], 0)]


@pytest.mark.parametrize(
    "damaged",
    ["zeroblob(length(answer))", "substr(answer, 2)", "(SELECT min(answer) FROM answers)"],
)
def test_a_damaged_answer_changes_no_verdict(assess, file, damaged):
    expected, _ = assess(document())
    with closing(sqlite3.connect(file)) as cache, cache:
        cache.execute(f"UPDATE answers SET answer = {damaged}")
    assert assess(document())[0] == expected


def test_the_file_is_private_and_stops_growing(assess, file, monkeypatch):
    monkeypatch.setattr(answer_cache, "_MOST_PAGES", 5)
    assessment, asked = assess(document())
    assert (file.stat().st_size, file.stat().st_mode & 0o077) == (5 * 4096, 0)
    again, asked_again = assess(document())
    assert (again, 0 < asked_again < asked) == (assessment, True)


def test_a_folder_that_cannot_hold_it_changes_no_verdict(store, assess, file):
    file.parent.write_text("a file is in the way")
    assert assess(document())[0] == replace(store.model).assess(document())
    trim_answers(store.settings.data_folder)


def test_a_model_judges_the_sentences_that_versions_share_once(store, monkeypatch):
    model, scored, linear_odds = replace(store.model), [], judged.linear_odds
    model.assess(document("breach"))
    monkeypatch.setattr(
        judged, "linear_odds", lambda said, by: scored.extend(said) or linear_odds(said, by)
    )
    whole = model.assess(document())
    assert len(scored) == 1
    assert whole == replace(store.model).assess(document())
