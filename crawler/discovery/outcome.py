"""What came of trying a lead."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from crawler.discovery.leads import Lead, Target
from crawler.reasons import because
from crawler.web import Missing, Page
from documents.snapshot import Part, Reading, State

UNFILLED = ("script_shell", "half_rendered", "empty_policy", "empty_page", "picture")
_SUMMARY_LETTERS = 600


class Known(NamedTuple):
    """The policy as it was last seen."""

    address: str = ""
    required_parts: tuple[str, ...] = ()
    reading: Reading = because("none_found")
    validators: Mapping[str, str] = {}
    bytes_digest: str = ""
    digest: str = ""
    parts: tuple[str, ...] = ()


NOTHING = Known()


class Look(Enum):
    """Whether a page has been read every way that it can be."""

    DONE = auto()  # it was rendered, or has no scripts
    NOT_YET = auto()
    PUT_OFF = auto()  # until the next visit, so that the site's edit is seen by itself
    FAILED = auto()
    NO_BROWSER = auto()


class Mention(NamedTuple):
    """A page's link to a privacy document."""

    url: str
    label: str  # folded
    is_edition: bool = False  # it leads to this very page in English


@dataclass
class Survey:
    digest: str = ""
    reading: Reading | None = None  # None for a page that was known by its digest
    leads: list[Lead] = field(default_factory=list)
    further: list[str] = field(default_factory=list)  # frames and sub-pages
    attachments: list[str] = field(default_factory=list)  # a viewer's file, or pictures of a text
    forward: str | None = None
    names: list[str] = field(default_factory=list)  # what the site calls itself
    owners: list[str] = field(default_factory=list)  # whose it says that it is
    mentions: list[Mention] = field(default_factory=list)
    doors: list[Mention] = field(default_factory=list)  # pages that may link to more documents
    few_words: list[str] | None = None  # all that it says, if it is short
    has_scripts: bool = False
    looks_finished: bool = False
    has_unfilled_footer: bool = False
    has_unfilled_tabs: bool = False
    has_empty_place: bool = False  # among the policy's text, for a script to fill

    @property
    def offers_file(self) -> bool:
        return any(lead.via == "download" for lead in self.leads)


@dataclass
class Outcome:
    lead: Lead
    reading: Reading
    page: Page | None = None  # None if nothing was received
    survey: Survey = field(default_factory=Survey)
    parts: tuple[Part, ...] = ()
    digest: str = ""  # of the text of all parts
    unchanged: bool = False
    look: Look = Look.DONE
    missing: Mapping[str, Missing] = field(default_factory=dict)  # when it was rendered

    @property
    def url(self) -> str:
        return self.page.url if self.page else self.lead.target.url

    @property
    def target(self) -> Target:
        return self.lead.target

    @property
    def length(self) -> int:
        return len(self.reading.document.text) if self.reading.document else 0

    @property
    def is_policy(self) -> bool:
        return self.unchanged or self.reading.document is not None

    @property
    def is_failure(self) -> bool:
        return is_failure(self.reading)


def is_failure(reading: Reading) -> bool:
    """Nothing was learnt about whether a policy is there."""
    return reading.state in (State.BLOCKED, State.UNREACHABLE, State.UNREADABLE)


def is_whole(reading: Reading) -> bool:
    """An Arabic policy in its own right: no clause of the terms, and no summary of a longer one."""
    if reading.state is not State.OK or reading.reason == "policy_section":
        return False
    return reading.document is None or len(reading.document.text) > _SUMMARY_LETTERS


def digest_of(*values: str | bytes) -> str:
    encoded = (each.encode(errors="replace") if isinstance(each, str) else each for each in values)
    return hashlib.sha256(b"\0".join(encoded)).hexdigest()
