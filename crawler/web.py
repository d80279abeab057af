"""All that a visit needs from the outside world. Live crawls and archives both provide it."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from enum import IntEnum
from functools import cached_property
from typing import TypeVar, TypeVarTuple

from crawler.reasons import Failure
from crawler.volatile import without_volatile_parts
from documents.snapshot import Part

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

PRODUCT = "Marsad"
# Stored with a snapshot. Other headers are volatile, or may be secret.
_KEPT_HEADERS = ("content-type", "content-language", "last-modified")


class Missing(IntEnum):
    """How likely a failed request is to have cost a page some text."""

    DOUBTFUL = 1  # it does not exist, or is another company's script
    SCRIPT = 2
    DATA = 3


@dataclass(frozen=True)
class Page:
    url: str  # after redirects
    status: int = 200
    body: bytes = b""
    headers: Mapping[str, str] = field(default_factory=dict)  # names in lower case
    sets_cookies: bool = False
    rendered: bool = False
    # What a rendered page asked for and did not get, by kind of address.
    missing: Mapping[str, Missing] = field(default_factory=dict)
    files: tuple["Page", ...] = ()  # the documents that a rendered page's scripts loaded
    onward: tuple[str, ...] = ()  # where its "next" buttons would have gone

    @property
    def incomplete(self) -> bool:
        return any(each > Missing.DOUBTFUL for each in self.missing.values())

    @cached_property
    def steady_digest(self) -> str:
        """Of its bytes, less those that may be new in every answer."""
        return hashlib.sha256(without_volatile_parts(self.body)).hexdigest()

    def as_part(self) -> Part:
        kept = {name: self.headers[name] for name in _KEPT_HEADERS if name in self.headers}
        return Part(self.url, self.body, kept, self.rendered)


class Web:
    """One site's view of the web."""

    sitemaps: Sequence[str] = ()  # those that robots.txt names
    has_browser = False

    @property
    def requests_left(self) -> int:
        raise NotImplementedError

    async def fetch(self, url: str, headers: Mapping[str, str] | None = None) -> Page:
        """Follows redirects. Returns any status; raises `Failure` when there is none."""
        raise NotImplementedError

    def permit(self, urls: Iterable[str]) -> None:
        """Remembers what robots.txt says of these, for the visits that follow this one."""

    async def render(self, page: Page, click: str = "", in_full: bool = False) -> Page:
        """`page` once its scripts have run and the control labelled `click` has been pressed.

        `in_full` also scrolls, unfolds and pages through it, and keeps all the text that it shows.
        """
        raise Failure("needs_browser")

    async def compute(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Work that is heavy on the processor."""
        return function(*arguments)


def user_agent(contact: str) -> str:
    contact = f"; +{contact}" if contact else ""
    return f"Mozilla/5.0 (compatible; {PRODUCT}/1.0; privacy policy monitor{contact})"


def headers_as_text(headers: Iterable[tuple[bytes, bytes]]) -> dict[str, str]:
    return {name.decode().lower(): value.decode(errors="replace") for name, value in headers}


def retry_after(value: str) -> float | None:
    """The seconds that a Retry-After header asks for."""
    if value.strip().isdecimal():
        return float(value)
    try:
        moment = parsedate_to_datetime(value)
    except (ValueError, OverflowError):
        return None
    return max(0, (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds())
