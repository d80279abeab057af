"""A printed line's letters, taken from right to left, as the text that was typed."""

import re

from documents.arabic import has_arabic
from documents.arabic.spelling import WORD, rejoined
from documents.readers.blocks import BULLET, ENUMERATOR, unshape

MAYBE_A_SPACE = "\u200b"
_LONGEST_LINE = 300  # characters

# In a line read from the right, these have come out backwards.
_LEFT_TO_RIGHT = re.compile(
    r"[A-Za-zÀ-ɏ0-9](?:[^\t\u0600-\u06ffA-Za-zÀ-ɏ]{0,100}+[A-Za-zÀ-ɏ])+(?:\d+)?|(?:(?<!\d)[%٪])?\d+(?:[.,:/٫٬]\d+)*\+?"
)
_STRETCH = re.compile(
    r"(?<=[ء-غف-ي\u064b-\u0652])ـ++(?=[ء-ي\u064b-\u0652])|(?<=[ء-غف-ي]{2})ـ+"
)  # not the one that ends "هـ"
_AFTER_A_LAST_LETTER = re.compile(f"(?<=[ء-ي]ة){MAYBE_A_SPACE}?(?=[ء-ي]{{2}})")
_BRACKET = re.compile(r"[()\[\]«»]")
_PAIRS = {bracket: pair for pair in ("()", "[]", "«»") for bracket in pair}
_STRAY_SPACE = re.compile(
    r" (?=[.،؛:؟](?:\s|$))|(?<=\() | (?=\))|(?<= [اأإآ]) (?=[ء-ي])"
    r"| (?=ل?اً|لًا)|(?<=اً)اً"  # browsers misplace a ligature that carries a mark
)


def as_typed(text: str) -> str:
    return _in_reading_order(_with_words_parted(_STRETCH.sub("", text)))


def _with_words_parted(text: str) -> str:
    """Tightly set words stand no farther apart than some letters of one word do."""
    text = _AFTER_A_LAST_LETTER.sub(" ", text)
    if MAYBE_A_SPACE not in text:
        return text
    return WORD.sub(lambda word: rejoined(word[0].split(MAYBE_A_SPACE)), text)


def _in_reading_order(text: str) -> str:
    if not has_arabic(text) and not text.startswith(("•", "-")):
        return text[::-1]
    text = _LEFT_TO_RIGHT.sub(lambda run: run[0][::-1], unshape(text))
    marker, tab, rest = text.partition("\t")
    if tab and (BULLET.fullmatch(marker + " ") or ENUMERATOR.fullmatch(marker + " ")):
        text = f"{marker} {rest}"
    return _STRAY_SPACE.sub("", _BRACKET.sub(_facing_inwards, text))


def _facing_inwards(bracket: re.Match[str]) -> str:
    """Some files store a bracket's meaning and some its mirrored shape; its neighbours tell."""
    before = bracket.string[max(bracket.start() - 1, 0) : bracket.start()].strip()
    after = bracket.string[bracket.end() : bracket.end() + 1].strip(" \t.،؛:,")
    opening, closing = _PAIRS[bracket[0]][0], _PAIRS[bracket[0]][1]
    if bool(before) != bool(after):
        return closing if before else opening
    earlier = len(
        re.findall(
            f"[\\{opening}\\{closing}]",
            bracket.string[max(bracket.start() - _LONGEST_LINE, 0) : bracket.start()],
        )
    )
    return closing if earlier % 2 else opening
