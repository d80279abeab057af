import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from classifier.changes.word_model import WordModel
from classifier.corpora import CORPORA, corpus_path
from classifier.labelled import ALL_KEYS, BEYOND_FINDINGS, Labels, read_labelled
from classifier.labelled.dataset import dataset_sections
from classifier.model import SHIPPED, Model, installed_path, load_model
from classifier.training.fit import fit
from classifier.training.fit_words import fit_words
from classifier.training.gold import read_gold
from classifier.training.install import TEST_SET, extra_lessons, extra_policies, install
from documents.errors import InputError
from tests.support.assessed import document
from tests.support.commands import Marsad
from tests.support.web import Reply

LABELLED = """# shop
-\t## حقوقك
rights right_destroy\tيحق لك حذف بياناتك.
!consent breach ?\t- سنبلغك بأي تسرب.
-\t| البيان | المدة
retention\t| الفواتير | سنة
"""


def saved(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return path


def test_the_labelled_format(tmp_path):
    (policy,) = read_labelled(saved(tmp_path / "a.tsv", LABELLED))
    assert [b.kind for b in policy.document.blocks] == [
        "heading",
        "paragraph",
        "item",
        "row",
        "row",
    ]
    assert policy.document.blocks[4].header == "البيان | المدة"
    assert policy.labels[1] == Labels(frozenset({"rights", "right_destroy"}), BEYOND_FINDINGS)
    assert policy.labels[2] == Labels(frozenset({"breach"}), ALL_KEYS - {"breach", "consent"})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1256"])
def test_a_labelled_file_as_people_save_it(tmp_path, encoding):
    messy = saved(tmp_path / "b.tsv", LABELLED.replace("\n", "\t\r\n\r\n"), encoding)
    assert read_labelled(messy) == read_labelled(saved(tmp_path / "a.tsv", LABELLED))


def test_quoted_cells_and_a_column_of_notes(tmp_path):
    lines = '"-"\t"كلمة\t""نحن"""\tمراجعة\n-\t"نحن" تعني "المتجر"'
    (policy,) = read_labelled(saved(tmp_path / "a.tsv", lines))
    assert policy.document.text == 'كلمة\t"نحن"\n"نحن" تعني "المتجر"'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("-\tنص\nconsnet\tنص", "line 2: 'consnet' is not a key"),
        ("consent نص", "line 1: expected keys, a tab"),
        ("\tنص", "line 1: no keys"),
        ("# only a name", "holds no labelled line"),
    ],
)
def test_a_bad_labelled_file_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read_labelled(saved(tmp_path / "a.tsv", text))


def test_the_test_set_cannot_be_trained_on():
    with pytest.raises(InputError, match="never trained on"):
        extra_policies(TEST_SET)


def test_a_line_teaches_only_the_keys_it_knows(tmp_path):
    lines = [
        "dpo ?\tزمردة ياقوتة",
        "!dpo ?\tحصاة رملية",
        "breach\tعاصفة ثلجية",
        "breach ?\tزمردة ياقوتة",
    ]
    model = Model("own", fit(read_labelled(saved(tmp_path / "a.tsv", "\n".join(lines * 9)))))
    assert "dpo" in model.assess(document("زمردة ياقوتة")).present
    assert "dpo" not in model.assess(document("حصاة رملية")).present


def test_training_gives_the_same_model_in_every_process():
    code = (
        "from classifier import labelled; from classifier.training import fit; import hashlib;"
        "print(hashlib.sha256(fit.fit(labelled.written_policies()[:30]).to_bytes()).hexdigest())"
    )
    digests = {
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    }
    assert len(digests) == 1


def test_a_worse_model_is_installed_only_by_force(tmp_path):
    shipped = load_model()
    timid = replace(shipped.scorer, bias=shipped.scorer.bias - 50).to_bytes()
    assert not install({SHIPPED: timid}, tmp_path).installed
    assert load_model(tmp_path).id == shipped.id
    outcome = install({SHIPPED: timid}, tmp_path, force=True)
    assert outcome.worse
    assert load_model(tmp_path).id == outcome.model != shipped.id


def test_a_damaged_model_is_named_and_can_be_replaced(tmp_path):
    installed_path(tmp_path).parent.mkdir()
    installed_path(tmp_path).write_bytes(SHIPPED.read_bytes()[:5000])
    with pytest.raises(InputError, match="is not a model"):
        load_model(tmp_path)
    assert install({SHIPPED: SHIPPED.read_bytes()}, tmp_path).installed


def test_a_model_trained_before_concerns_keeps_its_verdicts_and_gains_the_shipped_concerns(
    tmp_path,
):
    shipped = load_model().scorer
    older = replace(shipped, weights=shipped.weights[:, :32], bias=shipped.bias[:32] + 1)
    installed_path(tmp_path).parent.mkdir()
    installed_path(tmp_path).write_bytes(older.to_bytes())
    model = load_model(tmp_path)
    assert list(model.scorer.bias) == [*older.bias, *shipped.bias[32:]]
    assert "free_disclosure" in model.assess(document("قد نبيع بياناتك للمعلنين.")).present


def test_decisions_on_edits_are_learnt(tmp_path):
    lines = "promise_weakened\tنرد صباحاً\tنرد زمردة\n-\tنرد صباحاً\tنرد ياقوتة\n-\t\tشكراً\n"
    worse, harmless, inserted = lessons = extra_lessons(saved(tmp_path / "a.tsv", lines))
    model = WordModel.from_bytes(fit_words(lessons * 4).to_bytes())
    assert model.log_odds(worse.question) > 0 > model.log_odds(harmless.question)
    assert inserted.question.about == "new"
    with pytest.raises(InputError, match="line 1: expected a key"):
        extra_lessons(saved(tmp_path / "b.tsv", "worse\tقديم\tجديد"))


def test_a_model_of_another_release_is_set_aside(tmp_path, caplog):
    stored = replace(load_model().scorer, features_digest="older").to_bytes()
    installed_path(tmp_path).parent.mkdir()
    installed_path(tmp_path).write_bytes(stored)
    assert load_model(tmp_path).id == load_model().id
    assert "another release" in caplog.text


def test_fetch_then_train(tmp_path, web):
    header = ",".join(["col2", *(f"Label{n}" for n in range(1, 10))])
    bodies = {
        "clauses": "2,نجمع اسمك عند التسجيل\n4,نحمي بياناتك بالتشفير\n",
        "documents": f"{header}\nنجمع اسمك ونحميه,0,1,0,1,0,0,0,0,0\n",
    }
    paths = {name: f"/{corpus.repository}/HEAD/{corpus.file}" for name, corpus in CORPORA.items()}
    site = web.site({paths[name]: body for name, body in bodies.items()})
    marsad = Marsad(tmp_path)
    assert [got["rows"] for got in marsad.json("corpora", "fetch", "--mirror", site.url)] == [2, 1]

    site.pages = {paths["clauses"]: "<html>Sign in</html>", paths["documents"]: Reply(status=503)}
    complaints = marsad.run("corpora", "fetch", "--mirror", site.url, status=1).stderr
    assert "is not the corpus" in complaints
    assert "answered 503" in complaints
    assert corpus_path(tmp_path / "data", "clauses").read_text("utf-8") == bodies["clauses"]

    done = marsad.run("train", saved(tmp_path / "more.tsv", LABELLED), "--force", "--json")
    outcome = json.loads(done.stdout)
    assert outcome["after"]["wrong"] < 0.09
    assert outcome["lines"][str(tmp_path / "more.tsv")] == 5
    assert "real policies" in done.stderr
    assert load_model(tmp_path / "data").id == outcome["model"]


def test_the_dataset_labels_point_at_its_sections(shared_data):
    assert len(dataset_sections(shared_data / "saudi_dataset" / "clauses.csv")) > 850


def test_gold_labels_reach_the_blocks_that_were_read(shared_data):
    policies = list(read_gold(shared_data / "policies" / "GOLD.json"))
    stated = sum(len(policy.verdicts.present) for policy in policies)
    placed = sum(len(set().union(*(line.present for line in p.labels))) for p in policies)
    assert placed / stated > 0.98
