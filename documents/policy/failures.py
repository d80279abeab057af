"""Pages that a site shows in place of the one asked for, often with status 200."""

import re
from collections.abc import Sequence

from lxml.html import HtmlElement

from documents.arabic import fold
from documents.html import parse_html
from documents.phrases import phrases
from documents.snapshot import Part

_REASONS = (
    "bot_challenge",
    "firewall",
    "waiting_room",
    "parked_domain",
    "provider_notice",
    "maintenance",
    "soft_404",
    "error_page",
    "login_wall",
)
# A utility's own site says "pay your bill", and a clinic's "waiting list". There it must recur.
_ALSO_SERVICES = ("provider_notice", "waiting_room")
_LINKS_OF_A_NOTICE = 8
_IN_PASSING = re.compile(r"soon|قريبا|^\S+(?: \S+)?$")  # on a fuller page: a badge on a product
_SIGN_IN = re.compile(r"تسجيل (?:ال)?دخول|الدخول|(?:log|sign) ?(?:in|on)")
_STYLES = re.compile(r"<style\b.*?(?:</style|\Z)", re.S | re.I)
_SCRIPT_FILE = re.compile(r"\.m?[jt]sx?\b")
_MOUNTS = ("root", "app", "__next", "__nuxt")
_LONGEST_WAIT = 120  # seconds; news sites reload themselves less often
# Lengths in words. The longer a page, the more prominently it must say that something is wrong.
_NEARLY_BLANK = 12
_BRIEF = 45
_LONGEST_NOTICE = 90
_SHORT = 150
_LONG = 400
_LONGEST_QUOTE = 120  # characters
_LONGEST_LINE = 1000
_OPENING_LINES = 3
_LINKS_OF_A_SITE = 2


def failure_in(
    headlines: Sequence[str], text: str, length: int, links: int
) -> tuple[str, str] | None:
    """The reason that a page gives for a failure, and the line in which it gives it."""
    lines = text.split("\n")[
        : None if length <= _BRIEF else _OPENING_LINES if length <= _SHORT else 0
    ]
    lines = [line for line in lines if length <= _BRIEF or not _IN_PASSING.search(fold(line))]
    folded = [(fold(line[:_LONGEST_LINE]), line) for line in (*headlines, *lines)]
    for reason in _REASONS if length <= _LONG else ["soft_404"]:
        saying = [line for said, line in folded if phrases("failures", reason).search(said)]
        if len(set(saying)) > (reason in _ALSO_SERVICES and links > _LINKS_OF_A_NOTICE):
            return reason, saying[0][:_LONGEST_QUOTE]
    return None


def notice_in(text: str, length: int, links: int) -> str | None:
    """The reason of a short page that gives a cause, such as a holiday, and says what follows."""
    said = fold(text[: _LONGEST_LINE * 2]) if length <= _LONGEST_NOTICE else ""
    for reason in ("maintenance", *(_ALSO_SERVICES if links <= _LINKS_OF_A_NOTICE else ())):
        if all(
            phrases("failures", f"{reason}_{half}").search(said) for half in ("cause", "effect")
        ):
            return reason
    return None


def is_notice(text: str) -> bool:
    """Such as "Your session has ended, to protect your data"."""
    return phrases("failures", "notice").search(fold(text)) is not None


def is_silent_challenge(part: Part, length: int) -> bool:
    """A firewall adds its script to ordinary pages too. On a challenge, that is all there is."""
    marks = phrases("failures", "challenge_markup")
    if length > _NEARLY_BLANK or not marks.search(_STYLES.sub("", part.body.decode("latin-1"))):
        return False
    root = parse_html(part)
    is_framed = any(marks.search(frame.get("src", "")) for frame in root.iter("iframe"))
    return (is_framed and not length and len(root.findall("body/*")) == 1) or not _is_a_site(root)


def _is_a_site(root: HtmlElement) -> bool:
    """It has a script of its own, an empty element for one to fill, or a menu."""
    scripts = (script.get("src", "") for script in root.iter("script"))
    names = [src for src in scripts if _SCRIPT_FILE.search(src)]
    for element in root.iterfind("body//*"):
        tag = str(element.tag)
        if "-" in tag or (tag in ("div", "main") and element.get("id") and _is_blank(element)):
            names.append(f"{element.get('id', tag)} {element.get('class', '')}".strip())
    links = sum(":" not in link.get("href", ":") for link in root.iter("a"))
    is_foreign = phrases("failures", "not_an_app").search
    return links >= _LINKS_OF_A_SITE or not all(map(is_foreign, names))


def _is_blank(element: HtmlElement) -> bool:
    return element.get("id") in _MOUNTS or not (len(element) or (element.text or "").strip())


def waits_and_reloads(part: Part, length: int) -> bool:
    """A short page that asks for itself again is holding the visitor, whatever its words."""
    tags = parse_html(part).iterfind(".//meta[@http-equiv]") if length <= _SHORT else ()
    delays = [
        tag.get("content", "") for tag in tags if tag.get("http-equiv", "").lower() == "refresh"
    ]
    delays.append(part.headers.get("refresh", ""))
    seconds = [int(delay) for each in delays if (delay := each.strip("; ")[:9]).isdecimal()]
    return _NEARLY_BLANK / 2 <= length <= _SHORT and any(
        0 < delay <= _LONGEST_WAIT for delay in seconds
    )


def is_sign_in_form(title: str, length: int, has_password_field: bool) -> bool:
    """Whether signing in is all that the page is for. Banks have such a form on their home page."""
    if _SIGN_IN.match(fold(title)):
        return length <= (_SHORT if has_password_field else _BRIEF)
    return has_password_field and length <= 2 * _NEARLY_BLANK
