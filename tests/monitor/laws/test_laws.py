import csv
import io

import pytest

from classifier.catalogue import CATEGORIES, DISCLOSURES
from documents.errors import InputError
from monitor.laws.citations import look_up, recognise
from monitor.laws.files import read_law
from monitor.laws.library import add_law, remove_law, stored_law, stored_laws
from tests.support.commands import Marsad
from tests.support.laws import NORTH, NORTH_IN_ARABIC, NORTH_TO_SOUTH, SOUTH, parsed, pdpl_lookalike


@pytest.fixture
def marsad(tmp_path):
    """Runs as the core install does, with no encoder."""
    (tmp_path / "north.txt").write_text(NORTH)
    (tmp_path / "south.txt").write_text(SOUTH + "Art. 9 (vetoed)\n")
    (tmp_path / "sitecustomize.py").write_text(
        "import sys; sys.modules['sentence_transformers'] = None"
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(tmp_path))
        yield Marsad(tmp_path)


def test_parse_and_compare_need_no_database(marsad):
    first = marsad.json("laws", "parse", "north.txt")[0]
    assert first.keys() >= {"chapter", "section", "article", "title", "text"}
    rows = marsad.json("laws", "compare", "north.txt", "south.txt", "--top", 2)
    found = {row["article"]: row["matches"][0]["article"] for row in rows if row["has_counterpart"]}
    assert found == NORTH_TO_SOUTH
    assert all(len(row["matches"]) == 2 for row in rows)
    assert all(row["matches"][0]["score"] >= row["matches"][1]["score"] for row in rows)
    shown = marsad.run("laws", "compare", "north.txt", "south.txt")
    assert "6 Lighthouses: no counterpart found" in shown.stdout
    assert "Missing articles: 7 to 8" in shown.stderr
    assert not list(marsad.folder.rglob("*.db"))


def test_stored_laws_are_compared_by_name(marsad):
    marsad.run("laws", "add", "south.txt", "--name", "South 2020")
    assert [law["name"] for law in marsad.json("laws", "list")] == ["South 2020"]
    table = marsad.run("laws", "compare", "north.txt", "South 2020", "--csv", "--paragraphs").stdout
    rows = csv.DictReader(io.StringIO(table.lstrip("\ufeff")))
    assert {r["paragraph"]: r["match"] for r in rows if r["rank"] == "1"}["2(2)"] == "5(1)"
    assert "South 2020" in marsad.run("laws", "compare", "north.txt", "East", status=2).stderr


def test_the_study_writes_its_report(marsad):
    (marsad.folder / "gold.csv").write_text("2,5\n4,2\n")
    arguments = ("north.txt", "south.txt", "--gold", "gold.csv", "--output", "out")
    assert marsad.json("study", "laws", *arguments)["methods"]["default"]["mrr"] == 1
    assert "HIT@3" in (marsad.folder / "out/report.html").read_text()


def test_an_edited_file_is_parsed_again(tmp_path):
    file = tmp_path / "law.txt"
    for text in (NORTH, NORTH, SOUTH):
        file.write_text(text)
        assert read_law(file, tmp_path) == parsed(text)


def test_a_stored_law_is_overwritten_only_when_asked(any_store):
    for _ in range(2):
        add_law(any_store, "law", parsed(NORTH), None)
    with pytest.raises(InputError, match="--replace"):
        add_law(any_store, "law", parsed(SOUTH), None)
    assert stored_law(any_store, "law").law == parsed(NORTH)
    add_law(any_store, "law", parsed(SOUTH), None, replace=True)
    assert stored_law(any_store, "law").law == parsed(SOUTH)
    remove_law(any_store, "law")
    assert stored_laws(any_store) == []


def test_a_citation_prefers_the_readers_language(store):
    add_law(store, "English", pdpl_lookalike(), "pdpl")
    add_law(store, "Arabic", parsed(NORTH_IN_ARABIC), "pdpl")
    laws = stored_laws(store)
    assert [look_up("L4(1)", laws, x).stored.name for x in ("en", "ar")] == ["English", "Arabic"]
    assert look_up("L13(2)", laws, "ar").paragraph == "13(2)"
    assert [look_up(citation, laws, "en") for citation in ("R4", "G9", "L99", "x")] == [None] * 4


def test_only_the_amended_pdpl_is_cited():
    laws = (pdpl_lookalike(), pdpl_lookalike(repealed=False), parsed(NORTH))
    assert [recognise(law) for law in laws] == ["pdpl", None, None]


def test_every_citation_opens_a_paragraph_of_the_official_texts(shared_data, store):
    for file in (shared_data / "laws").glob("[sq]a_*.csv"):
        add_law(store, file.stem, read_law(file), recognise(read_law(file)))
    laws = stored_laws(store)
    assert sorted(s.cited_as for s in laws if s.cited_as) == ["pdpl"] * 2 + ["regulation"] * 2
    citations = {c for item in (CATEGORIES | DISCLOSURES).values() for c in item.sources.split()}
    for language in ("ar", "en"):
        for cited in (look_up(c, laws, language) for c in citations if c[0] != "G"):
            assert cited.paragraph in ["", *(p.label for p in cited.article.paragraphs)]
