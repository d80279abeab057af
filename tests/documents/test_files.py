"""Word, Markdown and text files, and the limits on any file."""

import io
import zipfile

import docx
import pytest

from documents import limits
from documents.readers import read_document
from documents.reading import read_policy
from documents.snapshot import Part
from tests.support.policy_texts import SHOP, TITLE, lines, markup, page, policy_page, read, text_of

WHOLE = [TITLE, *lines(SHOP)]


def word_file():
    document = docx.Document()
    document.add_heading(TITLE, 1)
    document.sections[0].footer.paragraphs[0].text = "سري"
    for heading, texts in SHOP:
        document.add_heading(heading, 2)
        for text in texts:
            document.add_paragraph(text)
    saved = io.BytesIO()
    document.save(saved)
    return saved.getvalue()


def zipped(name, content):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return saved.getvalue()


@pytest.mark.parametrize(
    "body",
    [
        word_file(),
        (f"---\nlayout: page\n---\n# {TITLE}\n\n" + markup(SHOP, "## {}\n", "{}\n\n")).encode(),
        (f"#\xa0{TITLE}\n\n" + markup(SHOP, "##\xa0{}\n", "{}\n\n")).encode(),
        "\r\n\r\n".join(WHOLE).encode("cp1256"),
        "\n".join(WHOLE).encode("utf-16"),
        policy_page().encode(),
    ],
    ids=["docx", "markdown", "no-break-spaces", "windows", "utf-16", "html"],
)
def test_every_format_gives_one_text_whatever_the_file_is_called(body):
    reading = read_policy([Part("policy", body)])
    assert text_of(reading) == WHOLE
    assert ("حقوقك", "heading") in [block[:2] for block in reading.document.blocks]


def run(text, looks=""):
    return f"<w:r><w:rPr>{looks}</w:rPr><w:t>{text}</w:t></w:r>"


def row(*cells):
    return f"<w:tr>{''.join(f'<w:tc><w:p>{run(cell)}</w:p></w:tc>' for cell in cells)}</w:tr>"


def test_a_word_files_notes_and_wrapped_rows_are_read_and_its_hidden_text_is_not():
    shown = run("نحتفظ ببياناتك", '<w:vanish w:val="0"/>') + run(" للمراجعة", "<w:vanish/>")
    wrapped = f"<w:sdt><w:sdtContent>{row('الحساب', 'سنتان')}</w:sdtContent></w:sdt>"
    parts = {
        "document": f"<w:p>{shown}{run('.')}</w:p><w:tbl>{row('النوع', 'المدة')}{wrapped}</w:tbl>",
        "footnotes": f"<w:footnote><w:p>{run('عدا النسخ الاحتياطية.')}</w:p></w:footnote>",
        "endnotes": f"<w:endnote><w:p>{run('وعدا الفواتير.')}</w:p></w:endnote>",
    }
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        for name, xml in parts.items():
            archive.writestr(f"word/{name}.xml", f'<w:{name} xmlns:w="w">{xml}</w:{name}>')
    assert read_document(Part("a.docx", saved.getvalue())).text.split("\n") == [
        "نحتفظ ببياناتك.",
        "النوع | المدة",
        "الحساب | سنتان",
        "عدا النسخ الاحتياطية.",
        "وعدا الفواتير.",
    ]


def test_a_printed_table_of_contents_is_left_out():
    contents = ["جدول المحتويات", f"1. حقوقك{'.' * 40}2 الأطفال{'.' * 30} 3"]
    blank = f"المدة{'.' * 20}30 يوماً"
    text = "\n".join([TITLE, *contents, *lines(SHOP), blank])
    assert text_of(read(text, url="policy.txt")) == [*WHOLE, blank]


def test_a_link_with_a_stray_space_is_still_a_link():
    assert read_document(Part("a.md", b"See [this] (https://a.example/).")).text == "See this."


def test_the_main_text_of_a_page_on_any_subject():
    prose = [f"الفقرة رقم {n} من النص، وفيها كلام طويل بما يكفي لتكون من المتن." for n in range(9)]
    menu = "".join(f'<div><a href="/{n}">قسم {n}</a></div>' for n in range(5))
    content = f"{menu}<article>{markup([('العنوان', prose)])}</article>{menu}"
    assert read_document(Part("a", page(content).encode())).text.split("\n") == ["العنوان", *prose]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (word_file()[:2000], "damaged_file"),
        (zipped("word/document.xml", "<a>"), "damaged_file"),
        (zipped("notes.txt", "text"), "unsupported_format"),
        (b"\xd0\xcf\x11\xe0 old Word", "unsupported_format"),
        (bytes(range(256)) * 4, "unsupported_format"),
        (b"%PDF-1.4 and no more", "damaged_file"),
        (b"%PDF-1.4 nonsense %%EOF", "damaged_file"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_read_says_why(body, reason):
    assert read_policy([Part("policy.docx", body)]).reason == reason


@pytest.mark.parametrize(
    ("start", "repeated", "times"),
    [
        ("<html>", "<div>", limits.DOM_DEPTH + 1),
        ("<html>", "<div>", 5 * limits.DOM_DEPTH),
        ("<html>", "<i></i>", limits.ELEMENTS + 1),
        ("", "a", limits.TEXT_BYTES + 1),
        ("", "a\n", 2 * limits.BLOCKS + 2),
    ],
)
def test_input_past_a_limit_is_refused(start, repeated, times):
    assert read(start + repeated * times).reason == "over_limit"


def test_a_zip_bomb_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "UNZIPPED_BYTES", 10_000)
    bomb = zipped("word/document.xml", " " * 10_001)
    assert read_policy([Part("a.docx", bomb)]).reason == "over_limit"
