"""What a real browser makes of a page: its rendered markup, its PDF, and a scan of that PDF."""

import io

import pypdf
import pypdfium2
import pytest
from playwright.sync_api import sync_playwright

from crawler.browser import find_browser
from documents import limits
from documents.arabic import words
from documents.readers import ocr, read_document
from documents.reading import read_policy
from documents.snapshot import Part
from documents.wording import wording
from tests.documents.test_layouts import SITES
from tests.support.policy_texts import ENGLISH, SHOP, TITLE, URL, lines, markup, read, text_of

POLICY = f"<h1>{TITLE}</h1>{markup(SHOP)}"
FONTS = ["Noto Naskh Arabic", "Noto Sans Arabic", "DejaVu Sans"]


@pytest.fixture(scope="module")
def tab():
    if not (path := find_browser()):
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser.new_context(offline=True).new_page()
        browser.close()


def printed(tab, content, font=FONTS[0], **options):
    tab.set_content(f"<body dir=rtl style=\"font: 16px '{font}', serif; margin: 40px\">{content}")
    return tab.pdf(**options)


def read_pdf(body):
    return read_policy([Part("policy.pdf", body)])


def scanned(body):
    saved = io.BytesIO()
    pypdfium2.PdfDocument(body)[0].render(scale=3, grayscale=True).to_pil().save(
        saved, "PDF", resolution=216
    )
    return saved.getvalue()


def test_plain_and_rendered_pages_give_one_text(tab):
    for name, site in SITES.items():
        plain = site.substitute(title=TITLE, body=f"<p>{markup(SHOP)}</p>", n=1)
        tab.set_content(plain)
        rendered = read_policy([Part(URL, tab.content().encode(), rendered=True)])
        assert (name, text_of(rendered)) == (name, text_of(read(plain)))


@pytest.mark.parametrize("font", FONTS)
def test_a_pdf_is_the_same_version_as_its_page(tab, font):
    reading = read_pdf(printed(tab, POLICY, font))
    assert text_of(reading) == [TITLE, *lines(SHOP)]
    assert wording(reading.document) == wording(read(POLICY).document)


@pytest.mark.parametrize("font", FONTS)
@pytest.mark.parametrize(
    "line",
    [
        "لا نحتفظ بالاسم إلا خلال 365 يوما أو ١٢٠ يوما، ولا الأرقام.",
        "صدرت في 1445/03/11 وعدلت في 2024-01-05 بنسبة 15% أو 2.5 مرة.",
        "نستخدم (الكوكيز) عبر Google Analytics 4 ونرد على dpo@site.example فورا.",
        "اتصل على 920012345 أو زر https://site.example/privacy لمزيد.",
    ],
    ids=["negation", "numbers", "latin", "addresses"],
)
def test_a_line_comes_out_in_reading_order(tab, font, line):
    assert read_document(Part("a.pdf", printed(tab, f"<p>{line}</p>", font))).text == line


def test_wrapped_lines_are_joined_and_running_heads_dropped(tab):
    long = [f"{SHOP[n][1][0][:-1]} {SHOP[1][1][n % 2][:-1]} {SHOP[n + 1][1][0]}" for n in (2, 3, 4)]
    content = "".join(f"<p style='break-before: page'>{text}</p>" for text in long)
    footer = '<p style="font-size: 9px">Rayhan - <span class="pageNumber"></span></p>'
    heads = {"header_template": "<p></p>", "footer_template": footer, "margin": {"bottom": "2cm"}}
    assert text_of(read_pdf(printed(tab, content, display_header_footer=True, **heads))) == long


def test_arabic_and_english_columns_are_not_mixed(tab):
    columns = (
        f"<div style='width: 46%; float: right'>{POLICY}</div>"
        f"<div style='width: 46%; float: left' dir=ltr>{markup(ENGLISH * 2)}</div>"
    )
    assert words(read_pdf(printed(tab, columns)).document.text) == words(read(POLICY).document.text)


def test_a_ruled_table_stays_in_its_column(tab):
    cells = "<tr><td>النوع<td>المدة<tr><td>الحساب<td>سنتان"
    table = f"<table border=1 cellpadding=9 style='border-collapse: collapse'>{cells}</table>"
    columns = (
        f"<div style='width: 46%; float: right'>{markup(SHOP[:4])}</div>"
        f"<div style='width: 46%; float: left'>{markup([*SHOP[1:5], SHOP[6]])}{table}</div>"
    )
    text = read_document(Part("a.pdf", printed(tab, columns))).text
    in_order = lines([*SHOP[:4], *SHOP[1:5], SHOP[6]])
    assert words(text) == words(" ".join([*in_order, "النوع المدة الحساب سنتان"]))


def test_an_english_pdf_is_not_arabic(tab):
    reading = read_pdf(printed(tab, f"<div dir=ltr>{markup(ENGLISH)}</div>"))
    assert (reading.state, text_of(reading)) == ("not_arabic", lines(ENGLISH))


def test_a_scan_is_read_by_ocr(tab):
    if not ocr.can_read_scans():
        pytest.skip("needs Tesseract with Arabic")
    wanted = words(read(POLICY).document.text)
    found = words(read_pdf(scanned(printed(tab, POLICY))).document.text)
    assert sum(word in found for word in wanted) > 0.85 * len(wanted)


def test_without_tesseract_a_scan_is_unreadable(tab, monkeypatch):
    scan = scanned(printed(tab, POLICY))
    monkeypatch.setenv("PATH", "")
    assert read_pdf(scan).reason == "needs_ocr"


def test_locked_cut_and_overlong_pdfs_are_refused(tab):
    body = printed(tab, POLICY)
    locked, long = pypdf.PdfWriter(io.BytesIO(body)), pypdf.PdfWriter()
    locked.encrypt("secret")
    for _ in range(limits.PDF_PAGES + 1):
        long.add_blank_page(100, 100)
    bodies = [writer.write(io.BytesIO())[1].getvalue() for writer in (locked, long)]
    reasons = [read_pdf(each).reason for each in (*bodies, body[: len(body) // 2])]
    assert reasons == ["encrypted_file", "over_limit", "damaged_file"]


def overlay(style, text):
    return f"<div style='position: fixed; top: 90px; right: 60px; {style}'>{text}</div>"


@pytest.mark.parametrize(
    "content",
    [
        POLICY + overlay("font-size: 70px; rotate: -35deg; color: #999", "نسخة داخلية سرية"),
        overlay("font-size: 90px; color: #ddd", "مسودة DRAFT") + POLICY,
        POLICY + overlay("opacity: 0.15", "نسخة غير معتمدة 2026<br>" * 12),
        f"<div style='text-shadow: 0.5px 0, 0.3px 0.4px'>{POLICY}</div>",
        f"<div style='text-align: justify; width: 290px'>{POLICY}</div>",
        POLICY.replace("نج", "نــج").replace("تك", "تـــك"),
    ],
    ids=["askew", "pale", "tiled", "overprinted", "justified", "stretched"],
)
def test_how_a_pdf_is_printed_does_not_change_its_words(tab, content):
    found = read_pdf(printed(tab, content)).document.text
    assert (words(found), "|" in found) == (words(read(POLICY).document.text), False)


@pytest.mark.parametrize("align", ["top", "middle"])
def test_a_table_cell_that_wraps_is_read_in_one_piece(tab, align):
    rows = [
        ("النوع", "المدة"),
        ("بيانات الحساب وعنوان التوصيل ورقم الجوال", "ثلاث سنوات من تاريخ آخر طلب ثم تتلف"),
        ("الفواتير", "عشر سنوات كما تقضي به أنظمة الزكاة والضريبة"),
    ]
    cell = f"<td style='border: 1px solid; width: 110px; vertical-align: {align}'>"
    cells = "".join(f"<tr>{cell}{kind}{cell}{period}" for kind, period in rows)
    table = f"<p>قبل</p><table style='border-collapse: collapse'>{cells}</table><p>بعد</p>"
    found = read_document(Part("a.pdf", printed(tab, table))).text.split("\n")
    assert found == ["قبل", *map(" | ".join, rows), "بعد"]


def test_tightly_set_words_are_parted(tab):
    line = "البيانات غير صحيحة أو غير مكتملة"
    gap = "<span style='display: inline-block; width: 1.9px'></span>"
    assert read_document(Part("a.pdf", printed(tab, line.replace(" ", gap)))).text == line
