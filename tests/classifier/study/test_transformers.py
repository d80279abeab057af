from dataclasses import replace

import numpy as np
import pytest

from classifier import encoders, extras
from classifier.corpus_files import Clause
from classifier.study.clauses import methods as clause_methods
from classifier.study.clauses import study as clause_study
from classifier.study.finetune import FineTuning, check_model, fit_tags, fit_texts
from classifier.study.policies import study
from classifier.study.policies.options import Options
from documents.errors import InputError
from tests.support.corpora import TOPICS, clauses, policies, tiny_transformer

SAFE, SOLD = TOPICS["protection"], TOPICS["sharing"]


@pytest.fixture(scope="module")
def tuning(tmp_path_factory):
    model = tiny_transformer(tmp_path_factory.mktemp("model"))
    return FineTuning(model, epochs=25, learning_rate=0.02, max_tokens=8)


@pytest.mark.parametrize("targets", [np.array([0, 1]), np.eye(2, dtype=bool)])
def test_fine_tuning_learns_and_reads_past_the_first_chunk(tuning, targets):
    predict = fit_texts([SAFE, SOLD], targets, tuning)
    assert predict([SAFE, SOLD, f"{SAFE} {SOLD} {SOLD}"]).argmax(axis=1).tolist() == [0, 1, 1]


def test_every_word_is_tagged_across_overlapping_chunks(tuning):
    sentence, tags = f"{SAFE} {SOLD} {SAFE}".split(), [0] * 6 + [1] * 6 + [0] * 6
    assert fit_tags([sentence], [tags], 2, replace(tuning, overlap=2))([sentence]) == [tags]


def test_fine_tuning_repeats_from_its_seed(tuning):
    short = replace(tuning, epochs=2, frozen_layers=1)
    first, again, other = (
        fit_texts([SAFE, SOLD], np.array([0, 1]), options)([SAFE]).tolist()
        for options in (short, short, replace(short, seed=1))
    )
    assert first == again != other


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"overlap": 6}, "cannot share 6"),
        ({"max_tokens": 512}, "reads at most 64 tokens"),
        ({"layers": 3}, "has only 2 layers"),
    ],
)
def test_settings_that_the_model_cannot_meet(tuning, change, cause):
    with pytest.raises(InputError, match=cause):
        check_model(replace(tuning, **change))


def test_a_folder_without_a_model(tuning, tmp_path):
    with pytest.raises(InputError, match="Cannot load the model"):
        check_model(replace(tuning, model=str(tmp_path)))


def test_phase_four_stands_beside_the_baselines(tuning):
    tunings = [replace(tuning, epochs=1, max_tokens=32, overlap=n, layers=1) for n in (0, 4)]
    options = Options([], [4], tunings, folds=2, first_folds=1, paper_split=False)
    phase = study.run(policies(8), [], options)["phases"]["4"]
    names = [f"{tuning.model}, overlap 0", f"{tuning.model}, overlap 4", "tfidf-svm", "majority"]
    assert list(phase["splits"]["real"]["methods"]) == names
    assert phase["published_micro_f1"] == {names[0]: 0.88}


def test_a_frozen_encoder_labels_clauses(tuning):
    pytest.importorskip("sentence_transformers")
    options = clause_methods.Options(["encoder"], model=tuning.model)
    assert clause_study.run(clauses(6), clauses(2, seed=1), options)["micro_f1"] > 0.3


@pytest.mark.parametrize("labels", [(4, 5), range(1, 11)])
def test_in_a_blend_the_encoder_decides_what_the_words_cannot(labels, monkeypatch):
    def by_label(texts, *_):
        return np.eye(11)[[text.count("!") for text in texts]]

    monkeypatch.setattr(clause_methods, "embed", by_label)
    corpus = [Clause("نص" + "!" * label, label) for label in labels]
    options = clause_methods.Options(["blend", "marsad"])
    scores = clause_study.run(corpus * 4, corpus, options)["methods"]
    assert scores["blend"]["micro_f1"]["mean"] == 1 > scores["marsad"]["micro_f1"]["mean"]


def test_light_fine_tuning_reads_only_the_first_chunk(tuning):
    predict = fit_texts([SAFE, SOLD], np.array([0, 1]), replace(tuning, light=True))
    assert predict([SOLD, f"{SAFE} {SOLD} {SOLD}"]).argmax(axis=1).tolist() == [1, 0]


def test_a_text_is_encoded_once(tuning, tmp_path, monkeypatch):
    pytest.importorskip("sentence_transformers")
    vectors = encoders.embed([SAFE, SOLD, SAFE], tuning.model, tmp_path)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    monkeypatch.delattr(encoders, "_load")
    assert (encoders.embed([SOLD, SAFE], tuning.model, tmp_path) == vectors[1:]).all()


def test_a_missing_extra_is_named():
    with pytest.raises(InputError, match='Word2Vec needs the "study" extra'):
        extras.require("not_a_module", "study", "Word2Vec")
