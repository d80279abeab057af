"""What was received, and what reading it gave."""

from dataclasses import dataclass, field
from enum import StrEnum

from documents.document import Document


class State(StrEnum):
    OK = "ok"
    NOT_ARABIC = "not_arabic"
    NO_POLICY = "no_policy"
    BLOCKED = "blocked"
    UNREACHABLE = "unreachable"
    UNREADABLE = "unreadable"
    PENDING = "pending"


@dataclass(frozen=True)
class Part:
    """One response or file. A snapshot is a sequence of these."""

    url: str  # or a file's name
    body: bytes
    headers: dict[str, str] = field(default_factory=dict)  # names in lower case
    rendered: bool = False
    may_be_on_cookies: bool = False  # it was fetched as a site's cookie notice, so is read as one


@dataclass(frozen=True)
class Reading:
    state: State
    reason: str  # a key of the reasons table
    detail: str = ""
    document: Document | None = None
    language: str = ""
    or_else: str = ""  # the reason, if what reads as a short policy's clause is a notice after all
