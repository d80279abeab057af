"""PDFs, from their text where they have sound text and from their picture where they do not."""

import math
import threading
from collections.abc import Iterable
from contextlib import closing

import pypdfium2
from pypdfium2 import raw

from documents import limits
from documents.arabic import arabic_letters, words
from documents.arabic.spelling import WORD, Swap, respelt, swapped_letters
from documents.document import Block
from documents.errors import Unreadable
from documents.readers.characters import Characters
from documents.readers.garbled import has_lost_negation, has_wrong_letters, is_garbled
from documents.readers.grids import lines_with_tables
from documents.readers.ocr import can_read_scans, read_scan
from documents.readers.printed import Page, PrintedLine, paragraphs

__all__ = ["PrintedLine", "read_pages", "read_pdf"]

_PDFIUM = threading.Lock()  # the library may be used by one thread at a time
_LEAST_TEXT = 200  # characters; a scan may carry a typed stamp or page number
_LINES_OF_A_COVER = 8
_OUTLINED_LETTERS = 200  # drawn shapes on a page
# Shares of a page that pictures must cover to be read.
_SCAN_BESIDE_TEXT = 0.5
_SCAN_ALONE = 0.05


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
            if swaps := swapped_letters(_text_of(p for n, p in enumerate(pages) if n not in scans)):
                limits.enforce(len(pages), limits.SCANNED_PAGES, "pages with wrong letters")
                pages = [
                    p if n in scans else _mended(p, pdf[n], swaps) for n, p in enumerate(pages)
                ]
            if _are_only_covers(scans, pages) and not (scans[-1] and can_read_scans()):
                return pages
            limits.enforce(len(scans), limits.SCANNED_PAGES, "scanned pages")
            return [read_scan(pdf[n]) if n in scans else lines for n, lines in enumerate(pages)]
    except pypdfium2.PdfiumError as error:
        raise Unreadable("encrypted_file" if "assword" in str(error) else "damaged_file") from error


def _text_of(pages: Iterable[Page]) -> str:
    return " ".join(line.text for page in pages for line in page)


def _mended(lines: Page, page: pypdfium2.PdfPage, swaps: set[Swap]) -> Page:
    """OCR settles only the doubtful letters: it misreads digits, and drops short lines."""
    seen = set(words(_text_of([read_scan(page)])))
    return [
        line._replace(text=WORD.sub(lambda word: respelt(word[0], swaps, seen), line.text))
        for line in lines
    ]


def _are_only_covers(scans: list[int], pages: list[Page]) -> bool:
    """A typed booklet may have a picture for its front and its back."""
    covers = [n for n in (0, len(pages) - 1) if pages and len(pages[n]) < _LINES_OF_A_COVER]
    return bool(scans) and len(pages) > len(scans) + 1 and set(scans) <= set(covers)


def _needs_ocr(page: pypdfium2.PdfPage, lines: Page) -> bool:
    text = _text_of([lines])
    if len(text) >= _LEAST_TEXT:
        return is_garbled(text) or has_wrong_letters(text) or has_lost_negation(text)
    drawn = [item for item in page.get_objects() if item.type != raw.FPDF_PAGEOBJ_TEXT]
    pictures = (item.get_bounds() for item in drawn if item.type == raw.FPDF_PAGEOBJ_IMAGE)
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in pictures)
    outlined_letters = len(drawn) > _OUTLINED_LETTERS
    return outlined_letters or area > (_SCAN_BESIDE_TEXT if lines else _SCAN_ALONE) * math.prod(
        page.get_size()
    )


def _typed_lines(page: pypdfium2.PdfPage) -> Page:
    characters = Characters(page)
    if arabic_letters(characters.text) > 1:
        return lines_with_tables(list(characters.glyphs()), page)
    return list(characters.stored_lines())
