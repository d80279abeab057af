import pytest

from classifier.catalogue import CATEGORIES
from classifier.corpus_files import read_documents
from classifier.llm import LlmOptions, ask
from classifier.study.policies.synthetic import Request, with_synthetic
from documents.errors import InputError
from tests.support.corpora import chat_endpoint, chat_model, policies, write_policies

REPLY = "نحمي بياناتك ونحفظها في المملكة. " * 10
REAL = policies(2)


def added(source, count, folder, llm=None):
    request = Request(source, count, 42, llm or LlmOptions())
    corpus, _ = with_synthetic(REAL, request, folder, lambda *_: None)
    assert corpus[:2] == REAL
    assert all(policy.synthetic for policy in corpus[2:])
    return corpus[2:]


def test_composed_policies_leave_out_each_category_in_turn(tmp_path):
    made = added("sentences", 9, tmp_path)
    assert [CATEGORIES.keys() - policy.labels for policy in made] == [{key} for key in CATEGORIES]
    assert made == added(None, 9, tmp_path)


def test_policies_from_a_file_are_marked_though_the_file_does_not_say(tmp_path):
    assert len(added(str(write_policies(tmp_path / "more.csv", policies(3))), None, tmp_path)) == 3
    assert added("none", None, tmp_path) == []


def test_a_language_model_gets_five_to_ten_examples_of_eight_categories(tmp_path):
    with chat_endpoint(REPLY) as (url, requests):
        made = added("llm", 2, tmp_path, chat_model(url, api_key="secret"))
    assert (requests[0]["path"], requests[0]["key"]) == ("/v1/chat/completions", "Bearer secret")
    task, *topics = requests[0]["messages"][0]["content"].split("\n\n")
    assert task.endswith("Say nothing about this topic: Consent.")
    assert [5 <= topic.count("\n- ") <= 10 for topic in topics] == [True] * 8
    assert made[0].labels == CATEGORIES.keys() - {"consent"}
    assert read_documents(tmp_path / "synthetic-1.csv") == made


def test_replies_survive_a_failure_and_a_second_run(tmp_path):
    with chat_endpoint(REPLY, REPLY, "I cannot help.", REPLY) as (url, _):
        llm = chat_model(url)
        with pytest.raises(InputError, match="did not write an Arabic policy"):
            added("llm", 3, tmp_path, llm)
        added("llm", 1, tmp_path, llm)
    assert [len(read_documents(file)) for file in sorted(tmp_path.iterdir())] == [2, 1]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [((401, "bad key secret"), "401: bad key …$"), ((200, "<html>"), "not a chat completion")],
)
def test_a_bad_answer_is_named_without_the_key(reply, cause):
    with chat_endpoint(reply) as (url, _), pytest.raises(InputError, match=cause):
        ask(chat_model(url, api_key="secret"), "Hello")


def test_nothing_is_sent_until_an_endpoint_is_configured(tmp_path):
    with pytest.raises(InputError, match=r"set llm\.base_url"):
        added("llm", 1, tmp_path)
