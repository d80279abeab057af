"""Text that was damaged on its way to us. A verdict on it would be a verdict on the damage."""

import re

from documents.arabic import without_marks
from documents.readers.blocks import unshape

_SAMPLE = 1500  # characters
_ARABIC_WORD = re.compile("[ء-يیک]+")
_DAMAGE = re.compile(
    "[ØÙ][\x80-¿Œ-™]|[طظ][\x80-\xaa\xac-\xba\xbc-¿Œ-ˆ†-™]"  # UTF-8 shown as a one-byte encoding
    "|[À-ÿ]{4}"  # windows-1256 shown as Latin
    "|\\?{3}|\ufffd|[\ue000-\uefff]{2}|\\(cid:|[\x01-\x08\x0e-\x1b]"
)
_FUNCTION_WORDS = {"في", "من", "على", "إلى", "أو", "عن", "أن", "مع", "لا", "ما", "أي", "هذه"}
_SWAPPED_LAM_ALEF = re.compile("ا[أإآ]ل")
_LAM_ALEF = re.compile("ال[أإآ]")


def is_garbled(text: str) -> bool:
    """Wrongly decoded, reversed, or broken into single letters."""
    middle = max(len(text) - _SAMPLE, 0) // 2
    text = text[middle : middle + _SAMPLE]
    if len(_DAMAGE.findall(text)) > max(5, len(text) / 40):
        return True
    words = _ARABIC_WORD.findall(without_marks(unshape(text)))
    if len(words) < 15:
        return False
    spaced = f" {' '.join(words)} "
    backwards = spaced.count(" ة") + spaced.count("لا ") - spaced.count(" لا ")
    forwards = spaced.count("ة ") + spaced.count(" ال")
    letters = len(spaced) - len(words)
    return backwards > max(3, forwards) or not 2.2 < letters / len(words) < 14


def has_wrong_letters(text: str) -> bool:
    """A PDF's font may give its glyphs the wrong letters, leaving none of the commonest words."""
    words = _ARABIC_WORD.findall(without_marks(text))
    common = sum(word in _FUNCTION_WORDS or word.startswith("ال") for word in words)
    return len(words) >= 60 and common < len(words) / 12


def has_lost_negation(text: str) -> bool:
    """Text pasted from a PDF can have every لا turned into ال, so that "not" is gone from it."""
    swapped = len(_SWAPPED_LAM_ALEF.findall(text))
    return swapped > 3 and swapped > len(_LAM_ALEF.findall(text))
