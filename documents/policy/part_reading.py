"""The checks that one page or file goes through, in the order in which they overrule each other."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import unquote

from documents.document import Block
from documents.formats import is_crawled
from documents.html import parse_html
from documents.policy import failures
from documents.policy.completeness import has_only_headings
from documents.policy.cues import SEVERAL_PRACTICES, Cue, cues_in
from documents.policy.judge import Presentation, is_pointer, refusal
from documents.policy.language import in_one_language
from documents.policy.mentions import without_clauses
from documents.policy.pictures import Picture, has_picture, largest_picture
from documents.policy.sections import privacy_section, without_other_documents
from documents.policy.source import Source
from documents.policy.titles import FOREIGN, PRIVACY, Title, block_title, title_of
from documents.readers.garbled import has_lost_negation, is_garbled

_OTHER_DOCUMENTS = ("terms_page", "returns_page", "cookie_page")
_OF_COOKIES = ("cookie_page", "not_a_policy", "article")  # what a cookie notice may be taken for
_NOTHING_FOUND = ("empty_policy", "empty_page", "not_a_policy", "script_shell")
_NAMES_PRIVACY = re.compile("privacy|خصوصي", re.I)
_TEASER = 25  # words; this little under a privacy title, in a page about something else
_SLIGHT = 80  # words; a notice of failure may say this much about privacy in passing
_BARE = 20  # words
_SHELL = 8  # words
_LONGEST_HEADLINE = 60  # characters


class PartReading(NamedTuple):
    reason: str
    detail: str = ""
    blocks: Sequence[Block] = ()
    language: str = ""
    or_else: str = ""

    @property
    def is_policy(self) -> bool:
        return self.reason in ("policy", "policy_section", "not_arabic")


def reading_of(source: Source) -> PartReading:
    reading = _on_the_text(source)
    cues = cues_in(reading.blocks)
    is_slight = cues.length < _SLIGHT and cues.variety < SEVERAL_PRACTICES
    may_be_the_registrars = reading.reason == "not_arabic" and source.is_page and not source.title
    if not reading.is_policy or is_slight or may_be_the_registrars:
        reading = _on_the_page(source, reading) or reading
        if _is_pictured(source, reading):
            return PartReading("picture")
    return reading


def _is_pictured(source: Source, reading: PartReading) -> bool:
    """Whether a picture may hold the policy that the text does not."""
    if source.is_scan:
        return reading.reason in _NOTHING_FOUND
    if reading.reason not in (*_NOTHING_FOUND, "policy"):
        return False
    if not source.is_page:
        return not reading.is_policy and source.length < _BARE and has_picture(source.part)
    is_titled = source.title in PRIVACY or reading.reason == "empty_policy"
    is_named = _NAMES_PRIVACY.search(unquote(source.part.url).split("/", 3)[-1]) is not None
    if not (is_titled or is_named) or source.length > _SLIGHT:
        return False
    least = Picture.PAGE_SIZED if reading.is_policy else Picture.POSSIBLE
    return largest_picture(parse_html(source.part)) >= least


def _on_the_text(source: Source) -> PartReading:
    blocks, language = in_one_language(source.blocks or source.under_the_title)
    section = privacy_section(blocks, source.among_terms)
    if section and is_pointer(section):
        return PartReading("returns_page" if source.title is Title.RETURNS else "terms_page")
    blocks = without_other_documents(section or blocks)
    reason = refusal(
        blocks, Presentation(Title.TOPIC) if section else _presentation(blocks, source), language
    )
    if source.part.may_be_on_cookies and reason in _OF_COOKIES and _is_on_cookies(source, blocks):
        reason = None
    if reason or not source.blocks:
        return PartReading(reason or "not_a_policy", "", blocks, language)
    if source.is_signpost:
        return PartReading("policy_link")
    if source.is_loading or has_only_headings(blocks):
        return PartReading("half_rendered", "", blocks)
    text = " ".join(block.text for block in blocks)
    if is_garbled(text) or has_lost_negation(text):
        return PartReading("garbled_text")
    if language != "ar":
        return PartReading("not_arabic", "", blocks, language)
    return PartReading("policy_section" if section else "policy", "", blocks, language)


def _is_on_cookies(source: Source, blocks: Sequence[Block]) -> bool:
    """A banner that stands alone on a page has no such title."""
    opening, whole = cues_in(blocks[:1]), cues_in(blocks)
    is_headed = opening.has(Cue.COOKIES) and opening.length <= _SHELL
    is_headed = is_headed and (blocks[0].kind == "heading" or not opening.voice)
    is_titled = is_headed or source.title is Title.COOKIES
    return is_titled and whole.length > _BARE and whole.count(Cue.COOKIES) > 1


def _presentation(blocks: Sequence[Block], source: Source) -> Presentation:
    """A policy's title counts wherever it is; a topic may be just one heading in an article."""
    own = next(filter(None, map(block_title, blocks[: 1 if source.is_page else 3])), None)
    opening = blocks[0].text if blocks and blocks[0].kind == "heading" else ""
    elsewhere = source.heading and source.title is None and not source.is_in_dialog
    if own is Title.POLICY and elsewhere and cues_in(blocks).length < _TEASER:
        return Presentation(None, source.heading, other_subject=True)
    if own is Title.POLICY:
        return Presentation(own, "" if source.is_in_dialog else source.heading)
    if own in (*FOREIGN, Title.COMBINED) and title_of(source.heading) is not Title.POLICY:
        return Presentation(own)
    title = source.title or (own if source.heading in ("", opening) else None)
    # A window's title is often only the site's name, but a site's pages are mostly not policies.
    has_subject = bool(source.heading) or (source.is_page and is_crawled(source.part))
    first_lines = "\n".join(
        block.text for block in blocks[:2] if len(block.text) < _LONGEST_HEADLINE
    )
    headline = source.heading or first_lines * (title is None)
    return Presentation(title, headline, title is None and has_subject, not is_crawled(source.part))


def _on_the_page(source: Source, reading: PartReading) -> PartReading | None:
    """What a page with no policy, or hardly one, says of itself."""
    text = "\n".join(block.text for block in source.everything)
    if is_garbled(text):
        return PartReading("garbled_text")
    if source.title in (*FOREIGN, Title.COOKIES) and reading.reason in _OTHER_DOCUMENTS:
        return None
    if found := _failure(source, reading, text):
        return PartReading(*found)
    if reading.reason == "policy" and any(map(failures.is_notice, without_clauses(reading.blocks))):
        return PartReading("empty_policy")
    if reading.is_policy and (doubt := _or_else(source, text)):
        return reading._replace(or_else=doubt)
    if reading.is_policy or not source.is_page:
        return None if text else PartReading("empty_page")
    if reading.reason in _NOTHING_FOUND and (notice := _notice(source, text)):
        return PartReading(notice)
    if reading.reason == "empty_policy":
        if source.is_loading or has_only_headings(source.everything):
            return PartReading("half_rendered")
        return PartReading("login_wall") if source.has_password_field else None
    return _on_a_bare_page(source, text)


def _failure(source: Source, reading: PartReading, text: str) -> tuple[str, str] | None:
    """Neither a policy's clauses nor the firm's name beside its title tell of a failure."""
    headlines = source.headlines
    if reading.is_policy and (source.title or not source.is_page):
        headlines = [headline for headline in headlines if not title_of(headline)]
        text = "\n".join(without_clauses(source.everything))
    return failures.failure_in(headlines, text, source.length, source.links)


def _or_else(source: Source, text: str) -> str:
    """The failure that a policy's clauses speak of. Only the site's past can settle which it is."""
    found = failures.failure_in([source.heading], text, source.length, source.links)
    return found[0] if found else "error_page" * any(map(failures.is_notice, text.split("\n")))


def _notice(source: Source, text: str) -> str | None:
    waits = failures.waits_and_reloads(source.part, source.length)
    return "waiting_room" if waits else failures.notice_in(text, source.length, source.links)


def _on_a_bare_page(source: Source, text: str) -> PartReading | None:
    has_form = source.has_password_field
    title = source.heading if has_form and source.heading else source.window_title
    if failures.is_sign_in_form(title, source.length, has_form):
        return PartReading("login_wall")
    if failures.is_silent_challenge(source.part, source.length):
        return PartReading("bot_challenge")
    if source.length < (_BARE if source.is_loading else _SHELL) and b"<script" in source.part.body:
        return PartReading("script_shell")
    return None if text or source.length > _BARE else PartReading("empty_page")
