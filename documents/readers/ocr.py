"""Pages that have no usable text, read from their picture by Tesseract."""

import os
import re
import shutil
import subprocess
from itertools import groupby

import pypdfium2
from PIL.Image import Image

from documents import limits
from documents.errors import Unreadable
from documents.readers.printed import Page, PrintedLine

_DOTS_PER_INCH = 250
_LONGEST_SIDE = 4000  # pixels
_LEAST_CONFIDENCE = 55  # Tesseract's own, out of 100, as a mean over the page's words
_FEWEST_WORDS = 30
_MISREAD_COMMA = re.compile(" [»ء](?= |$)|(?<=[ء-ي]),(?= |$)")
_LINE, _WORD = "4", "5"  # levels in Tesseract's table


def can_read_scans() -> bool:
    return shutil.which("tesseract") is not None and "ara" in _tesseract("--list-langs").split()


def read_scan(page: pypdfium2.PdfPage) -> Page:
    scale = min(_DOTS_PER_INCH / 72, _LONGEST_SIDE / max(*page.get_size(), 1))
    return read_picture(page.render(scale=scale, grayscale=True).to_pil(), scale)


def read_picture(picture: Image, scale: float) -> Page:
    """`picture` is grey, and has `scale` pixels to a point."""
    if not can_read_scans():
        raise Unreadable("needs_ocr")
    image = b"P5 %d %d 255\n" % picture.size + picture.tobytes()
    for language in ("ara", "eng"):
        table = _tesseract("-", "-", "-l", language, "--psm", "4", "tsv", image=image)
        rows = [row.split("\t") for row in table.splitlines()[1:]]
        scores = [float(row[10]) for row in rows if row[0] == _WORD and row[11].strip()]
        if sum(scores) >= _LEAST_CONFIDENCE * len(scores):
            return _lines(rows, scale)
    if len(scores) < _FEWEST_WORDS:
        return []  # a cover or a stamp
    raise Unreadable("garbled_text", "the scan is too poor to read")


def _lines(rows: list[list[str]], scale: float) -> Page:
    lines = []
    for _, group in groupby(
        (r for r in rows if r[0] in (_LINE, _WORD)), key=lambda row: row[:5][1:]
    ):
        box, *words = group
        left, top, width, height = (int(measure) / scale for measure in box[6:10])
        if text := " ".join(word[11] for word in words).strip():
            lines.append(
                PrintedLine(_MISREAD_COMMA.sub("،", text), height, left, left + width, top)
            )
    # A line's height follows its letters, not its font, so it cannot tell a heading.
    size = sorted(line.size for line in lines)[len(lines) // 2] if lines else 0
    return [line._replace(size=size) for line in lines]


def _tesseract(*arguments: str, image: bytes = b"") -> str:
    try:
        return subprocess.run(
            ["tesseract", *arguments],
            input=image,
            capture_output=True,
            check=True,
            timeout=limits.OCR_SECONDS_A_PAGE,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},  # its threads cost more than they save
        ).stdout.decode(errors="replace")
    except subprocess.TimeoutExpired:
        raise Unreadable(
            "over_limit", f"more than {limits.OCR_SECONDS_A_PAGE} s of OCR a page"
        ) from None
    except subprocess.CalledProcessError as error:
        raise Unreadable(
            "needs_ocr", error.stderr.decode(errors="replace")[-200:].strip()
        ) from None
