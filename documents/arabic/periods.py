"""The lengths of time that a text gives. Ages, dates and hours of the day are not among them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from documents.arabic.affixes import after_conjunctions, without_prefix
from documents.arabic.folding import Token, tokens
from documents.arabic.months import months
from documents.arabic.numerals import FRACTIONS, number_at

YEAR = 365
MONTH = 30

# For each unit in days: its singular, dual and plural forms.
_FORMS = {
    1 / 1440: ("دقيقه", "دقيقتان دقيقتين", "دقايق minute minutes"),
    1 / 24: ("ساعه", "ساعتان ساعتين ساعتي", "ساعات hour hours"),
    1: ("يوم يوما", "يومان يومين", "ايام day days"),
    7: ("اسبوع اسبوعا", "اسبوعان اسبوعين", "اسابيع week weeks"),
    MONTH: ("شهر شهرا", "شهران شهرين", "اشهر شهور month months"),
    YEAR: ("سنه عام عاما", "سنتان سنتين عامان عامين", "سنوات سنين اعوام year years"),
}
_SINGULAR, _DUAL, _PLURAL = (
    {form: days for days, forms in _FORMS.items() for form in forms[n].split()} for n in range(3)
)
_UNITS = _SINGULAR | _DUAL | _PLURAL
_PREFIXES = after_conjunctions(("", "ب", "ل"))
_BRACKETS = ("(", ")", "[", "]", "«", "»", '"', "-")
# A singular with no number is a period only beside one of these: "لمدة عام", but "بشكل عام".
_MEASURES = re.compile(
    r"[وف]?(?:[لب]?(?:مده|فتره)|مدت\w+|خلال|غضون|بعد|ب?مرور|ب?مضي|ب?انقضاء|صالح[اه]?|اقصا(?:ه|ها)|اقصي"
    r"|[تي](?:تجاوز|تعدي)|قدرها|طوال|طيله)"
)
_LASTS = re.compile(r"حتفا?ظ|[نتي]حفظ|[نتي]خزن|[نتي]بقي|[تي]دوم|[تي]ظل|\bمده")
_COMPARISONS = re.compile(r"(?:[تي](?:زيد|قل)|ل?اكثر|ل?اقل) (?:عن|علي|من)$|[تي]صل الي$")
_ONE = re.compile("واحد[اه]?|كامل[اه]?|فقط|ونصف|اضافي[اه]?")
_KINDS_OF_YEAR = re.compile("(?:ميلادي|هجري|تقويمي|مالي|كامل|متتالي)(?:ه|ا|ين|تين)?|واحد[اه]?")
_AROUND_A_VALUE = ("", "|", ":", ".", "،", "\n", "هي", "الي", "حتي", "بعد", "من")
_WORKING = ("عمل", "العمل", "business", "working")
_AGE_BEFORE = re.compile(
    r"\b(?:[وبل]?(?:ال)?(?:سن(?!ه\b)|عمر|اعمار)(?:ه|ها|هم|ك|كم)?|age|aged)"
    r"(?: (?:عن|من|علي|اقل|اكثر|بين|دون|تحت|فوق|هو|of|\d+|و|الي))*$"
)
_AGE_AFTER = re.compile(r"من (?:ال)?عمر|old\b|of age")
_OF_PEOPLE = re.compile(
    r"طفل|اطفال|قاصر|قصر\b|بالغ|بلوغ|بلغ|عمر|اعمار|\bسن\b|اهليه|\b(?:دون|تحت|فوق|هم|كنت|تكون)\b"
    r"|اشخاص|افراد|فاكثر|فما|اتم|اكمل|child|under"
)
_AGES_OF_CONSENT = range(12, 22)
_ALL_DAY = re.compile(r"مدار(?: ال)?$")
_PER_DAY_OR_WEEK = re.compile(r"(?:في |ب|طوال ايام )(?:اليوم|الاسبوع)\b|يوميا|/ 7|7 ايام")
_REACH = 6  # words


class Period(NamedTuple):
    days: float  # a month is 30 and a year 365; twelve months are a year
    start: int
    end: int
    working: bool = False  # "خمسة أيام عمل" is 5 days, and working
    recurs: bool = False  # "كل ستة أشهر"


def periods(text: str) -> list[Period]:
    """Each period in order, with its span in `text`. Of "3 إلى 5 سنوات" it is the longer."""
    words = [token for token in tokens(text) if token.text not in _BRACKETS]
    if not any(_unit_of(word.text) or word.text == "يومي" for word in words):
        return []
    found: list[Period] = []
    at = last_stop = 0
    while at < len(words):
        days, stop = _period_at(words, at)
        if days and not _is_something_else(words, at, stop, days):
            working = any(word.text in _WORKING for word in words[at:stop])
            recurs = _before(words, at, 1) in ("كل", "every")
            period = Period(days, words[at].start, words[stop - 1].end, working, recurs)
            joins = _before(words, at, 1) == "و" or words[at].text.startswith("و")
            if found and joins and at - last_stop < 2 and days < found[-1].days:  # سنة وستة أشهر
                first = found.pop()
                period = first._replace(days=first.days + days, end=period.end)
            found.append(period)
            last_stop = stop
        at = max(stop, at + 1)
    return found


def _period_at(words: Sequence[Token], start: int) -> tuple[float, int]:
    count, at = _count_at(words, start)
    at += at > start and _after(words, at, 1) in _WORKING
    word = _after(words, at, 1)
    unit = _unit_of(word)
    if word == "يومي" and _after(words, at + 1, 1) == "عمل":
        unit = "يومين"
    if not unit or (at > start and unit != word):
        return 0, at
    if unit in _DUAL:
        count = 2
    elif at == start:
        count = unit in _SINGULAR and _implies_one(words, at)
    at += 1
    while _KINDS_OF_YEAR.fullmatch(word := _after(words, at, 1)) or word in _WORKING:
        at += 1
    if word[:1] == "و" and word[1:] in FRACTIONS and _after(words, at + 1, 1) not in _UNITS:
        count, at = count and count + FRACTIONS[word[1:]], at + 1
    is_whole_years = _UNITS[unit] == MONTH and count % 12 == 0
    return (count / 12 * YEAR if is_whole_years else count * _UNITS[unit]), at


@lru_cache(maxsize=20_000)
def _unit_of(word: str) -> str:
    return next((form for form in without_prefix(word, _PREFIXES) if form in _UNITS), "")


def _count_at(words: Sequence[Token], start: int) -> tuple[float, int]:
    """Policies often give a number twice: "ثلاثين (30) يومًا"."""
    count, at = number_at(words, start)
    if start < at < len(words):
        again, stop = number_at(words, at)
        if again == count and stop > at:
            return count, stop
    return count, at


def _implies_one(words: Sequence[Token], at: int) -> bool:
    before, following = _before(words, at, 1), _after(words, at + 1, 1)
    if following[:1].isdecimal() and following != "1":
        return False  # "عام 2024", "يوم 15"
    if _is_a_month(following) or (following.startswith("ال") and following not in ("الي", "الا")):
        return False  # "يوم الأحد", "شهر رمضان"
    if _ONE.fullmatch(following) or _MEASURES.fullmatch(before):
        return True
    if following.startswith("و") and number_at(words, at + 1)[0] and before != "بشكل":
        return _after(words, number_at(words, at + 1)[1], 1) in _UNITS
    if _COMPARISONS.search(_before(words, at, 2)) or words[at].text in ("لسنه", "لشهر", "لعام"):
        return True
    if words[at].text in ("شهرا", "اسبوعا") and following in _AROUND_A_VALUE:
        return True
    if before not in ("كل", "بشكل", "بوجه") and _LASTS.search(_before(words, at, 3)):
        return words[at].text not in ("عام", "دقيقه") or following in ("من", "بعد")
    is_general = words[at].text in ("عام", "دقيقه") and following not in ("من", "بعد")
    return not is_general and before in _AROUND_A_VALUE and following in _AROUND_A_VALUE


def _is_a_month(word: str) -> bool:
    return any(name.partition(" ")[0] == word for name in months())


def _is_something_else(words: Sequence[Token], start: int, stop: int, days: float) -> bool:
    """An age, a year that follows a date's month, or "24 hours a day"."""
    before, after = _before(words, start, _REACH), _after(words, stop, _REACH)
    if _AGE_BEFORE.search(before) or _AGE_AFTER.match(after):
        return True
    if _ALL_DAY.search(before) or _PER_DAY_OR_WEEK.match(after):
        return True
    if (
        words[start].text.isdecimal()
        and len(after.partition(" ")[0]) == 4
        and after[:4].isdecimal()
    ):
        return days % YEAR == 0  # "رقم 19 سنة 1443"
    may_be_an_age = days / YEAR in _AGES_OF_CONSENT and "مده" not in before
    return may_be_an_age and _OF_PEOPLE.search(f"{before} {after}") is not None


def _before(words: Sequence[Token], at: int, count: int) -> str:
    return " ".join(word.text for word in words[max(at - count, 0) : at])


def _after(words: Sequence[Token], at: int, count: int) -> str:
    return " ".join(word.text for word in words[at : at + count])
