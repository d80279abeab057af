"""Pages that a site shows in place of the one asked for, often with status 200."""

import re
from collections.abc import Sequence

from documents.arabic import fold
from documents.phrases import phrases

_REASONS = (
    "bot_challenge",
    "firewall",
    "parked_domain",
    "maintenance",
    "soft_404",
    "error_page",
    "login_wall",
)
_IN_PASSING = re.compile(r"soon|قريبا|^\S+(?: \S+)?$")  # on a fuller page: a badge on a product
_SIGN_IN = re.compile(r"تسجيل (?:ال)?دخول|الدخول|(?:log|sign) ?(?:in|on)")
# Lengths in words. The longer a page, the more prominently it must say that something is wrong.
_NEARLY_BLANK = 12
_BRIEF = 45
_SHORT = 150
_LONG = 400
_LONGEST_QUOTE = 120  # characters


def failure_in(headlines: Sequence[str], text: str, length: int) -> tuple[str, str] | None:
    """The reason that a page gives for a failure, and the line in which it gives it."""
    lines = text.split("\n")[: None if length <= _BRIEF else 3 if length <= _SHORT else 0]
    lines = [line for line in lines if length <= _BRIEF or not _IN_PASSING.search(fold(line))]
    folded = [(fold(line), line) for line in (*headlines, *lines)]
    for reason in _REASONS if length <= _LONG else ["soft_404"]:
        for said, line in folded:
            if phrases("failures", reason).search(said):
                return reason, line[:_LONGEST_QUOTE]
    return None


def is_notice(text: str) -> bool:
    """Such as "Your session has ended, to protect your data"."""
    return phrases("failures", "notice").search(fold(text)) is not None


def is_silent_challenge(body: bytes, length: int) -> bool:
    marks = phrases("failures", "challenge_markup")
    return length <= _NEARLY_BLANK and marks.search(body.decode("latin-1")) is not None


def is_sign_in_form(title: str, length: int, has_password_field: bool) -> bool:
    """Whether signing in is all that the page is for. Banks have such a form on their home page."""
    if _SIGN_IN.match(fold(title)):
        return length <= (_SHORT if has_password_field else _BRIEF)
    return has_password_field and length <= 2 * _NEARLY_BLANK
