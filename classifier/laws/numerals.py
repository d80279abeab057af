"""The numbers that laws give their parts: digits, Roman numerals, English and Arabic words."""

import re
from typing import NamedTuple

from documents.arabic.numerals import counted, ordinal_at

_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_LATIN_INSERTS = ("bis", "ter", "quater", "quinquies", "sexies")

_ENGLISH = (
    counted(
        "one/first two/second three/third four/fourth five/fifth six/sixth seven/seventh "
        "eight/eighth nine/ninth ten/tenth eleven/eleventh twelve/twelfth thirteen/thirteenth "
        "fourteen/fourteenth fifteen/fifteenth sixteen/sixteenth seventeen/seventeenth "
        "eighteen/eighteenth nineteen/nineteenth"
    )
    | counted("twenty/twentieth thirty/thirtieth forty/fortieth fifty/fiftieth", 20, 10)
    | counted("sixty seventy eighty ninety", 60, 10)
)
_ENGLISH_WORDS = re.compile(
    r"({0})\b(?:(?<=ty)[ -]({0})\b)?".format("|".join(_ENGLISH)),
)
_DIGITS = re.compile(r"(\d{1,4})(?![.,/]?\d)(?:[º°]|o\b)?")
_ROMAN_NUMERAL = re.compile(r"(?=[ivxlc])c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})(?!\w)")
_INSERT = re.compile(
    rf"\)?[ -]?\(?(?P<word>{'|'.join(_LATIN_INSERTS)}|مكرر[اه]?)\b"
    r"(?: ?\((?P<order>\d|\w)\)| (?P<count>\d)\b)?|(?:[-‑–]|- (?=\w\.?$))?(?P<letter>[a-z])\b"
)


class Number(NamedTuple):
    """Sorts in the order of a law: 55, 55-A, 55-B, 56."""

    value: int
    insert: str = ""  # of an article added later between two others

    def __str__(self) -> str:
        return f"{self.value}-{self.insert}" if self.insert else str(self.value)


def read_number(folded: str, start: int = 0) -> tuple[Number, int] | None:
    """The number that begins at `start` of a folded text, and where it ends."""
    if not (read := _read_value(folded, start)):
        return None
    value, end = read
    if not (found := _INSERT.match(folded, end)):
        return None if folded[end : end + 1].isalpha() else (Number(value), end)
    if found["letter"]:
        return Number(value, found["letter"].upper()), found.end()
    word = found["word"] if found["word"] in _LATIN_INSERTS else "bis"
    return Number(value, word + (found["order"] or found["count"] or "")), found.end()


def _read_value(folded: str, start: int) -> tuple[int, int] | None:
    if found := _DIGITS.match(folded, start):
        return int(found[1]), found.end()
    if found := _ENGLISH_WORDS.match(folded, start):
        return sum(_ENGLISH[word] for word in found.groups() if word), found.end()
    if (found := _ROMAN_NUMERAL.match(folded, start)) and found[0]:
        values = [_ROMAN[letter] for letter in found[0]]
        pairs = zip(values, [*values[1:], 0], strict=True)
        return sum(-this if this < after else this for this, after in pairs), found.end()
    return ordinal_at(folded, start)
