from dataclasses import replace

import pytest

from classifier import encoders
from classifier.laws.compare import compare
from classifier.laws.law import Article, Law
from classifier.laws.methods import Method
from classifier.laws.terms import terms
from classifier.study.laws.gold import read_gold
from classifier.study.laws.study import run, score
from documents.errors import InputError
from documents.snapshot import Part
from monitor.laws.files import read_law
from tests.support.laws import NORTH, NORTH_IN_ARABIC, NORTH_TO_SOUTH, SOUTH, parsed

north, south, arabic = parsed(NORTH), parsed(SOUTH), parsed(NORTH_IN_ARABIC)


@pytest.fixture
def no_extra(monkeypatch):
    monkeypatch.setattr("classifier.extras.find_spec", lambda _: None)
    monkeypatch.setattr("classifier.encoders._load", encoders._load.__wrapped__)


def counterparts(comparison, level="article"):
    return {r.label: r.matches[0].label for r in comparison.rankings(level) if r.has_counterpart}


def gold_of(text):
    return read_gold(Part("gold.csv", text.encode()), north, south)


@pytest.mark.parametrize(
    "wording", ["the data fiduciary's erasure", "controllers deleting", "لجهة التحكم وبإتلافها"]
)
def test_one_idea_gives_the_same_terms(wording):
    assert terms(wording) == terms("controller erase")


def test_without_the_extra_one_language_is_still_matched(no_extra):
    comparison = compare(north, south)
    assert counterparts(comparison) == NORTH_TO_SOUTH
    assert comparison.unmatched_in_target() == ["4"]
    assert "encoders" in comparison.note


def test_without_the_extra_two_languages_say_what_to_install(no_extra):
    portuguese = parsed("Art. 1º Esta lei protege os dados pessoais de cada cidadão.")
    with pytest.raises(InputError, match=r'different languages.*pip install "\.\[encoders\]"'):
        compare(portuguese, south)


def test_without_the_extra_arabic_and_english_are_matched_by_terms(no_extra):
    comparison = compare(arabic, south)
    assert (counterparts(comparison), "terms alone" in comparison.note) == (NORTH_TO_SOUTH, True)


def test_the_glossary_alone_crosses_from_arabic():
    assert counterparts(compare(arabic, south, Method.TERMS)) == NORTH_TO_SOUTH


def test_the_encoder_crosses_from_arabic_and_is_not_loaded_again(tmp_path, monkeypatch):
    pytest.importorskip("sentence_transformers")
    comparison = compare(arabic, south, cache_folder=tmp_path)
    assert counterparts(comparison) == NORTH_TO_SOUTH
    monkeypatch.setattr("classifier.encoders._load", None)
    siamese = compare(arabic, south, Method.SIAMESE, cache_folder=tmp_path)
    assert siamese.rankings()[3].matches[0].label == "2"
    assert (compare(arabic, south, cache_folder=tmp_path).matrix == comparison.matrix).all()


def test_a_match_shows_the_paragraph_that_made_it():
    comparison = compare(north, south, Method.TERMS)
    ours, theirs = comparison.rankings()[1].matches[0].evidence[0]
    assert (ours.label, theirs.label) == ("2(2)", "5(1)")
    assert counterparts(comparison, "paragraph")["4(1)"] == "2(1)"


def test_editions_follow_renumbered_repealed_and_new_articles():
    one, two, three, four, five, _ = north.articles
    added = Article("3", "Ferries shall sound a horn in fog.")
    moved = [replace(three, number="4"), replace(four, number="5"), replace(five, number="7")]
    amended = Law((one, two, added, *moved[:2], Article("6", "Repealed."), moved[2]))
    comparison = compare(north, amended, Method.TERMS)
    pairs = {"1": "1", "2": "2", "3": "4", "4": "5", "5": "7", "6": "6"}
    assert comparison.scores.edition_pairs == counterparts(comparison) == pairs
    assert comparison.unmatched_in_target() == ["3"]
    assert not compare(north, south, Method.TERMS).scores.edition_pairs


@pytest.mark.parametrize("method", [Method.TERMS, Method.TFIDF])
@pytest.mark.parametrize("text", ["Ships sail.", "the", "7"])
def test_a_law_of_one_bare_article(method, text):
    tiny = Law((Article("1", text),))
    for pair in ((tiny, north), (north, tiny), (tiny, tiny)):
        matrix = compare(*pair, method).matrix
        assert ((matrix >= 0) & (matrix <= 1.001)).all()


def test_laws_that_cannot_be_compared():
    for text, cause in (("Repealed.", "repealed"), ("It binds.\n" * 5001, "too long")):
        with pytest.raises(InputError, match=cause):
            compare(Law((Article("1", text),)), north, Method.TERMS)


def test_word_vectors_from_a_file(tmp_path):
    file = tmp_path / "glove.txt"
    file.write_text("4 2\nlamps 1 0\noverseas 1 0\nconsent 0 1\nsecure 1 1\n")
    rankings = compare(north, south, Method.WORDS, str(file)).rankings()
    assert [rankings[n].matches[0].label for n in (1, 5)] == ["5", "1"]


def test_hits_and_reciprocal_ranks():
    comparison = compare(north, south, Method.TERMS)
    second = comparison.rankings()[0].matches[1].label
    result = score(comparison, gold_of(f"north,south\n1,{second}\n2,5 4\n6,\n"))
    assert result["hit_at"] == {"1": 0.5, "3": 1, "5": 1, "10": 1}
    assert (result["judged"], result["mrr"], result["absences_found"]) == (2, 0.75, 1)


def test_a_gold_file_of_paragraphs(no_extra):
    study = run(north, south, gold_of("2(2),5(1)\n4.1,2\n"))
    assert (study["level"], study["methods"]["terms"]["ranks"]) == (
        "paragraph",
        {"2(2)": 1, "4(1)": 1},
    )
    assert set(study["skipped"]) == {"word-vectors", "bert", "siamese"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b\n1,9", "row 2: the second law has no article 9"),
        ("1(5),1", "the first law has no paragraph 1"),
        ("1,3\n2(1),5", "mixes"),
        ("1,three", "write numbers like"),
        ("a,b\nn/a,3\n2,5", "row 2"),
        ("a,b\n", "no rows"),
    ],
)
def test_a_wrong_gold_file(text, cause):
    with pytest.raises(InputError, match=cause):
        gold_of(text)


def test_the_gdpr_into_the_lgpd_by_terms(shared_data):
    gdpr, lgpd = (read_law(shared_data / "laws" / f"{name}_en.pdf") for name in ("gdpr", "lgpd"))
    answers = Part("gold.csv", (shared_data / "laws/gdpr_to_lgpd.csv").read_bytes())
    result = score(compare(gdpr, lgpd, Method.TERMS), read_gold(answers, gdpr, lgpd))
    assert result["hit_at"]["1"] >= 0.85
    assert result["hit_at"]["3"] >= 0.94


def test_a_shuffled_translation_pairs_off_by_its_text(shared_data):
    ours, theirs = (read_law(shared_data / f"laws/sa_pdpl_{n}.csv") for n in ("ar", "en"))
    backwards = [replace(a, number=str(44 - int(a.number))) for a in reversed(theirs.articles)]
    found = counterparts(compare(ours, Law(tuple(backwards)), Method.TERMS))
    assert found == {str(n): str(44 - n) for n in range(1, 44)}


def test_the_two_editions_of_the_pdpl_pair_off(shared_data):
    old, new = (read_law(shared_data / f"laws/sa_pdpl{n}_ar.csv") for n in ("_2021_superseded", ""))
    assert counterparts(compare(old, new, Method.TERMS)) == {str(n): str(n) for n in range(1, 44)}
