from docx import Document

from classifier.catalogue import CATEGORIES, DISCLOSURES
from tests.support.commands import Marsad
from tests.support.policies import ENGLISH, SECTIONS, policy_html

LINES = ["سياسة الخصوصية", *(line for section in SECTIONS.values() for line in section)]


def test_every_format_gives_the_same_verdicts_and_needs_no_database(tmp_path):
    markdown = [f"## {heading}\n\n" + "\n\n".join(rest) for heading, *rest in SECTIONS.values()]
    (tmp_path / "a.html").write_text(policy_html())
    (tmp_path / "a.md").write_text("\n\n".join([f"# {LINES[0]}", *markdown]))
    word = Document()
    for line in LINES:
        word.add_paragraph(line)
    word.save(tmp_path / "a.docx")
    results = Marsad(tmp_path).json(
        "check", "a.html", "a.md", "a.docx", "-", input="\n".join(LINES)
    )
    assert [(r["file"], r["state"]) for r in results] == [
        (name, "ok") for name in ("a.html", "a.md", "a.docx", "-")
    ]
    assert len({(r["score"], r["rank"]) for r in results}) == 1
    first = results[0]
    assert (list(first["categories"]), list(first["disclosures"])) == (
        [*CATEGORIES],
        [*DISCLOSURES],
    )
    assert first["categories"]["breach"]["evidence"] == [SECTIONS["breach"][1]]
    assert not (tmp_path / "data").exists()


def test_text_that_is_not_an_arabic_policy_has_no_score(tmp_path):
    (tmp_path / "english.html").write_text(ENGLISH)
    (tmp_path / "recipe.txt").write_text(
        "يُغسل الأرز ثم يُطهى مع اللحم والبهارات على نار هادئة. " * 9
    )
    (tmp_path / "cut.pdf").write_bytes(b"%PDF-1.7\n1 0 obj")
    results = Marsad(tmp_path).json("check", "english.html", "recipe.txt", "cut.pdf")
    assert [r["state"] for r in results] == ["not_arabic", "no_policy", "unreadable"]
    assert {(r["score"], r["rank"]) for r in results} == {(None, None)}
    assert "your name" in results[0]["data_clauses"][0]["text"]


def test_the_plain_report_says_found_or_not_found(tmp_path):
    marsad = Marsad(tmp_path)
    done = marsad.run("check", "-", input=policy_html("breach"))
    shown = done.stdout
    assert done.stderr == ""
    assert "✓ rights: found" in shown
    assert "✗ breach: not found in the policy" in shown
    assert "cannot read missing.pdf" in marsad.run("check", "missing.pdf", status=2).stderr
