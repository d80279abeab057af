"""Word's styles, and text that runs the right way in them."""

import io
from functools import cache
from typing import Any, NamedTuple

from docx import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor

from monitor.rendering.printouts import printable
from monitor.rendering.printouts.direction import runs

TEXT_WIDTH = Mm(170)
GREEN, WASH, RULE = "0B5D4B", "F1F5F2", "DDE3DF"
_INK, _MUTED = "16241F", "55625C"
_FONT = "Arial"  # has Arabic, and is on every office computer
# Word refuses a file whose properties are out of order, so these name what must follow each.
_AFTER_BIDI = ("w:spacing", "w:ind", "w:contextualSpacing", "w:jc", "w:outlineLvl", "w:rPr")
_AFTER_SHADING = ("w:tabs", "w:bidi", *_AFTER_BIDI)


class _Style(NamedTuple):
    size: float
    colour: str = _INK
    bold: bool = False
    before: int = 0
    after: int = 6
    fill: str = ""
    with_next: bool = False


_STYLES = {
    "Normal": _Style(10.5),
    "Title": _Style(19, GREEN, True, after=2),
    "Subtitle": _Style(12, _MUTED, after=14),
    "Heading 1": _Style(14, GREEN, True, 18, with_next=True),
    "Heading 2": _Style(11, _INK, True, 12, 4, with_next=True),
    "List Bullet": _Style(10.5, after=4),
    "Quote": _Style(10, fill=WASH),
    "Footer": _Style(7.5, _MUTED, after=0),
    "Lead-in": _Style(10.5, with_next=True),
    "Note": _Style(8.5, _MUTED, before=4),
    "Label": _Style(8.5, _MUTED, after=2, with_next=True),
    "Strong Text": _Style(10.5, bold=True, before=6),
    "Sender": _Style(15, GREEN, True),
    "Field": _Style(10.5, after=1, with_next=True),
    "Field Label": _Style(10.5, _MUTED, after=1, with_next=True),
    "Cell": _Style(8.5, before=3, after=2),
    "Kept Cell": _Style(8.5, before=3, after=2, with_next=True),
    "Total Cell": _Style(8.5, _INK, True, 3, 2),
    "Header Cell": _Style(8.5, "FFFFFF", True, 3, 2, with_next=True),
    "Key Figure": _Style(20, GREEN, True, 6, 0),
}


def element(tag: str, **attributes: object) -> Any:
    return OxmlElement(f"w:{tag}", {qn(f"w:{name}"): str(v) for name, v in attributes.items()})


def shading(fill: str) -> Any:
    return element("shd", val="clear", color="auto", fill=fill)


def new_document(right_to_left: bool) -> Any:
    return Document(io.BytesIO(_template(right_to_left)))


@cache  # styling takes longer than writing a letter, and a sweep has hundreds
def _template(right_to_left: bool) -> bytes:
    document = Document()
    page = document.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(20)
    if right_to_left:
        page._sectPr.insert_element_before(element("bidi"), "w:rtlGutter", "w:docGrid")
    for name, wanted in _STYLES.items():
        styles = document.styles
        style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        _restyle(style, wanted)
    document.save(file := io.BytesIO())
    return file.getvalue()


def _restyle(style: Any, wanted: _Style) -> None:
    """Arabic has a font, size and weight of its own in Word."""
    letters = style.element.get_or_add_rPr()
    letters.clear()
    style.font.name, style.font.size = _FONT, Pt(wanted.size)
    style.font.bold = style.font.cs_bold = wanted.bold
    style.font.color.rgb = RGBColor.from_string(wanted.colour)
    letters.rFonts.set(qn("w:cs"), _FONT)
    letters.extend([element("szCs", val=round(2 * wanted.size)), element("lang", bidi="ar-SA")])
    spacing, lines = style.paragraph_format, style.element.get_or_add_pPr()
    lines.remove_all("w:pBdr", "w:contextualSpacing")
    spacing.space_before, spacing.space_after = Pt(wanted.before), Pt(wanted.after)
    spacing.line_spacing, spacing.keep_with_next = 1.1, wanted.with_next
    if wanted.fill:
        lines.insert_element_before(shading(wanted.fill), *_AFTER_SHADING)


def write(paragraph: Any, text: str, right_to_left: bool) -> None:
    """Word takes a run's direction from its `rtl`, not from its letters (ECMA-376, 17.3.2.30)."""
    lines = paragraph._p.get_or_add_pPr()
    if right_to_left and lines.find(qn("w:bidi")) is None:
        lines.insert_element_before(element("bidi"), *_AFTER_BIDI)
    for piece, is_rtl in runs(printable(text), right_to_left):
        paragraph.add_run(piece).font.rtl = is_rtl or None
