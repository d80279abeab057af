"""Folding Arabic spelling variants, for matching. Folded text is never shown."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

_SILENT = re.compile(
    "[\u00ad\u0610-\u061a\u061c\u0640\u064b-\u065f\u0670\u06d6-\u06ed"
    "\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
_UNUSUAL = re.compile("[^\x00-\x7f\u0621-\u063a\u0641-\u064a\u0660-\u0669،؛؟«»–—“”]")
_LETTER_VARIANTS = tuple(zip("أإآؤئىة", "اااوييه", strict=True))
_RARE_VARIANTS = tuple(zip("ٱیکھ٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹", "ايكه01234567890123456789", strict=True))
_RARE = re.compile(f"[{''.join(variant for variant, _ in _RARE_VARIANTS)}]")
_LONGEST_KEPT = 2000  # characters
_ARABIC_RUN = re.compile("[\u0621-\u064a\u066e-\u06d3\ufb50-\ufdff\ufe70-\ufefc]+")
_WORD = re.compile(r"[^\W_]+")
_TOKEN = re.compile(
    rf"\d++(?:[,٬]\d{{3}}(?!\d))*+(?:[.٫]\d+)?|(?:[^\W\d_]|{_SILENT.pattern})+|\S|\n"
)


def fold(text: str) -> str:
    """One spelling for all of: diacritics, tatweel, hamza, Persian letters, digit style, case."""
    return _fold(text) if len(text) > _LONGEST_KEPT else _fold_line(text)


def _fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    if _UNUSUAL.search(text):
        text = without_marks(text)
        if _UNUSUAL.search(text):  # normalising is the slow step, and seldom needed
            text = without_marks(unicodedata.normalize("NFKC", text))
    for variant, plain in _LETTER_VARIANTS + (_RARE_VARIANTS if _RARE.search(text) else ()):
        text = text.replace(variant, plain)  # several times quicker than str.translate
    return text.lower()


_fold_line = lru_cache(maxsize=2048)(_fold)  # reading and assessing ask for each line many times


def without_marks(text: str) -> str:
    """Less diacritics, tatweel and direction marks."""
    return _SILENT.sub("", text)


def words(text: str) -> list[str]:
    """The folded words and numbers of `text`, without punctuation."""
    return _WORD.findall(fold(text))


def has_arabic(text: str) -> bool:
    return _ARABIC_RUN.search(text) is not None


def arabic_letters(text: str) -> int:
    return sum(map(len, _ARABIC_RUN.findall(text)))


class Token(NamedTuple):
    """A folded word, number or mark, and where it stands in the original text."""

    text: str
    start: int
    end: int


def tokens(text: str) -> list[Token]:
    found = (Token(fold(match[0]), *match.span()) for match in _TOKEN.finditer(text))
    return [token for token in found if token.text]
