import pytest

from classifier.corpus_files import Clause, read_clauses
from classifier.study.clauses.methods import Options
from classifier.study.clauses.page import page
from classifier.study.clauses.study import run
from classifier.study.folds import grouped_folds
from documents.errors import InputError
from tests.support.commands import Marsad
from tests.support.corpora import clauses, without_models, write_csv

MARSAD = Options(["marsad"])


def test_the_command_labels_a_file_that_has_no_labels_or_header(tmp_path):
    train = write_csv(tmp_path / "train.csv", [("label", "text"), *(c[1::-1] for c in clauses(3))])
    asked = clauses(1, seed=1)[::-1]
    test = write_csv(tmp_path / "test.csv", [[clause.text] for clause in asked])
    files = ("--train", train, "--test", test)
    results = Marsad(tmp_path).json("study", "clauses", *files, env=without_models(tmp_path))
    assert results["method"] == "marsad"
    assert results["predictions"] == [clause.label for clause in asked]
    assert (results["micro_f1"], results["macro_f1"]) == (None, None)
    assert len(list(tmp_path.glob("data/studies/clauses-*/report.html"))) == 1


def test_test_labels_change_the_score_and_not_the_predictions():
    test = clauses(1, seed=1)
    wrong = [test[0]._replace(label=2), test[1]._replace(label=None), *test[2:]]
    right, results = run(clauses(3), test, MARSAD), run(clauses(3), wrong, MARSAD)
    assert results["predictions"] == right["predictions"]
    assert (right["micro_f1"], results["micro_f1"]) == (1, pytest.approx(8 / 9))


def test_spelling_and_neighbours_do_not_change_a_prediction():
    asked = [Clause("تَشْفِيرٌ وحـمـايـة وأمان"), Clause(""), Clause("no Arabic")]
    together = run(clauses(3), asked, MARSAD)["predictions"]
    assert together[0] == 4
    assert together == [run(clauses(3), [clause], MARSAD)["predictions"][0] for clause in asked]


def test_a_label_of_one_template_cannot_be_learnt_by_cross_validation():
    corpus = [c._replace(template="one") if c.label == 8 else c for c in clauses(4)]
    results = run(corpus, [], Options(folds=2))
    assert [scores["labels"]["breach"]["recall"] for scores in results["methods"].values()] == [
        0
    ] * 4
    assert results["methods"]["marsad"]["labels"]["rights"]["recall"] == 1
    assert len(results["t_tests"]) == 6


def test_the_report_warns_of_copies_in_the_test_file(tmp_path):
    train, test = clauses(2), [clauses(1)[0], Clause("تشفير حمايه امان", 4)]
    results = run(train, test, MARSAD)
    html = page(train, test, MARSAD, results).write(tmp_path, results).read_text(encoding="utf-8")
    assert results["new_templates"]["scored"] == 1
    assert "1 of 2 test clauses have a near-copy" in html
    assert "0.938" in html


@pytest.mark.parametrize(
    ("train", "options", "cause"),
    [([Clause("نص", 1)], MARSAD, "two or more"), (clauses(1), Options(["svm"]), "Choose from")],
)
def test_bad_input(train, options, cause):
    with pytest.raises(InputError, match=cause):
        run(train, [Clause("نص")], options)


def test_accuracy_floor_on_new_templates(shared_data):
    corpus = read_clauses(shared_data / "saudi_dataset/clauses.csv")
    _, labels, groups = zip(*corpus, strict=True)
    train, test = ([corpus[n] for n in part] for part in grouped_folds(groups, 3, 42, labels)[0])
    assert run(train, test, MARSAD)["micro_f1"] >= 0.87
