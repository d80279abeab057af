"""What a snapshot is: a policy, or the named reason why it is not one."""

from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import urlsplit

from documents.document import Document
from documents.errors import Unreadable
from documents.policy.cues import cues_in
from documents.policy.noise import is_contact
from documents.policy.part_reading import PartReading, reading_of
from documents.policy.repeats import joined, without_repeats
from documents.policy.source import Source, read_source
from documents.policy.titles import Title
from documents.reasons import STATE_OF
from documents.snapshot import Part, Reading, State

# Raise this with any change that can give stored bytes another text or state.
# tests/documents/test_reader_version.py fails until it is raised.
READER_VERSION = 3
_WORDS_A_STATEMENT = 60  # at most, in a tab that belongs to the policy
_LONGEST_CONTACT_TAB = 60  # words


def read_policy(parts: Sequence[Part]) -> Reading:
    """The one policy that these pages or files hold between them, in their order."""
    read = [_read(part) for part in parts]
    if len(read) < 2:
        return _reading(read[0][1] if read else PartReading("empty_page"))
    for part, (_, reading) in zip(parts, read, strict=True):
        if _is_missing(part, reading, part is parts[0]) and _host(part) == _host(parts[0]):
            reason = "half_rendered" if reading.reason == "soft_404" else reading.reason
            return Reading(STATE_OF[reason], reason, part.url)
    return _reading(
        _together([(source, reading) for source, reading in read if source]) or read[0][1]
    )


def _read(part: Part) -> tuple[Source | None, PartReading]:
    try:
        source = read_source(part)
    except Unreadable as error:
        return None, PartReading(error.reason, error.detail)
    return source, reading_of(source)


def _together(read: Sequence[tuple[Source, PartReading]]) -> PartReading | None:
    policies = [reading for _, reading in read if reading.is_policy]
    if policies:
        best = next((reading for reading in policies if reading.language == "ar"), policies[0])
        texts = [reading.blocks for source, reading in read if _belongs(source, reading, best)]
        return best._replace(blocks=joined(texts), or_else="")
    if not read:
        return None
    # Tabs that are each too slight to be a policy may still make one.
    whole = reading_of(replace(read[0][0], blocks=joined([source.blocks for source, _ in read])))
    return whole if whole.is_policy else None


def _is_missing(part: Part, reading: PartReading, is_first: bool) -> bool:
    """Whether text may have been lost, as against never having been there."""
    if reading.reason == "half_rendered" and not reading.blocks and b"<iframe" in part.body:
        return False  # the bare page around a frame may say "loading" for ever
    if reading.reason == "picture" and is_first:
        return False  # the page around a flip-book, whose file follows
    failed = STATE_OF[reading.reason] in (State.BLOCKED, State.UNREACHABLE, State.UNREADABLE)
    return (failed and reading.reason != "unsupported_format") or reading.reason == "soft_404"


def _belongs(source: Source, reading: PartReading, policy: PartReading) -> bool:
    if reading.language != policy.language:
        return False
    if reading.reason not in ("not_a_policy", "empty_policy", "cookie_page", "article"):
        return reading.is_policy
    cues = cues_in(reading.blocks)
    if cues.is_denser_than(_WORDS_A_STATEMENT):
        return True
    if b"<iframe" in source.part.body:
        return False
    has_contact = cues.length < _LONGEST_CONTACT_TAB and any(
        is_contact(block.text) for block in reading.blocks
    )
    has_sentence = any(block.text.endswith(".") for block in reading.blocks)
    return has_contact or (has_sentence and source.title is Title.POLICY)


def _host(part: Part) -> str:
    try:
        return urlsplit(part.url).netloc
    except ValueError:
        return ""


def _reading(reading: PartReading) -> Reading:
    if not reading.is_policy:
        return Reading(STATE_OF[reading.reason], reading.reason, reading.detail)
    document = Document(tuple(without_repeats(reading.blocks)))
    state = STATE_OF[reading.reason]
    return Reading(state, reading.reason, "", document, reading.language, reading.or_else)
