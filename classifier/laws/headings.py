"""Whether one line could open an article, a section or a chapter."""

import re
from typing import Literal, NamedTuple

from classifier.laws.numerals import Number, read_number
from documents.arabic import fold
from documents.arabic.numerals import spaced

Kind = Literal["part", "chapter", "section", "article", "clause"]

_KEYWORD = re.compile(
    r"[(\[]?(?:(?P<article>article|artigo|art[ií]culo|articolo|artikel|art\b\.?"
    rf"|{spaced('الماده', 'املاده', 'ماده')})"
    r"|(?P<chapter>chapter|cap[ií]tulo|chapitre|kapitel|الفصل|فصل)"
    r"|(?P<part>part|title|الباب|باب)"
    r"|(?P<section>section|sec\.|clause|rule|regulation|division|الفرع|القسم|البند))"
    r"(?![a-zء-ي]) ?(?:(?:no|رقم)\b\.? ?)?[-–:]? ?(?P<bracket>[(\[)]{1,2} ?)?"
)
_CLAUSE = re.compile(r"(\d{1,3})-?([A-Z]{0,2})(\.(?!\d)[—–-]?\s*|\s+(?=[A-Z]))")
_SEPARATOR = re.compile(r"\s*[()\]]?\s*([.:\-–—|]*)\s*")
_REFERENCE = re.compile(r"[,;،؛]|\(\w{1,2}\)(?! [A-Z])|(?:من|في|و|او|الي|اعلاه|ادناه|منه|الفقره)\b")
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){4}|…{2}|_{4}")
_HEAD = 70  # characters; the longest Arabic ordinal fits


class Heading(NamedTuple):
    kind: Kind  # a clause is a bare number, as in "12. The controller shall"
    number: Number
    rest: str  # what follows on the line: a title, or the start of the text
    set_off: bool  # alone, or parted from the rest by a colon or dash, as no reference is


def read_heading(line: str) -> Heading | None:
    if _CONTENTS_ENTRY.search(line[:200]) and line[-1].isdigit():
        return None
    return _clause(line) or _named(line)


def article_number(text: str) -> str | None:
    """The usual form of "Art. 55a", "١٢" or "الثانية عشرة", given alone as in a table's cell."""
    text = re.sub(r"\.0?$", "", text.strip())
    heading = _named(text) or _named(f"Article {text}")
    return str(heading.number) if heading and not heading.rest else None


def _clause(line: str) -> Heading | None:
    if not (found := _CLAUSE.match(line)):
        return None
    return Heading("clause", Number(int(found[1]), found[2]), line[found.end() :], "." in found[3])


def _named(line: str) -> Heading | None:
    keyword = _KEYWORD.match(" ".join(fold(line[:_HEAD]).split()))
    if not keyword or not (read := read_number(keyword.string, keyword.end())):
        return None
    number, end = read
    after = line[_unfolded(line, end) :]
    gap = _SEPARATOR.match(after)
    assert gap  # every part of it is optional
    rest, set_off = after[gap.end() :], bool(gap[1].strip("."))
    if "(" in gap[0] and not keyword["bracket"]:
        rest = after.strip()  # that bracket opens something else
    if not set_off and (_is_reference(rest, gap[1]) or (line[0].islower() and rest)):
        return None
    kinds: tuple[Kind, ...] = ("article", "chapter", "part", "section")
    return Heading(next(k for k in kinds if keyword[k]), number, rest, set_off or not rest)


def _is_reference(rest: str, stop: str) -> bool:
    """As in "Article 6(1)", "Article 5 shall apply" and "المادة الخامسة من النظام"."""
    opening = rest[:12] if rest[:1].isascii() else fold(rest[:12])
    return rest[:1].islower() or (not stop and _REFERENCE.match(opening) is not None)


def _unfolded(line: str, end: int) -> int:
    """Where in `line` its first `end` folded characters stop, with the marks that they carry."""
    wanted = len(" ".join(fold(line[:_HEAD]).split())[:end].replace(" ", ""))
    for place, character in enumerate(line):
        wanted -= len(fold(character).strip())
        if wanted < 0:
            return place
    return len(line)
