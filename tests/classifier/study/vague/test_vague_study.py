from dataclasses import replace

import pytest
from threadpoolctl import threadpool_limits

from classifier.llm import LlmOptions
from classifier.study.vague.options import Method, Options, Task, Transfer
from classifier.study.vague.prompting import fit_prompted
from classifier.study.vague.run import run_study
from classifier.study.vague.tasks import cases
from classifier.vagueness.training.corpus import read_corpus
from documents.errors import InputError
from tests.support.annotated import write_corpus
from tests.support.commands import Marsad
from tests.support.corpora import chat_endpoint, chat_model, tiny_transformer


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    return write_corpus(folder / "train", "ABCDEF"), write_corpus(folder / "test", "X")


@pytest.fixture(scope="module")
def policies(corpus):
    return [read_corpus(folder) for folder in corpus]


def study(train, test, llm=None, **options):
    with threadpool_limits(1):
        return run_study(train, test, Options(**options), llm or LlmOptions(), lambda _: None)


def test_the_command_on_one_language_folder(corpus, tmp_path):
    train, test = corpus
    files = ("--train", train, "--test", test / "it", "--output", "report")
    results = Marsad(tmp_path).json("study", "vague", *files, "--method", "structured")
    assert results["macro_f1"] == dict.fromkeys(Task, 1.0)
    assert set(results["end_to_end"].values()) == {1.0}
    assert list(results["by_language"]) == ["it"]
    assert "another split" in (tmp_path / "report" / "report.html").read_text()


def test_the_test_labels_reach_only_the_scoring(policies):
    train, test = policies
    other = {"1": "2", "2": "1", "Open": "Closed", "Closed": "Open"}
    flipped = [
        replace(one, spans=tuple(span._replace(grade=other[span.grade]) for span in one.spans))
        for one in test
    ]
    figures = study(train, flipped, tasks=[Task.LEVEL, Task.TYPE])["macro_f1"]
    assert (figures["level"], figures["type"], figures["cat"]) == (0, 0, None)


def test_one_policy_is_enough_and_an_overlap_is_reported(policies):
    results = study(policies[0][:1], policies[0][:1], methods=[Method.STRUCTURED, Method.SVM])
    assert results["companies_in_both"] == ["a"]
    assert [run["macro_f1"]["cat"] for run in results["runs"]] == [1, 1]


def test_policies_without_annotations_are_refused(policies):
    with pytest.raises(InputError, match="training policies hold no annotated clause"):
        study([replace(policy, spans=()) for policy in policies[0]], policies[1])


def test_the_lexicons_roles_carry_a_model_between_languages(policies):
    runs = study(*policies, tasks=[Task.TYPE], transfers=[Transfer.MULTILINGUAL])["runs"]
    found = {run["setting"]: (*run["by_language"], run["macro_f1"]["type"]) for run in runs[1:]}
    assert found == {"multilingual en>it": ("it", 1), "multilingual it>en": ("en", 1)}


def test_a_transfer_needs_two_languages(policies):
    english = [[policy for policy in side if policy.language == "en"] for side in policies]
    with pytest.raises(InputError, match="A transfer needs"):
        study(*english, transfers=[Transfer.MULTILINGUAL])


@pytest.mark.parametrize(("method", "shots"), [("zero-shot", 0), ("few-shot", 8), ("nearest", 8)])
def test_a_language_model_is_shown_training_examples(policies, method, shots):
    train, test = (cases("level", side) for side in policies)
    with chat_endpoint("Level 1.", "I cannot say") as (url, requests):
        predict = fit_prompted("level", train, method, chat_model(url), 0)
        assert predict(test.items[:2]) == ["1", "2"]
    *shown, asked = (turn["content"] for turn in requests[0]["messages"][1:])
    assert (len(shown), asked) == (2 * shots, test.items[0].text)
    assert method != "nearest" or shown[-2:] == [asked, test.answers[0]]


def test_a_language_models_quotes_become_tags(policies):
    train = cases("spans", policies[0])
    item = train.items[0]._replace(text="We take your name and\nyour  age")
    with chat_endpoint('- "Your name"\nnot there\nyour age') as (url, _):
        predict = fit_prompted("spans", train, "zero-shot", chat_model(url), 0)
        assert predict([item]) == [list("OOBIOBI")]


def test_no_language_model_is_asked_unless_one_is_set(policies):
    with pytest.raises(InputError, match=r"llm\.base_url"):
        study(*policies, methods=[Method.ZERO_SHOT])


def test_fine_tuning_runs_once_for_each_seed_and_an_encoder_once(policies, tmp_path):
    pytest.importorskip("sentence_transformers")
    methods, tasks = [Method.FINETUNE, Method.ENCODER], [Task.KIND, Task.SPANS]
    small = {"model": tiny_transformer(tmp_path / "model"), "epochs": 1, "max_tokens": 32}
    runs = study(*policies, methods=methods, tasks=tasks, limit=8, **small)["runs"]
    assert [(len(run["by_seed"]), list(run["cases"])) for run in runs] == [
        (3, ["kind", "spans"]),
        (1, ["kind"]),
    ]


def test_the_command_blends_by_default_when_it_has_an_encoder(corpus, tmp_path):
    pytest.importorskip("sentence_transformers")
    (train, test), model = corpus, tiny_transformer(tmp_path / "model")
    asked = ("--train", train, "--test", test, "--task", "level", "--model", model)
    results = Marsad(tmp_path).json("study", "vague", *asked)
    assert (results["method"], results["macro_f1"]["level"]) == ("blend", 1)
    assert list((tmp_path / "data" / "cache").glob("*.sqlite"))


def test_both_translations_run_in_both_directions(policies, tmp_path):
    transformers = pytest.importorskip("transformers")
    for pair in ("en-it", "it-en"):
        sizes = {"d_model": 8, "d_ff": 8, "num_layers": 1, "num_heads": 1, "vocab_size": 384}
        config = transformers.T5Config(decoder_start_token_id=0, **sizes)
        transformers.T5ForConditionalGeneration(config).save_pretrained(tmp_path / pair)
        transformers.ByT5Tokenizer().save_pretrained(tmp_path / pair)
    runs = study(
        *policies,
        methods=[Method.SVM],
        tasks=[Task.TYPE, Task.SPANS],
        transfers=[Transfer.TRANSLATE_TRAIN, Transfer.TRANSLATE_TEST],
        translator=str(tmp_path / "{source}-{target}"),
        limit=2,
    )["runs"]
    assert [(run["setting"], *run["by_language"], *run["cases"]) for run in runs[1:]] == [
        ("translate-train en>it", "it", "type", "spans"),
        ("translate-test en>it", "it", "type"),
        ("translate-train it>en", "en", "type", "spans"),
        ("translate-test it>en", "en", "type"),
    ]
