"""A printout as an editable Word file, with real styles, tables and page numbers."""

import io
from collections.abc import Sequence
from datetime import UTC, datetime, time
from typing import Any

from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Mm

from documents.arabic import has_arabic
from monitor.rendering import printouts as p
from monitor.rendering.printouts.direction import begins_right_to_left
from monitor.rendering.printouts.word_styles import (
    GREEN,
    RULE,
    TEXT_WIDTH,
    WASH,
    element,
    new_document,
    shading,
    write,
)

_TONES = {"body": "Normal", "lead_in": "Lead-in", "note": "Note", "strong": "Strong Text"}
_LOGO_WIDTH, _LOGO_HEIGHT = Mm(50), Mm(20)  # at most


def as_docx(printout: p.Printout) -> bytes:
    writer = _Writer(printout)
    for block in printout.blocks:
        writer.add(block)
    writer.document.save(file := io.BytesIO())
    return file.getvalue()


class _Writer:
    def __init__(self, printout: p.Printout) -> None:
        self._language = printout.language
        self._rtl = printout.language == "ar"
        self.document = new_document(self._rtl)
        # python-docx searches all styles each time that one is named.
        self._style_ids = {style.name: style.style_id for style in self.document.styles}
        about = self.document.core_properties
        about.title, about.author, about.comments = p.printable(printout.title)[:255], "Marsad", ""
        about.last_modified_by = ""
        about.created = about.modified = datetime.combine(printout.made, time(), UTC)
        if printout.letterhead:
            self._letterhead(printout.letterhead)
        else:
            self._paragraph(printout.title, "Title")
            self._paragraph(printout.subtitle, "Subtitle")
        footer = self.document.sections[0].footer.paragraphs[0]
        page_number = element("fldSimple", instr="PAGE")
        page_number.append(footer.add_run("1")._r)
        footer._p.append(page_number)
        write(footer, f"  |  {printout.footer}", self._rtl)

    def add(self, block: p.Block) -> None:
        match block:
            case p.Heading(text, level, new_page):
                heading = self.document.add_paragraph()
                heading.paragraph_format.page_break_before = new_page or None
                self._paragraph(text, f"Heading {level}", heading)
            case p.Text(text, tone):
                self._paragraph(text, _TONES[tone])
            case p.Quote():
                self._quote(block)
            case p.Bullets(items):
                for item in items:
                    self._paragraph(item, "List Bullet")
            case p.KeyFigures(figures):
                self._key_figures(figures)
            case p.Grid():
                self._grid(block)
            case p.Fields(rows):
                self._fields(rows)
            case p.ChartBlock():
                self._picture(block)
            case _:
                raise NotImplementedError(f"{type(block).__name__} is set only in HTML")

    def _paragraph(self, text: str, style: str, within: Any = None, centred: bool = False) -> None:
        paragraph = self.document.add_paragraph() if within is None else within
        paragraph._p.style = self._style_ids[style]
        if centred:
            paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
        write(paragraph, text, self._rtl)

    def _letterhead(self, head: p.Letterhead) -> None:
        if not (head.sender or head.logo):
            return
        name, emblem = self._table([0.66, 0.34]).add_row().cells
        name.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.CENTER
        self._paragraph(head.sender, "Sender", name.paragraphs[0])
        self._paragraph("", "Sender", place := emblem.paragraphs[0])
        place.alignment = WD_ALIGN_PARAGRAPH.RIGHT  # the line's end, in either direction
        if head.logo:
            logo = place.add_run().add_picture(io.BytesIO(head.logo))
            scale = min(_LOGO_WIDTH / logo.width, _LOGO_HEIGHT / logo.height)
            logo.width, logo.height = round(logo.width * scale), round(logo.height * scale)
        self._paragraph("", "Cell")

    def _fields(self, rows: Sequence[tuple[str, str]]) -> None:
        """A value has a paragraph to itself, so the words around it cannot reorder it."""
        table = self._table([0.17, 0.83], ruled=False)
        for label, value in rows:
            first, second = (cell.paragraphs[0] for cell in table.add_row().cells)
            self._paragraph(label, "Field Label", first)
            second._p.style, is_rtl = self._style_ids["Field"], begins_right_to_left(value)
            second.alignment = None if is_rtl == self._rtl else WD_ALIGN_PARAGRAPH.RIGHT
            write(second, value, is_rtl)
        self._paragraph("", "Kept Cell")

    def _quote(self, quote: p.Quote) -> None:
        if quote.label:
            self._paragraph(quote.label, "Label")
        write(self.document.add_paragraph(style="Quote"), quote.text, has_arabic(quote.text))

    def _picture(self, picture: p.ChartBlock) -> None:
        from monitor.rendering.charts.drawing import draw

        image = io.BytesIO(draw(picture.chart, self._language, "png"))
        self.document.add_picture(image, TEXT_WIDTH)._inline.docPr.set("descr", picture.chart.title)

    def _key_figures(self, figures: Sequence[tuple[str, str]]) -> None:
        cells = self._table([1 / len(figures)] * len(figures)).add_row().cells
        for cell, (value, label) in zip(cells, figures, strict=True):
            cell._tc.get_or_add_tcPr().append(shading(WASH))
            self._paragraph(value, "Key Figure", cell.paragraphs[0], centred=True)
            self._paragraph(label, "Cell", cell.add_paragraph(), centred=True)
        self._paragraph("", "Cell")

    def _grid(self, grid: p.Grid) -> None:
        table = self._table(grid.shares)
        for place, texts in enumerate([grid.headers, *grid.rows]):
            row, style = table.add_row(), _row_style(grid, place)
            settings = ["cantSplit"] if place else ["cantSplit", "tblHeader"]
            row._tr.get_or_add_trPr().extend(map(element, settings))
            for column, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
                if not place:
                    cell._tc.get_or_add_tcPr().append(shading(GREEN))
                self._paragraph(text, style, cell.paragraphs[0], grid.is_figure(column))
        self._paragraph("", "Cell")

    def _table(self, shares: Sequence[float], ruled: bool = True) -> Any:
        table = self.document.add_table(0, len(shares))
        table.autofit = False
        table.table_direction = self._rtl or None
        for column, share in zip(table.columns, shares, strict=True):
            column.width = round(TEXT_WIDTH * share)
        if not ruled:
            return table
        rules = element("tblBorders")
        rules.extend(element(at, val="single", sz=4, color=RULE) for at in ("bottom", "insideH"))
        table._tbl.tblPr.insert_element_before(rules, "w:tblLayout", "w:tblLook")
        return table


def _row_style(grid: p.Grid, place: int) -> str:
    if place == 0:
        return "Header Cell"
    if place == len(grid.rows):
        return "Total Cell" if grid.ends_in_total else "Cell"
    return "Kept Cell" if grid.is_short else "Cell"
