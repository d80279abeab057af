"""Shaping raw lines into blocks, the same way for every format."""

import re
import unicodedata
from collections.abc import Sequence

from documents.document import Block

# The rank of a heading known only from its look: below every heading that the markup ranks.
INFERRED = 7

_ORDINALS = "[أا]ول|ثاني|ثالث|رابع|خامس|سادس|سابع|ثامن|تاسع|عاشر"
ENUMERATOR = re.compile(
    r"[\u200e\u200f]?(?:\(?\d{1,2}(?:[.\-]\d{1,2}){0,3}\s?(?:[.):/](?!\d)|[-–](?!\s?\d))|\d{1,2}(?:\.\d{1,2}){1,3}\s"
    r"(?!سن[ةهو]|شهر|[أا]شهر|يوم|ساع)"  # "1.5 years" is no number of a clause
    rf"|\(?(?:[a-zء-ي]ـ?|[ivx]{{2,4}})\s?[.)\-–](?=\s)|(?:{_ORDINALS})ً?اً?\s?[:\-–.،/])\s*"
)
# Word draws its bullets with letters of Courier and Wingdings, and they stay when the font is lost.
BULLET = re.compile(
    r"[\u200e\u200f]?(?:[•●○◦▪▫■□◆◇❖►▶◄◀‣⁃✓✔✅☑➢➤➔·\uf020-\uf0ff]\s*|[-–—*]\s+"
    r"|[oØüðÞ§](?:\s+(?=[A-Z])|$)|o\s+(?=\d)|[oØüðÞ§¨vqnlupw][\s\u200e\u200f]*(?=[«(\"]?[ء-ي]))"
)
TICKS = "✓✔✅☑"
_UNPRINTED = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\ufeff\ufffe\uffff\ud800-\udfff]"
)
_PRESENTATION_FORMS = re.compile("[\ufb50-\ufdef\ufe70-\ufefc]+")
_LEGAL_HEADING = re.compile(
    r"(?:الماد[ةه]|الفصل|الباب|البند|Article|ARTICLE|Chapter|CHAPTER|Section)\s+[(\w]"
)
_CLAUSE_ENDS = (".", "،", ",", "؛", ";", "!")
_ALPHANUMERIC = re.compile(r"[^\W_]")


def tidy(text: str) -> str:
    text = " ".join(text.split())
    return text if text.isprintable() else " ".join(_UNPRINTED.sub("", text).split())


def unshape(text: str) -> str:
    """Letters in place of the glyph shapes that PDFs store."""
    return _PRESENTATION_FORMS.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)


def make_block(text: str, heading: int = 0, depth: int = 0) -> Block | None:
    """A block for one line, given the heading rank or list depth that its markup claims."""
    text = tidy(text)
    if bullet := BULLET.match(text):
        text, depth = text[bullet.end() :], depth or 1
    if not _ALPHANUMERIC.search(text):
        return None
    if heading and _could_be_heading(text, heading) and not (depth and heading == INFERRED):
        return Block(text, "heading", heading)
    return Block(text, "item", depth) if depth else Block(text)


def _could_be_heading(text: str, rank: int) -> bool:
    """Sites set whole clauses in bold or in heading tags, and those must stay evidence."""
    length = text.count(" ") + 1
    if text.endswith(_CLAUSE_ENDS):
        return length <= (4 if rank == INFERRED else 6)
    return length <= (12 if rank == INFERRED else 20)


def table_rows(rows: Sequence[Sequence[str]]) -> list[Block]:
    """A block for each row that has text. The first row is taken for the header."""
    lines = [line for row in rows if (line := _row_of(row))]
    return [Block(line, "row", 0, lines[0] if n else "") for n, line in enumerate(lines)]


def _row_of(cells: Sequence[str]) -> str:
    """A tick before the first words is a bullet. After them it says "yes"."""
    kept: list[str] = []
    for cell in map(tidy, cells):
        if cell and (not BULLET.fullmatch(cell) or (kept and cell in TICKS)):
            kept.append(cell)
    return " | ".join(kept)


def infer_headings(blocks: Sequence[Block]) -> list[Block]:
    """Without markup, a short, unpunctuated line that introduces something is a heading."""
    shaped = list(blocks)
    for n, block in enumerate(blocks[:-1]):
        if block.kind == "paragraph" and _introduces(block.text, blocks[n + 1], shaped[n - 1 : n]):
            shaped[n] = Block(block.text, "heading", INFERRED)
    return shaped


def _introduces(text: str, following: Block, previous: Sequence[Block]) -> bool:
    number = ENUMERATOR.match(text)
    title = text[number.end() :] if number else text
    length = title.count(" ") + 1
    if length > 9 or title.endswith(_CLAUSE_ENDS) or "@" in title:
        return False
    if _LEGAL_HEADING.match(text):
        return True
    if ":" in title.rstrip(": ") or (title.endswith(":") and length > 4 and not number):
        return False
    if not previous:
        return True
    if previous[0].kind != "heading" and previous[0].text.endswith(":"):
        return False  # the first entry of a list
    if number:
        return length <= 7 and not ENUMERATOR.match(following.text)
    ended = previous[0].kind != "paragraph" or previous[0].text.endswith((".", "!", "؟"))
    opens = (
        following.kind != "paragraph" or following.text.endswith(":") or len(following.text) > 45
    )
    return (
        opens
        and (length <= 6 or title.endswith(("؟", "?")))
        and (ended or len(previous[0].text) > 45)
    )
