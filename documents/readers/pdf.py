"""PDFs, from their text where they have sound text and from their picture where they do not."""

import math
import re
import threading
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double, create_string_buffer
from itertools import groupby

import pypdfium2
from pypdfium2 import raw

from documents import limits
from documents.arabic import arabic_letters, has_arabic
from documents.document import Block
from documents.errors import Unreadable
from documents.readers.garbled import has_lost_negation, has_wrong_letters, is_garbled
from documents.readers.glyphs import Glyph, lines_of
from documents.readers.ocr import can_read_scans, read_scan
from documents.readers.printed import Page, PrintedLine, paragraphs

__all__ = ["PrintedLine", "read_pages", "read_pdf"]

_Box = tuple[float, float, float]  # left edge, right edge, baseline

_PDFIUM = threading.Lock()  # the library may be used by one thread at a time
_LAM_ALEF = re.compile("[اأإآ]ل")
_LEAST_TEXT = 200  # characters; a scan may carry a typed stamp or page number


def read_pdf(body: bytes) -> list[Block]:
    return paragraphs(read_pages(body))


def read_pages(body: bytes) -> list[Page]:
    """Each page's lines in reading order, with running heads and page numbers still in them."""
    if b"%%EOF" not in body[-4096:]:
        raise Unreadable("damaged_file", "the PDF has no end")
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(body)) as pdf:
            limits.enforce(len(pdf), limits.PDF_PAGES, "pages")
            pages = [_typed_lines(page) for page in pdf]
            scans = [n for n, lines in enumerate(pages) if _needs_ocr(pdf[n], lines)]
            if _are_only_covers(scans, pages) and not (scans[-1] and can_read_scans()):
                return pages
            limits.enforce(len(scans), limits.SCANNED_PAGES, "scanned pages")
            return [read_scan(pdf[n]) if n in scans else lines for n, lines in enumerate(pages)]
    except pypdfium2.PdfiumError as error:
        raise Unreadable("encrypted_file" if "assword" in str(error) else "damaged_file") from error


def _are_only_covers(scans: list[int], pages: list[Page]) -> bool:
    """A typed booklet may have a picture for its front and its back."""
    covers = [n for n in (0, len(pages) - 1) if pages and len(pages[n]) < 8]
    return bool(scans) and len(pages) > len(scans) + 1 and set(scans) <= set(covers)


def _needs_ocr(page: pypdfium2.PdfPage, lines: Page) -> bool:
    text = " ".join(line.text for line in lines)
    if len(text) >= _LEAST_TEXT:
        return is_garbled(text) or has_wrong_letters(text) or has_lost_negation(text)
    drawn = [item for item in page.get_objects() if item.type != raw.FPDF_PAGEOBJ_TEXT]
    pictures = (item.get_bounds() for item in drawn if item.type == raw.FPDF_PAGEOBJ_IMAGE)
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in pictures)
    outlined_letters = len(drawn) > 200
    return outlined_letters or area > (0.5 if lines else 0.05) * math.prod(page.get_size())


def _typed_lines(page: pypdfium2.PdfPage) -> Page:
    characters = _Characters(page)
    if arabic_letters(characters.text) > 1:
        return lines_of(list(characters.glyphs()), page.get_width())
    return list(characters.stored_lines())


class _Characters:
    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self._page = page.get_textpage()
        self._raw = self._page.raw
        self._height = page.get_height()
        count = self._page.count_chars()
        limits.enforce(count, limits.CHARACTERS_A_PAGE, "characters on a page")
        self.text = self._page.get_text_range(errors="replace")
        if len(self.text) != count:  # it leaves out what it cannot print; positions must agree
            codes = (raw.FPDFText_GetUnicode(self._raw, n) for n in range(count))
            self.text = "".join(
                chr(code if 0 < code < 0xD800 or 0xE000 <= code < 0x110000 else 0xFFFD)
                for code in codes
            )

    def stored_lines(self) -> Iterator[PrintedLine]:
        """Left-to-right text is stored in reading order."""
        for line in re.finditer(r"\S(?:[^\r\n\x02\ufffe]*\S)?", self.text):
            first, last = self._box(line.start()), self._box(line.end() - 1)
            size, bold = self._font((line.start() + line.end()) // 2)
            bold = bold and self._font(line.start())[1] and self._font(line.end() - 1)[1]
            text = line[0].replace("\x02", "-").replace("\ufffe", "-")
            yield PrintedLine(text, size, first[0], last[1], first[2] - size, bold)

    def glyphs(self) -> Iterator[Glyph]:
        printed = [n for n, letter in enumerate(self.text) if letter not in "\r\n"]
        boxes = {n: self._box(n) for n in printed}
        font, word = (0.0, False), 0
        for box, group in groupby(printed, key=lambda n: (*boxes[n], self.text[n].isspace())):
            first, *rest = group
            text = self.text[first : first + len(rest) + 1]
            if text.isspace():
                if box[1] - box[0] > 0.5:  # pdfium adds spaces of no width, out of place
                    yield Glyph(" ", *box[:3], font[0] or 10, False)
                continue
            word += self.text[first - 1].isspace()
            if not font[0] or not self.text[first - 1].isalpha():
                font = self._font(first)
            if rest and has_arabic(text) and self._is_backwards(first, rest[-1], boxes):
                text = text[::-1]
            yield Glyph(text, *box[:3], *font, word)

    def _is_backwards(self, first: int, last: int, boxes: dict[int, _Box]) -> bool:
        """pdfium turns some words round to read from the right, and their ligatures with them."""
        letters: str = self.text[first : last + 1]
        if _LAM_ALEF.fullmatch(letters) or _LAM_ALEF.fullmatch(letters[::-1]):
            return letters[0] != "ل"
        for reach in range(1, 6):
            if first >= reach and has_arabic(self.text[first - reach]):
                return boxes[first - reach][0] > boxes[first][0]
            if has_arabic(self.text[last + reach : last + reach + 1]):
                return boxes[last + reach][0] < boxes[first][0]
        return False

    def _box(self, n: int) -> _Box:
        box, x, y = raw.FS_RECTF(), c_double(), c_double()
        raw.FPDFText_GetLooseCharBox(self._raw, n, box)
        raw.FPDFText_GetCharOrigin(self._raw, n, x, y)
        return box.left, box.right, self._height - y.value

    def _font(self, n: int) -> tuple[float, bool]:
        matrix, name = raw.FS_MATRIX(), create_string_buffer(128)
        raw.FPDFText_GetMatrix(self._raw, n, matrix)
        raw.FPDFText_GetFontInfo(self._raw, n, name, len(name), None)
        size = raw.FPDFText_GetFontSize(self._raw, n) * math.hypot(matrix.c, matrix.d)
        return max(abs(size), 1), b"bold" in name.value.lower()
