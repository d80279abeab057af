import csv
import json
import runpy
from datetime import datetime
from pathlib import Path

import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from documents.errors import InputError
from monitor.pipeline.reviewing import Decision, review_finding
from monitor.rendering.spreadsheets import csv_cell, csv_text
from monitor.research.exports import cells, formats, workbook
from monitor.research.exports.dataset import Selection, export
from monitor.research.exports.dictionary import TABLES, Table, columns_of, dictionary
from monitor.trends.adoption import Scope, trends
from tests.support.outcomes import HOSTILE, day, two_quarters
from tests.support.policies import policy_html
from tests.support.stores import open_store
from tests.support.watching import NO_POLICY, WatchedSite


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    with open_store(tmp_path_factory.mktemp("history")) as store:
        sites = two_quarters(store)
        review_finding(
            store, sites["shop"].id, 2, "sharing", Decision("Reviewer A", False, "private")
        )
        yield store, sites


def read_csv(file):
    with file.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def records(store, folder, table, **selection):
    export(store, folder, "jsonl", [table], Selection(**selection))
    return [json.loads(line) for line in (folder / f"{table}.jsonl").read_text().splitlines()]


def test_every_format_has_every_table_with_the_columns_of_the_dictionary(history, tmp_path):
    counts = [export(history[0], tmp_path, each) for each in ("csv", "xlsx", "jsonl", "parquet")]
    assert counts == [counts[0]] * 4
    assert (counts[0]["sites"], counts[0]["versions"], counts[0]["findings"]) == (6, 6, 5 * 32)
    assert (counts[0]["markers"], counts[0]["concerns"]) == (5 * 3, 5 * 11)
    book = load_workbook(tmp_path / "marsad.xlsx", read_only=True)
    for name in TABLES:
        rows, sheet = read_csv(tmp_path / f"{name}.csv"), list(book[name].values)
        parquet = pyarrow.parquet.read_table(tmp_path / f"{name}.parquet")
        assert (
            list(rows[0] if rows else sheet[0])
            == list(sheet[0])
            == parquet.column_names
            == list(columns_of(name))
        )
        assert len(rows) == len(sheet) - 1 == len(parquet) == counts[0][name]
    assert all(entry["english"] and entry["arabic"] for entry in dictionary())


def test_a_workbook_holds_the_values_of_the_parquet_files(history, tmp_path):
    def in_a_cell(value):
        if isinstance(value, datetime):
            return value.replace(tzinfo=None)
        value = " | ".join(value) if isinstance(value, list) else value
        return pytest.approx(value) if isinstance(value, float) else None if value == "" else value

    for each in ("xlsx", "parquet"):
        export(history[0], tmp_path, each)
    for sheet in load_workbook(tmp_path / "marsad.xlsx", read_only=True):
        rows = pyarrow.parquet.read_table(tmp_path / f"{sheet.title}.parquet").to_pylist()
        assert list(sheet.values)[1:] == [tuple(map(in_a_cell, row.values())) for row in rows]


def test_concerns_facts_families_and_words_are_exported(store, tmp_path):
    added = "<p>باستخدامك الموقع فإنك توافق على هذه السياسة.</p><p>نحتفظ ببياناتك لمدة سنتين.</p>"
    for name in "ab":
        WatchedSite(store, f"https://{name}.example.sa").see(
            policy_html().replace("</h1>", f"</h1>{added}")
        )
    sites = records(store, tmp_path, "sites")
    assert [(s["concerns"], s["template_family"]) for s in sites] == [(["consent_implied"], 1)] * 2
    found = [row["evidence"] for row in records(store, tmp_path, "concerns") if row["present"]]
    assert found == [["باستخدامك الموقع فإنك توافق على هذه السياسة."]] * 2
    assert ("retention", "730") in {
        (f["kind"], f["value"]) for f in records(store, tmp_path, "facts")
    }
    counts = records(store, tmp_path, "word_counts")
    assert {"sector": "all", "word": "سنتين", "count": 2, "policies": 2} in counts


def test_a_sites_text_stays_text_and_arabic_opens_in_excel(history, tmp_path):
    for each in ("csv", "xlsx", "parquet"):
        export(history[0], tmp_path, each, ["sites", "versions"])
    assert (tmp_path / "versions.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert read_csv(tmp_path / "sites.csv")[0]["name"] == f"'{HOSTILE}"
    book = load_workbook(tmp_path / "marsad.xlsx")
    assert (book["sites"]["C2"].value, book["sites"]["C2"].data_type) == (HOSTILE, "s")
    assert book["versions"]["C2"].value == datetime.fromisoformat("2023-12-01T12:00")
    version = pyarrow.parquet.read_table(tmp_path / "versions.parquet").to_pylist()[0]
    assert (version["first_seen"], "يحق لك" in version["text"]) == (day("2023-12-01"), True)


def test_awkward_cells_and_long_tables_lose_nothing_in_a_workbook(tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "SHEET_ROWS", 3)
    texts = ["<r><t>a</t></r>", "#N/A", "{=1+1}", "http://example.sa", " 007 & "]
    rows = [{"text": text} for text in [*texts, "bell\x07"]]
    formats.write_tables(tmp_path, "xlsx", [Table("t", {"text": "text"})], [("t", rows)])
    book = load_workbook(tmp_path / "marsad.xlsx")
    read = [row[0] for sheet in book for row in sheet.iter_rows(min_row=2)]
    assert book.sheetnames == ["t", "t 2"]
    assert [cell.value for cell in read[:-1]] == texts
    assert {cell.data_type for cell in read} == {"s"}


@given(st.lists(st.text('",\r\n =aب') | st.none() | st.floats() | st.booleans(), min_size=2))
def test_a_cell_is_quoted_as_the_csv_module_does(row):
    assert "\ufeff" + b",".join(map(csv_cell, row)).decode() + "\r\n" == csv_text([row])


def test_no_reader_of_json_lines_finds_a_line_break_in_a_text(tmp_path):
    rows = [{"text": 'a\u2028b\u2029c\n"}\n{"', "keys": ["\u2028"]}, {"text": None, "keys": None}]
    table = Table("t", {"text": "text", "keys": "texts"})
    formats.write_tables(tmp_path, "jsonl", [table], [("t", rows)])
    assert list(map(json.loads, (tmp_path / "t.jsonl").read_text().splitlines())) == rows


def test_a_text_too_long_for_a_cell_continues_in_the_next_column(store, tmp_path, monkeypatch):
    monkeypatch.setattr(cells, "CELL_CHARACTERS", 200)
    WatchedSite(store).see(policy_html())
    export(store, tmp_path, "csv", ["versions"])
    (row,) = read_csv(tmp_path / "versions.csv")
    pieces = [value for name, value in row.items() if name.startswith("text")]
    assert max(map(len, pieces)) == 200
    assert "".join(pieces) == records(store, tmp_path, "versions")[0]["text"]


def test_a_change_is_dated_by_an_interval(history, tmp_path):
    (lost,) = [c for c in records(history[0], tmp_path, "changes") if c["kind"] == "regression"]
    assert (lost["key"], lost["last_seen_old"], lost["first_seen_new"]) == (
        *("breach", "2024-01-15T12:00:00+03:00", "2024-03-01T12:00:00+03:00"),
    )


def test_time_to_adoption_is_censored(history, tmp_path):
    store, sites = history
    rows = {r["site_id"]: r for r in records(store, tmp_path, "adoption") if r["key"] == "rights"}
    bounds = {
        name: tuple(
            (rows[site.id][c] or "")[:10] for c in ("censoring", "last_without", "first_with")
        )
        for name, site in sites.items()
        if site.id in rows
    }
    assert bounds == {
        "bank": ("left", "", "2023-12-01"),
        "shop": ("interval", "2024-01-15", "2024-03-01"),
        "clinic": ("right", "2024-03-01", ""),
        "bare": ("right", "2024-03-01", ""),
    }
    assert records(store, tmp_path, "adoption", origin="live") == []


def test_a_first_policy_is_an_adoption(any_store, tmp_path):
    WatchedSite(any_store).see(NO_POLICY, policy_html())
    assert export(any_store, tmp_path, "parquet")["checks"] == 2
    rows = records(any_store, tmp_path, "adoption")
    assert [row["censoring"] for row in rows if row["key"] == "breach"] == ["interval"]


def test_findings_follow_reviews_whose_authors_stay_private(history, tmp_path):
    store, sites = history
    *_, found = [row for row in records(store, tmp_path, "findings") if row["reviewed"]]
    assert (found["site_id"], found["present"], found["model_present"]) == (
        sites["shop"].id,
        False,
        True,
    )
    (review,) = records(store, tmp_path, "reviews")
    assert (review["reviewer"], "private" in str(review)) == (1, False)


def test_a_sectors_export_agrees_with_trends(history, tmp_path):
    store = history[0]
    assert len(records(store, tmp_path, "sites", sector="banking")) == 2
    rows = records(store, tmp_path, "trends", sector="banking")
    points = trends(store, "month", None, None, Scope("finance"))
    assert [r["share"] for r in rows if r["key"] == "breach"] == [1, 1, 1, 0, 0]
    assert [point["adoption"]["breach"] for point in points] == [1, 1, 1, 0, 0]


def test_bad_input_writes_nothing(history, tmp_path):
    with pytest.raises(InputError, match="not a table"):
        export(history[0], tmp_path, "csv", ["users"])
    assert list(tmp_path.iterdir()) == []
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="cannot write"):
        export(history[0], tmp_path / "file", "csv")


def test_the_example_plots_an_export(history, tmp_path):
    export(history[0], tmp_path, "parquet", ["trends"])
    example = runpy.run_path(str(Path(__file__).parents[3] / "examples/drift_plot.py"))
    shares = example["plot"](tmp_path, "breach").axes[0].lines[0].get_ydata()
    assert list(shares) == pytest.approx([1, 1, 1, 1 / 3, 1 / 3], abs=1e-4)
