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


def test_a_damaged_cache_changes_no_verdict(store, assess):
    expected = assess(document())
    (store.settings.data_folder / "cache" / "answers.db").write_bytes(b"torn" * 2000)
    assert assess(document()) == expected


def test_a_model_judges_the_sentences_that_versions_share_once(store, monkeypatch):
    model, scored, linear_odds = replace(store.model), [], judged.linear_odds
    model.assess(document("breach"))
    monkeypatch.setattr(
        judged, "linear_odds", lambda said, by: scored.extend(said) or linear_odds(said, by)
    )
    whole = model.assess(document())
    assert len(scored) == 1
    assert whole == replace(store.model).assess(document())
