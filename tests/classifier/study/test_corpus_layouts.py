from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classifier.corpus_files import Clause, holds_documents, read_clauses, read_documents
from documents.errors import InputError

A, B = "نجمع اسمك وعنوانك", "لا نبيع بياناتك"
LABELS = ",".join(f"Label{number}" for number in range(1, 10))


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "corpus.csv").write_bytes(text.encode(encoding))
        return tmp_path / "corpus.csv"

    return save


@pytest.mark.parametrize(
    "text",
    [
        f"label,text\n2,{A}\n10,{B}\n",
        f"2,{A}\n10,{B}",
        f"{A},2\n{B},10",
        f"Text;Label\r\n{A};2.0\r\n\r\n{B};١٠\r\n",
        f"id,col1,col2\n1,2,{A}\n2,10,{B}",
        f"1,2,{A}\n2,10,{B}",
        f"2,{A},1\n10,{B},1",
        f"first,second\n2,{A}\n10,{B}",
        f"label,wording\ncollection,{A}\nother,{B}",
        f"بنود السياسات\n\nالتصنيف,النص\n2,{A}\n10,{B}",
    ],
)
def test_clauses_however_the_file_is_laid_out(saved, text):
    assert read_clauses(saved(text)) == [Clause(A, 2), Clause(B, 10)]


@pytest.mark.parametrize(
    "text",
    [
        f"{A}\n{B}",
        f"text\n{A}\n{B}",
        f"wording\n{A}\n{B}",
        f"label,text\n,{A}\n,{B}",
        f",{A}\n,{B}",
        f"id,text\n1,{A}\n2,{B}",
        f"label,text\n?,{A}\n?,{B}",
    ],
)
def test_clauses_without_labels(saved, text):
    assert read_clauses(saved(text)) == [Clause(A), Clause(B)]


def test_no_row_is_dropped_for_lacking_its_label_or_its_text(saved):
    assert read_clauses(saved(f",{A}\n5,{B}\n3,\n")) == [Clause(A), Clause(B, 5), Clause("", 3)]


def test_a_label_given_by_name_is_not_a_header(saved):
    assert read_clauses(saved(f"consent,{A}\nsharing,{B}")) == [Clause(A, 1), Clause(B, 5)]


def test_a_list_of_sentences_is_not_cut_at_its_commas(saved):
    lines = [f"{A}, {B}", B, f"{B}, {A}, {A}"]
    assert [clause.text.replace(",", "") for clause in read_clauses(saved("\n".join(lines)))] == [
        line.replace(",", "") for line in lines
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1256"])
def test_spreadsheet_encodings(saved, encoding):
    assert read_clauses(saved(f"label,text,template\n2,{A},7", encoding)) == [Clause(A, 2, "7")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no Arabic text"),
        ("label,text\n1,We collect", "no Arabic text"),
        ("التصنيف,النص", "no rows"),
        (f"label,text\n2,{A}\n11,{B}", "row 3: the label '11'"),
        (f"two,{A}\n2,{A}\n5,{B}", "row 1: the label 'two'"),
        (f"2,{A}\n2,{A}\n0,{B}", "row 3: the label '0'"),
    ],
)
def test_bad_clauses_name_their_cause(saved, text, cause):
    with pytest.raises(InputError, match=cause):
        read_clauses(saved(text))


def test_documents_with_their_optional_columns(saved):
    path = saved(f"col2,{LABELS},synthetic,date\n{A},0,1,0,0,0,0,0,0,1.0,TRUE,2023-09-14 00:00:00")
    (policy,) = read_documents(path)
    assert holds_documents(path)
    assert (policy.text, policy.labels) == (A, {"collection", "responsibility"})
    assert (policy.synthetic, policy.day) == (True, date(2023, 9, 14))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"col2,Label1\n{A},1", "no column Label2"),
        (f"col2,{LABELS}\n{A},0,2,0,0,0,0,0,0,0", "row 2, collection: '2'"),
        (f"col2,{LABELS},date\n{A},0,1,0,0,0,0,0,0,0,01/02/2024", "YYYY-MM-DD"),
    ],
)
def test_bad_documents_name_their_cause(saved, text, cause):
    with pytest.raises(InputError, match=cause):
        read_documents(saved(text))


@given(st.lists(st.sampled_from([A, "text", "label", LABELS, "1", "²", ",", ";", '"', "\n"])))
def test_any_file_is_read_or_refused(tmp_path_factory, pieces):
    path = tmp_path_factory.getbasetemp() / "fuzzed.csv"
    path.write_text("".join(pieces), encoding="utf-8")
    for read in (read_clauses, read_documents):
        with suppress(InputError):
            assert read(path)


def test_the_published_layouts(shared_data):
    assert len(read_clauses(shared_data / "saudi_dataset/clauses.csv")) == 1254
    assert len(read_documents(shared_data / "saudi_dataset/documents_sample.csv")) == 12
