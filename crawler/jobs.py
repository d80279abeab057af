"""What goes into a crawl and what comes out."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from crawler.sightings import Sighting
from documents.snapshot import Part, Reading

_RETRIES = "retry/reason_count/"


class Sibling(NamedTuple):
    """A privacy document beside a site's main one."""

    url: str
    kind: str
    edition: str = ""  # the language, if it is taken for a translation
    label: str = ""  # of the link to it


@dataclass(frozen=True)
class Job:
    site_id: int
    url: str
    now: datetime
    pinned_url: str | None = None
    # What the site's last stored result asked to be remembered. JSON, opaque to the monitor.
    memory: dict[str, Any] = field(default_factory=dict)
    fresh: bool = False  # fetch and read in full, whatever is remembered
    is_new: bool = True  # no version of its policy is stored
    names: tuple[str, ...] = ()  # the site's and its organisation's, as they are listed
    screenshot_of: Part | None = None  # a stored home page to draw, in place of a visit
    spider: str = "policies"  # or "inspections". All the jobs of a crawl name the same
    siblings: tuple[str, ...] | None = None  # the known ones' addresses. None: look for none
    side: Sibling | None = None  # the document to check, in place of the main one
    main_memory: dict[str, Any] = field(default_factory=dict)  # with `side`
    confirms: bool = False  # a loss that the last check showed


class Step(NamedTuple):
    """One entry in the trail that explains a result."""

    url: str
    via: str  # why it was tried: a key of the reasons table
    outcome: str  # what it turned out to be: a key of the reasons table
    detail: str = ""


@dataclass(frozen=True)
class Result:
    site_id: int
    reading: Reading
    policy_url: str | None = None
    parts: tuple[Part, ...] = ()
    # The policy is the one last returned with parts, so neither parts nor document are sent again.
    unchanged: bool = False
    memory: dict[str, Any] = field(default_factory=dict)
    trail: tuple[Step, ...] = ()
    text_digest: str = ""  # of the parts' addresses and whole text
    prepared: Any = None  # what the crawl's `prepare` made of this result, unless it failed
    fuller: bool = False  # the browser got more of the policy than was read before: our change
    home: Part | None = None  # the home page, if the site was searched and has no policy
    screenshot: bytes = b""  # JPEG
    seen: Sighting | None = None  # by an inspection
    kind: str = ""
    siblings: tuple[Sibling, ...] | None = None  # None unless the site was searched
    displaced: Sibling | None = None  # the main document until now, which is another one


@dataclass(frozen=True)
class Answer:
    """The spider's item: a result, and the place in the crawl of the job that it answers."""

    number: int
    result: Result


@dataclass
class Traffic:
    """What a crawl asked of the web, from Scrapy's stats."""

    requests: int = 0
    retries: Counter[str] = field(default_factory=Counter)  # by reason, or by "HTTP" and a status

    def add(self, stats: Mapping[str, Any]) -> None:
        self.requests += stats.get("downloader/request_count", 0)
        for key, count in stats.items():
            if key.startswith(_RETRIES):
                self.retries[key.removeprefix(_RETRIES)] += count


# Further work on a new site's document. It must be picklable: it runs in a reading process.
Prepare = Callable[[Reading], object]
