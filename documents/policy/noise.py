"""Lines that stand among a policy's text and are no part of it, known by what they say."""

import re
from functools import lru_cache

from documents.arabic import fold
from documents.dates import find_dates
from documents.phrases import phrases
from documents.policy.cues import cues_of

_PUNCTUATION = re.compile(r"[\W_]+")
_DIGIT = re.compile(r"\d")
_LABELLED_NUMBER = re.compile(r"(?:: ?[\d,٬]+|\d:\d\d:\d\d)$")
_CONTACT = re.compile(r"\w@\w|\d[\d -]{7}\d")
_TIME = re.compile(r"\d:\d\d")  # a date with its hour is when the page was last published
_CONTENTS = re.compile(r"(?:(?:[^.]|\.(?!\.)){1,120}+\.{10,}+ ?\d{1,3}+)+")
_POLICY_WORDING = ("standing", "clause", "binding")
# Lengths, in characters.
_LONGEST = 160
_LONGEST_CONTROL = 80
_LONGEST_LIST_HEADING = 30
_AROUND_A_DATE = 32
_MOST_WORDS_IF_UNLINKED = 4  # in the label of a control


@lru_cache(maxsize=256)  # each short line of a page is put to several of these questions
def _label_of(text: str) -> str:
    """The text folded, without its punctuation."""
    return _PUNCTUATION.sub(" ", fold(text)).strip()


def is_control(text: str, is_link: bool) -> bool:
    """The label of a button or of a way round the page."""
    if len(text) > _LONGEST_CONTROL or text.endswith("."):
        return False
    folded, label = fold(text), _label_of(text)
    if phrases("noise", "breadcrumb").match(folded) or phrases("noise", "feedback").match(label):
        return True
    if is_link:
        return bool(
            phrases("noise", "control").fullmatch(label)
            or phrases("noise", "link_label").fullmatch(label)
        )
    return (
        label.count(" ") < _MOST_WORDS_IF_UNLINKED
        and phrases("noise", "control").fullmatch(label) is not None
    )


def is_menu_entry(text: str) -> bool:
    return len(text) < _LONGEST_CONTROL and bool(
        phrases("noise", "menu").fullmatch(_label_of(text))
    )


def heads_contents(text: str) -> bool:
    return _is_heading_of("contents", text)


def lists_pages(text: str) -> bool:
    """A printed table of contents: titles, each with a row of dots up to a page's number."""
    return "....." in text and _CONTENTS.fullmatch(text) is not None


def heads_other_pages(text: str) -> bool:
    return _is_heading_of("other_pages", text)


def heads_a_showcase(text: str) -> bool:
    return _is_heading_of("showcase", text)


def _is_heading_of(kind: str, text: str) -> bool:
    is_short = len(text) < _LONGEST_LIST_HEADING
    return is_short and phrases("noise", kind).fullmatch(_label_of(text)) is not None


def is_copyright(text: str) -> bool:
    if len(text) > _LONGEST or not ("©" in text or "حق" in text or "ight" in text.lower()):
        return False
    return (
        phrases("noise", "copyright").search(fold(text)) is not None and not cues_of(text).evidence
    )


def is_live(text: str) -> bool:
    """Counters, clocks and tokens: they change while the policy does not."""
    if not (folded := _if_slight(text)):
        return False
    looks_so = phrases("noise", "live").search(folded) or _is_calendar(folded)
    return bool(looks_so) and not _is_a_clause(folded)


def is_advertisement(text: str) -> bool:
    folded = _if_slight(text)
    excited = phrases("noise", "excited").search(folded)
    stands_out = excited and not phrases("noise", "standing").search(folded)
    looks_so = phrases("noise", "promotion" if stands_out else "advertisement").search(folded)
    return bool(looks_so) and not _is_a_clause(folded)


def is_promotion(folded: str) -> bool:
    return phrases("noise", "promotion").search(folded) is not None


def _if_slight(text: str) -> str:
    """The folded text, or nothing if it is long or says something about data."""
    return "" if len(text) > _LONGEST or cues_of(text).evidence else fold(text)


def _is_a_clause(folded: str) -> bool:
    """One that only speaks of such things."""
    return bool(phrases("noise", "clause").search(folded)) and not _LABELLED_NUMBER.search(folded)


def may_be_a_clause(text: str) -> bool:
    """A sentence, or one of the short things that a policy says without a word about data."""
    return text.endswith(".") or is_contact(text) or has_policy_wording(fold(text))


def is_binding(folded: str) -> bool:
    return phrases("noise", "binding").search(folded) is not None


def is_our_practice(folded: str) -> bool:
    return phrases("noise", "our_practice").search(folded) is not None


def is_selling(folded: str) -> bool:
    return phrases("noise", "selling").search(folded) is not None


def has_policy_wording(folded: str) -> bool:
    return any(phrases("noise", name).search(folded) for name in _POLICY_WORDING)


def lasting_part(text: str) -> str:
    """The policy's date, from a line that prints a counter beside it."""
    pieces = [] if _TIME.search(text) else re.split(r"[|·•]| [-–—] ", text)
    return next((piece.strip() for piece in pieces if is_dateline(piece)), "")


def has_digit(text: str) -> bool:
    return _DIGIT.search(text) is not None


def _is_calendar(folded: str) -> bool:
    """A date by itself with a weekday or an hour, which a policy's own date has not."""
    if not phrases("noise", "weekday_or_clock").search(folded) or phrases("noise", "dated").search(
        folded
    ):
        return False
    dates = find_dates(folded)
    rest = len(folded) - sum(found.end - found.start for found in dates)
    return (
        rest < _AROUND_A_DATE if dates else bool(re.fullmatch(r"\d\d?:\d\d:\d\d\W*\w{0,5}", folded))
    )


def is_placeholder(text: str) -> bool:
    """What a page shows where its script has yet to put the text."""
    return len(text) < _LONGEST and bool(phrases("noise", "loading").fullmatch(fold(text)))


def is_dateline(text: str) -> bool:
    return len(text) < _LONGEST and has_digit(text) and _is_dated(text)


def _is_dated(text: str) -> bool:
    return (
        phrases("noise", "dated").search(fold(text)) is not None
        and bool(find_dates(text))
        and not is_live(text)
    )


def is_contact(text: str) -> bool:
    return _CONTACT.search(text) is not None
