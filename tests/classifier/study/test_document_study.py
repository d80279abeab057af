from collections import Counter
from dataclasses import replace
from datetime import date

import pytest

from classifier.corpus_files import Policy, Section
from classifier.study.policies import methods, sources, study
from classifier.study.policies.judging import case
from classifier.study.policies.options import MERGED, Options
from classifier.study.policies.splits import Splits, under_sampled
from documents.document import Block
from documents.errors import InputError
from tests.support.commands import Marsad
from tests.support.corpora import clauses, policies, write_csv, write_policies

QUICK = Options(["tfidf-svm"], phases=[1], folds=3, first_folds=1, paper_split=False, trees=5)


def synthetic(count):
    return [replace(policy, synthetic=True) for policy in policies(count, seed=9)]


def scores(results, phase="1"):
    return results["phases"][phase]["splits"]["real"]["methods"]


def test_the_command_on_the_fetched_corpora(tmp_path):
    real, folder = policies(12), tmp_path / "data/corpora"
    folder.mkdir(parents=True)
    write_policies(folder / "Dataset.csv", real + synthetic(5))
    numbers = {label: n for n, label in enumerate(sources.CATEGORIES, 1)}
    rows = [(numbers[min(s.labels)], s.block.text) for policy in real for s in policy.sections]
    write_csv(folder / "our_dataset.csv", rows)
    options = ["--method", "tfidf-svm", "--phase", 3, "--folds", 2, "--output", "out"]
    results = Marsad(tmp_path).json("study", "documents", *options)
    assert (results["real"], results["synthetic"]) == (12, 5)
    last = results["phases"]["3"]
    assert len(last["labels"]) == 8
    assert last["published_micro_f1"]["tfidf-svm"] == 0.920
    assert [last["splits"][name]["synthetic_tested"] for name in ("real", "paper")] == [0, 5]
    removable = sum(len(case(policy, last["labels"]).without) for policy in real)
    assert scores(results, "3")["tfidf-svm"]["removals"]["tried"] == removable > 30
    assert "taken as synthetic" in (tmp_path / "out/report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("method", ["tfidf-svm", "tfidf-rf", "marsad"])
def test_a_method_beats_the_majority_and_notices_removals(method):
    found = scores(study.run(policies(60), [], replace(QUICK, methods=[method, "majority"])))
    assert found[method]["micro_f1"]["mean"] > 0.7 > found["majority"]["micro_f1"]["mean"]
    assert found[method]["removals"]["noticed"] > 0.5
    assert found["majority"]["removals"]["noticed"] == 0


def test_a_category_that_a_disclosure_implies_is_still_learnt_to_be_absent():
    found = scores(study.run(policies(60), [], replace(QUICK, methods=["marsad"], first_folds=1)))
    assert min(label["precision"] for label in found["marsad"]["labels"].values()) > 0.9


def test_a_search_improves_on_an_underfitted_default():
    plain = replace(QUICK, methods=["tfidf-lr"])
    undated = [replace(policy, day=None) for policy in policies(30)]
    before, after = (
        scores(study.run(undated, [], options))["tfidf-lr"]["micro_f1"]["mean"]
        for options in (plain, replace(plain, search=True))
    )
    assert after > before + 0.2


def test_word2vec_repeats_from_its_seed():
    pytest.importorskip("gensim")
    options = replace(QUICK, methods=["word2vec-svm"], first_folds=2)
    first, second = (scores(study.run(policies(30), [], options)) for _ in range(2))
    assert first == second
    assert first["word2vec-svm"]["micro_f1"]["mean"] > 0


def test_only_the_papers_split_tests_on_synthetic_policies_or_copies():
    real, test = policies(20), policies(3, seed=5)
    copies = [replace(real[0], day=date(2030, 1, 1)), replace(real[1], synthetic=True), test[0]]
    options = Options([], folds=3, split_date=date(1995, 1, 1))
    splits = Splits(real + copies + synthetic(6), test, options).trials(balanced=True)
    assert any(policy.synthetic for trial in splits.pop("paper") for policy in trial.test)
    assert list(splits) == ["real", "date", "test"]
    for train, tested in (trial for trials in splits.values() for trial in trials):
        assert any(policy.synthetic for policy in train)
        assert not any(policy.synthetic for policy in tested)
        assert {policy.text for policy in train}.isdisjoint(policy.text for policy in tested)
    ((early, late),) = splits["date"]
    assert max(p.day for p in early if not p.synthetic) < min(p.day for p in late)


def test_under_sampling_cuts_the_commonest_label_set_to_the_next():
    corpus = [Policy(str(n), frozenset(labels)) for n, labels in enumerate("aaaaabbc")]
    assert Counter(min(p.labels) for p in under_sampled(corpus, 1)) == {"a": 2, "b": 2, "c": 1}


def test_assembled_documents_use_each_clause_once_and_keep_templates_in_one_pool():
    corpus = [c._replace(template=f"t{n % 17}") for n, c in enumerate(clauses(6))]
    template = {clause.text: clause.template for clause in corpus}
    placed = [
        (s.block.text, p.template) for p in sources.assemble(corpus, 3, 0) for s in p.sections
    ]
    assert sorted(text for text, _ in placed) == sorted(template)
    assert len({(template[text], pool) for text, pool in placed}) == 17


def test_a_removal_leaves_the_heading_and_takes_both_of_a_merged_pair():
    lines = [("عنوان", "heading", "sharing"), ("نشارك", "item", "sharing")]
    lines += [("نشفر", "item", "protection"), ("نجمع", "item", "collection")]
    policy = Policy.of(Section(Block(text, kind), frozenset({key})) for text, kind, key in lines)
    without = case(policy, ["sharing", MERGED, "breach"]).without
    assert {label: edited.text.split() for label, edited in without.items()} == {
        "sharing": ["عنوان", "نشفر", "نجمع"],
        MERGED: ["عنوان", "نجمع"],
    }


@pytest.mark.parametrize(
    ("options", "cause"),
    [(replace(QUICK, methods=["svm"]), "Choose from"), (replace(QUICK, phases=[4]), "--model")],
)
def test_bad_options(options, cause):
    with pytest.raises(InputError, match=cause):
        methods.check(options)


@pytest.mark.parametrize(
    ("corpus", "cause"),
    [(synthetic(3), "no real policy"), (policies(2), "3 templates"), (policies(5), "both sides")],
)
def test_a_corpus_that_cannot_be_divided(corpus, cause):
    with pytest.raises(InputError, match=cause):
        study.check(corpus, replace(QUICK, split_date=date(2030, 1, 1)))
