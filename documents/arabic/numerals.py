"""Numbers in digits and in Arabic words, in any case and gender."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from documents.arabic.affixes import NOUN_PREFIXES, after_conjunctions, without_prefix
from documents.arabic.folding import Token, tokens


def counted(names: str, start: int = 1, step: int = 1) -> dict[str, int]:
    """Names are in counting order; those of one number are joined by a slash."""
    return {
        name: start + step * place
        for place, same in enumerate(names.split())
        for name in same.split("/")
    }


def spaced(*names: str) -> str:
    """A pattern for any of `names`. PDFs put stray spaces inside Arabic words."""
    return "|".join(" ?".join(name) for name in sorted(names, key=len, reverse=True))


_ROOTS = counted("ثلاث اربع خمس ست سبع ثمان تسع", 3)
_HUNDRED = ("مايه", "ميه", "ماءه")
_FACTORS = _ROOTS | {"ثماني": 8}
_TENS_ROOTS = {"عشر": 20} | {root: 10 * value for root, value in _ROOTS.items()}
_UNITS = counted(
    "واحد/واحدا/واحده/احد/احدي اثنان/اثنين/اثنتان/اثنتين/اثنا/اثني/اثنتا/اثنتي"
) | counted("ثماني/ثمانيه/ثمانيا", 8)
_UNITS |= {root + end: value for root, value in _ROOTS.items() for end in ("", "ه", "ا")}
_TENS = {root + case: value for root, value in _TENS_ROOTS.items() for case in ("ون", "ين")}
_TENS |= counted("عشر/عشره", 10)
_HUNDREDS = dict.fromkeys(_HUNDRED, 100)
_HUNDREDS |= {root + dual: 200 for root in ("مايت", "ميت") for dual in ("ان", "ين", "ا", "ي")}
_HUNDREDS |= {root + name: 100 * value for root, value in _FACTORS.items() for name in _HUNDRED}
_SCALES = counted("الف/الفا/الاف", 1000) | counted("مليون/مليونا/ملايين", 10**6)
_DUAL_SCALES = counted("الفان/الفين/الفي", 2000) | counted("مليونان/مليونين/مليوني", 2 * 10**6)
FRACTIONS = {"نصف": 1 / 2, "ثلث": 1 / 3, "ربع": 1 / 4}
_VALUES = _UNITS | _TENS | _HUNDREDS | _SCALES | _DUAL_SCALES | FRACTIONS
_PREFIXES = after_conjunctions(NOUN_PREFIXES)
# Alone, these are "one of", "Monday", "you are not" and "dead".
_OTHER_WORDS = re.compile("(?!واحد$)[وف]?(?:[بل]?(?:ال)?احدي?|لل?احد|الاثنين|لستا?|ميتا|ميتان)")
_PLURAL_OF_TIME = ("ساعات", "ايام", "اسابيع", "اشهر", "شهور", "سنوات", "سنين", "اعوام")
_DECIMAL = str.maketrans("٫", ".", ",٬")
_MOST_DIGITS = 15

_ORDINALS = counted("اول/حادي/واحد ثاني ثالث رابع خامس سادس سابع ثامن تاسع عاشر")
_THE = "(?:ا ?ل ?)"
# "الثانية عشرة بعد المائة" is the sum of its stems: 2 + 10 + 100.
_ORDINAL = (
    rf"(?:{_THE}?(?P<unit>{spaced(*_ORDINALS)})(?: ?[هي])?)?"
    rf"(?: ?و? ?{_THE}?(?P<tens>{spaced(*_TENS_ROOTS)}) ?[وي] ?ن| ?(?P<teen>ع ?ش ?ر)(?: ?ه)?)?"
    rf"(?: ?(?:بعد|و)? ?{_THE}(?P<hundreds>{spaced(*_HUNDREDS)}))?(?!\w)"
)


class Numeral(NamedTuple):
    value: float
    start: int
    end: int


def numerals(text: str) -> list[Numeral]:
    """Each cardinal number in order, with its span in `text`."""
    found, words, at = [], tokens(text), 0
    while at < len(words):
        value, stop = number_at(words, at)
        if stop > at:
            found.append(Numeral(value, words[at].start, words[stop - 1].end))
        at = max(stop, at + 1)
    return found


def number_at(words: Sequence[Token], at: int) -> tuple[float, int]:
    """The number that starts with this token, and the token after it: `at` if there is none."""
    first = words[at].text
    following = words[at + 1].text if at + 1 < len(words) else ""
    if first[0].isdecimal():
        if len(first) > _MOST_DIGITS or not first.translate(_DECIMAL).replace(".", "").isdecimal():
            return 0, at
        scale = _SCALES.get(following, 1)
        return float(first.translate(_DECIMAL)) * scale, at + 1 + (scale > 1)
    name = next((name for name in without_prefix(first, _PREFIXES) if name in _VALUES), None)
    if name is None:
        return 0, at
    value, stop = _in_words(name, words, at + 1)
    is_alone = stop == at + 1 and following not in _PLURAL_OF_TIME
    return (0, at) if is_alone and _OTHER_WORDS.fullmatch(first) else (value, stop)


def _in_words(name: str, words: Sequence[Token], at: int) -> tuple[float, int]:
    """`parts` are summed: "ألف وأربعمائة وخمسة وستون" is 1000, 400, 5 and 60."""
    parts: list[float] = [_VALUES[name]]
    while at < len(words):
        apart = words[at].text == "و" and at + 1 < len(words)
        word = "و" + words[at + 1].text if apart else words[at].text
        longer = _multiplied(parts, word) or _added(parts, word)
        if not longer:
            break
        parts, at = longer, at + 1 + apart
    return sum(parts), at


def _multiplied(parts: list[float], word: str) -> list[float]:
    if word in _HUNDRED and 2 < parts[-1] < 10:
        return [*parts[:-1], 100 * parts[-1]]
    if (scale := _SCALES.get(word, 0)) > parts[-1]:
        count = sum(part for part in parts if part < scale)
        return [*(part for part in parts if part > scale), count * scale]
    return []


def _added(parts: list[float], word: str) -> list[float]:
    """Each place is filled once, so "بين ثلاثين وستين" is two numbers."""
    if word in ("عشر", "عشره"):
        value: float = 10 if 1 <= parts[-1] < 10 else 0
    else:
        value = _VALUES.get(word[1:].removeprefix("ال"), _VALUES.get(word[1:], 0))
        value *= word[0] == "و"
    place, places = _place(value), [_place(part) for part in parts]
    tens_after_units = place == 2 and places[-1] == 1 and (value > 10 or word[0] != "و")
    fits = place not in places and (place < places[-1] or tens_after_units) and parts[-1] != 10
    return [*parts, value] if value and (fits or value < 1 <= parts[-1]) else []


def _place(value: float) -> int:
    return len(str(int(value))) if value >= 1 else 0


def ordinal_at(folded: str, start: int) -> tuple[int, int] | None:
    """The ordinal that begins at `start` of a folded text, and where it ends."""
    found = re.compile(_ORDINAL).match(folded, start)  # compiled late: only laws need it
    if not found or not found[0]:
        return None
    stems = {name: stem.replace(" ", "") for name, stem in found.groupdict("").items()}
    value = _ORDINALS.get(stems["unit"], 0) + 10 * bool(stems["teen"])
    value += _TENS_ROOTS.get(stems["tens"], 0) + _HUNDREDS.get(stems["hundreds"], 0)
    return value, found.end()
