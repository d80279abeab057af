"""What kind of document a title announces."""

import re
from enum import Enum, auto
from functools import lru_cache

from documents.arabic import words
from documents.document import Block
from documents.phrases import phrases
from documents.policy.cues import Cue, cues_of


class Title(Enum):
    POLICY = auto()  # names a privacy policy
    TOPIC = auto()  # "Data protection": a policy, or one section of a policy or of terms
    COMBINED = auto()  # "Terms and privacy"
    TERMS = auto()
    RETURNS = auto()
    COOKIES = auto()


PRIVACY = (Title.POLICY, Title.TOPIC)
FOREIGN = (Title.TERMS, Title.RETURNS)

_LISTED = [kind for kind in Title if kind is not Title.COMBINED]
_SEPARATOR = re.compile(r"\s[-–—/]\s|[|:–—»›·•]")
_ALSO_TERMS = re.compile(r"شروط|احكام|terms|(?:و|سياسه )الاستخدام")
_ALSO_PRIVACY = re.compile("خصوصي|privacy")
_MAY_BE_A_TITLE = (Cue.PRIVACY, Cue.DATA, Cue.POLICY, Cue.TERMS, Cue.RETURNS, Cue.COOKIES)
_LONGEST = 14  # words
_LONGEST_UNMARKED = 9  # words, in a title that is not marked up as one
_MOST_CHARACTERS = 150
_LONGEST_NUMBERING = 12  # characters, as in "البند الأول:"


def title_of(text: str) -> Title | None:
    """A site's name may stand before or after the title."""
    if text.count(" ") >= _LONGEST:
        return None
    for piece in _SEPARATOR.split(text):
        name = " ".join(words(piece))
        name = phrases("titles", "numbering").sub("", name, count=1)
        kind = next(
            (kind for kind in _LISTED if phrases("titles", kind.name.lower()).match(name)), None
        )
        if kind and _ALSO_TERMS.search(name) and _ALSO_PRIVACY.search(name):
            return Title.COMBINED
        if kind:
            return kind
    return None


@lru_cache(maxsize=1024)
def block_title(block: Block) -> Title | None:
    """Titles are not always marked up as headings, but they never run on as sentences do."""
    if len(block.text) > _MOST_CHARACTERS or block.kind in ("item", "row"):
        return None
    cues = cues_of(block.text)
    if not cues.has(*_MAY_BE_A_TITLE):
        return None
    if block.kind == "heading":
        return title_of(block.text)
    runs_on = (
        block.text.endswith((".", "،"))
        or ":" in block.text.rstrip(": -")[_LONGEST_NUMBERING:]
        or cues.voice
    )
    return None if runs_on or cues.length > _LONGEST_UNMARKED else title_of(block.text)
