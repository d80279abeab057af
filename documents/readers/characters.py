"""The characters of a PDF's page, less those that are no part of its text."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from ctypes import c_double, c_uint, create_string_buffer
from itertools import groupby
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from documents import limits
from documents.arabic import has_arabic
from documents.readers.glyphs import KASHIDA, Glyph
from documents.readers.printed import PrintedLine

_Box = tuple[float, float, float]  # left edge, right edge, baseline

_LAM_ALEF = re.compile("[اأإآ]ل")
_STORED_LINE = re.compile(r"\S(?:[^\r\n\x02\ufffe]*\S)?")
_LEAST_SPACE = 0.5  # points; pdfium adds spaces of no width, out of place
_LIGATURE_REACH = 5  # characters
_FLAT = 0.15  # of the font size: the height of a kashida
_SAMPLES = 50  # characters, to find a page's usual type
_LEVEL_FAVOUR = 10  # a tiled watermark may have more letters than the text
# A watermark is set askew, or nearly unseen, or large and pale.
_ASKEW = 8  # degrees
_LARGE = 2  # times the usual size
_PALE = 0.5  # strength of ink, from 0 to 1
_NEARLY_UNSEEN = 0.25


class _Type(NamedTuple):
    size: float
    bold: bool
    angle: int  # degrees
    ink: float  # how strongly it would show on white
    is_translucent: bool


class Characters:
    def __init__(self, page: pypdfium2.PdfPage) -> None:
        _remove_faint_layers(page)
        self._page = page.get_textpage()
        self._raw = self._page.raw
        self._height = page.get_height()
        count = self._page.count_chars()
        limits.enforce(count, limits.CHARACTERS_A_PAGE, "characters on a page")
        self.text: str = self._page.get_text_range(errors="replace")
        if len(self.text) != count:  # it leaves out what it cannot print; positions must agree
            codes = (raw.FPDFText_GetUnicode(self._raw, n) for n in range(count))
            self.text = "".join(
                chr(code if 0 < code < 0xD800 or 0xE000 <= code < 0x110000 else 0xFFFD)
                for code in codes
            )
        inked = [n for n, letter in enumerate(self.text) if not letter.isspace()]
        types = Counter(map(self._type, inked[:: len(inked) // _SAMPLES + 1]))
        weights = {t: n * t.ink * (1 if t.angle else _LEVEL_FAVOUR) for t, n in types.items()}
        self._usual = max(weights, key=weights.__getitem__, default=None)

    def stored_lines(self) -> Iterator[PrintedLine]:
        """Left-to-right text is stored in reading order."""
        for line in _STORED_LINE.finditer(self.text):
            first, last = line.start(), line.end() - 1
            types = [self._type(n) for n in (first, (first + last) // 2, last)]
            if not (self._is_a_watermark(types[0]) and self._is_a_watermark(types[2])):
                (left, _, baseline), size = self._box(first), types[1].size
                bold = all(each.bold for each in types)
                yield PrintedLine(line[0], size, left, self._box(last)[1], baseline - size, bold)

    def glyphs(self) -> Iterator[Glyph]:
        printed = [n for n, letter in enumerate(self.text) if letter not in "\r\n"]
        boxes = {n: self._box(n) for n in printed}
        font, word = None, 0
        for box, group in groupby(printed, key=lambda n: (*boxes[n], self.text[n].isspace())):
            first, *rest = group
            text = self.text[first : first + len(rest) + 1]
            if text.isspace():
                font = font or self._type(first)
                if box[1] - box[0] > _LEAST_SPACE and not self._is_a_watermark(font):
                    yield Glyph(" ", *box[:3], font.size, False)
                continue
            word += self.text[first - 1].isspace()
            if not font or not self.text[first - 1].isalpha() or _jumps(boxes, first, font.size):
                font = self._type(first)
            if rest and has_arabic(text) and self._is_backwards(first, rest[-1], boxes):
                text = text[::-1]
            if not text.isprintable() and self._is_flat(first, font.size):
                text = KASHIDA  # the strokes that justify a line often have no character
            if not self._is_a_watermark(font):
                yield Glyph(text, *box[:3], font.size, font.bold, word)

    def _is_a_watermark(self, font: _Type) -> bool:
        usual = self._usual or font
        is_large_and_pale = font.size > _LARGE * usual.size and 0 < font.ink < _PALE
        is_faint = font.is_translucent and font.ink < _NEARLY_UNSEEN * usual.ink
        return abs(font.angle - usual.angle) > _ASKEW or is_large_and_pale or is_faint

    def _is_flat(self, n: int, size: float) -> bool:
        left, bottom, right, top = self._page.get_charbox(n)
        return bool(0 < top - bottom < _FLAT * size and right > left)

    def _is_backwards(self, first: int, last: int, boxes: dict[int, _Box]) -> bool:
        """pdfium turns some words round to read from the right, and their ligatures with them."""
        letters = self.text[first : last + 1]
        if _LAM_ALEF.fullmatch(letters) or _LAM_ALEF.fullmatch(letters[::-1]):
            return letters[0] != "ل"
        for reach in range(1, _LIGATURE_REACH + 1):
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

    def _type(self, n: int) -> _Type:
        matrix, name = raw.FS_MATRIX(), create_string_buffer(128)
        red, green, blue, alpha = colour = [c_uint() for _ in range(4)]
        raw.FPDFText_GetMatrix(self._raw, n, matrix)
        raw.FPDFText_GetFontInfo(self._raw, n, name, len(name), None)
        raw.FPDFText_GetFillColor(self._raw, n, *colour)
        size = raw.FPDFText_GetFontSize(self._raw, n) * math.hypot(matrix.c, matrix.d)
        darkness = 1 - min(red.value, green.value, blue.value) / 255
        return _Type(
            max(abs(size), 1),
            b"bold" in name.value.lower(),
            round(math.degrees(math.atan2(matrix.b, abs(matrix.a)))),
            darkness * alpha.value / 255,
            alpha.value < 255,
        )


def _remove_faint_layers(page: pypdfium2.PdfPage) -> None:
    """A watermark may be a group that is translucent as a whole, which its letters do not show."""
    for layer in list(page.get_objects([raw.FPDF_PAGEOBJ_FORM], max_depth=1)):
        *_, alpha = colour = [c_uint() for _ in range(4)]
        if raw.FPDFPageObj_GetFillColor(layer, *colour) and alpha.value < _PALE * 255:
            page.remove_obj(layer)
            layer.close()


def _jumps(boxes: dict[int, _Box], n: int, size: float) -> bool:
    """Whether a character stands on another line than the one stored before it."""
    return n - 1 not in boxes or abs(boxes[n][2] - boxes[n - 1][2]) > _FLAT * size
