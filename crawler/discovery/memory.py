"""What one visit leaves for the next. Times are seconds since 1970, on the jobs' clock."""

from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, Self

from crawler.discovery.leads import Target
from crawler.discovery.outcome import UNFILLED, Known, Look, Outcome, digest_of
from crawler.discovery.watching import Watched
from crawler.jobs import Step
from crawler.reasons import STATE_OF
from crawler.urls import identity, is_file, looks_arabic, without_portal_state
from crawler.web import Missing, Page
from documents.snapshot import Reading

_ROBOTS_SECONDS = 24 * 3600  # RFC 9309, section 2.4
_DATE_SECONDS = 6 * 24 * 3600  # for which Last-Modified is believed: on some servers it is stuck
_PERMITS = 16
_ROUTE_STEPS = 6
_MOST_MISSING = 50
_USEFUL = ("searched", "policy", "policy_section", "not_arabic", "policy_link", *UNFILLED)


class Permit(NamedTuple):
    """robots.txt allowed this address at this time."""

    url: str
    at: float
    delay: float


@dataclass
class Memory:
    # The policy as it was last seen.
    target: Target | None = None
    pinned: bool = False
    route: list[list[str]] = field(default_factory=list)  # the steps that first led to it
    addresses: list[str] = field(default_factory=list)  # of its parts, after redirects
    reason: str = ""
    language: str = ""
    length: int = 0
    text: str = ""  # a digest of the document's text
    is_like_a_notice: bool = False  # it is short, and speaks of blocks or errors
    read_in_full: bool = False  # in the browser, if it has scripts
    look_put_off: bool = False
    missing: list[str] = field(default_factory=list)  # what its scripts asked for in vain
    kind: str = ""
    mentions: list[list[Any]] = field(default_factory=list)  # its links to other documents
    # Whose the site is.
    site: str = ""  # the address that it was listed under
    home: str = ""  # where that led
    names: list[str] = field(default_factory=list)
    owners: list[str] = field(default_factory=list)
    home_words: list[str] = field(default_factory=list)  # if its home page is short
    # How to tell that its pages have not changed, cheapest first.
    validators: dict[str, str] = field(default_factory=dict)
    bytes_digest: str = ""
    digest: str = ""
    received_at: float = 0  # when it last came as more than a 304
    watched: Watched = field(default_factory=dict)  # the pages that link to it
    # How the site has behaved since.
    searched_at: float = 0
    explored_at: float = 0  # when the pages that may link to other documents were last read
    failures: int = 0
    failing_since: float = 0
    platform: str = ""
    permits: list[Permit] = field(default_factory=list)

    @classmethod
    def load(cls, stored: dict[str, Any]) -> Self:
        memory = cls(**{name: stored[name] for name in _FIELDS if name in stored})
        memory.validators = dict(memory.validators)
        memory.target = Target(*memory.target) if memory.target else None
        memory.permits = [Permit(*permit) for permit in memory.permits]
        return memory

    def dump(self) -> dict[str, Any]:
        """Equal to its own JSON, read back."""
        stored = {name: value for name, value in vars(self).items() if value}
        stored["permits"] = [list(permit) for permit in self.permits]
        return stored | ({"target": list(self.target)} if self.target else {})

    def forget_the_future(self, now: float) -> None:
        """A pass with a fast clock must not put off the next search or full reading."""
        if max(self.searched_at, self.received_at, self.explored_at) > now:
            self.searched_at = self.received_at = self.explored_at = 0
        self.failing_since = min(self.failing_since, now)

    def known(self, shortcuts: bool, require_parts: bool, now: float) -> Known:
        address, *parts = self.addresses or [""]
        known = Known(address, tuple(parts) if require_parts else (), parts=tuple(parts))
        if not (shortcuts and self.digest and self.reason in STATE_OF):
            return known
        validators = dict(self.validators)
        if now - self.received_at >= _DATE_SECONDS:
            validators.pop("if-modified-since", None)
        return known._replace(
            reading=Reading(STATE_OF[self.reason], self.reason, language=self.language),
            validators=validators,
            bytes_digest=self.bytes_digest,
            digest=self.digest,
        )

    def note_policy(self, outcome: Outcome, trail: list[Step], now: float) -> None:
        page, target, reading = outcome.page, outcome.target, outcome.reading
        assert page
        needs_no_switch = (
            looks_arabic(target.url) or is_file(target.url)
        ) and not target.switch_click
        target = target if self.pinned else target._replace(url=without_portal_state(target.url))
        self.target = target._replace(switch="") if needs_no_switch else target
        self.failures, self.failing_since = 0, 0
        if outcome.lead.via not in ("remembered", "pinned"):
            steps = [step for step in trail if step.outcome in _USEFUL and step.via != "remembered"]
            self.route = [list(step) for step in steps[:_ROUTE_STEPS]]
        self.addresses = [identity(page.url), *self.addresses[1:]]
        if reading.document:
            self.reason, self.language, self.digest = (
                reading.reason,
                reading.language,
                outcome.digest,
            )
            self.length, self.text = outcome.length, digest_of(reading.document.text)
            self.is_like_a_notice = bool(reading.or_else)
            self.addresses[1:] = [identity(part.url) for part in outcome.parts[1:]]
            self.mentions = [list(mention) for mention in outcome.survey.mentions]
        self._note_look(outcome)
        if page.status == 304:
            self.validators.pop("if-modified-since", None)  # so it is not believed twice running
        else:
            self.received_at = now
            # One page's validators and bytes say nothing of other pages, or of what scripts add.
            alone = not (page.rendered or outcome.survey.further or outcome.survey.attachments)
            self.validators = _validators(page) if alone else {}
            self.bytes_digest = page.steady_digest if alone else ""

    def _note_look(self, outcome: Outcome) -> None:
        """A first reading for which some data never came is tried once more."""
        if outcome.look is Look.NOT_YET or (outcome.unchanged and not outcome.target.render):
            return
        lacks_data = any(
            kind is Missing.DATA and url not in self.missing
            for url, kind in outcome.missing.items()
        )
        self.read_in_full = outcome.look is Look.DONE and (self.read_in_full or not lacks_data)
        self.look_put_off = outcome.look is Look.PUT_OFF
        if outcome.look is Look.DONE:
            self.missing = list(outcome.missing)[:_MOST_MISSING]

    def note_failure(self, now: float) -> None:
        self.failing_since = self.failing_since if self.failures else now
        self.failures += 1

    def has_text_of(self, outcome: Outcome) -> bool:
        document = outcome.reading.document
        return document is not None and digest_of(document.text) == self.text

    def permit_for(self, url: str, now: float) -> Permit | None:
        fresh = (permit for permit in self.permits if 0 <= now - permit.at < _ROBOTS_SECONDS)
        return next((permit for permit in fresh if permit.url == url), None)

    def add_permit(self, permit: Permit) -> None:
        others = [old for old in self.permits if old.url != permit.url]
        self.permits = [*others, permit][-_PERMITS:]


_FIELDS = [each.name for each in fields(Memory)]


def _validators(page: Page) -> dict[str, str]:
    modified = page.headers.get("last-modified", "")
    # A page modified this very second may be modified again within it.
    modified = "" if modified == page.headers.get("date") else modified
    asked = {"if-none-match": page.headers.get("etag", ""), "if-modified-since": modified}
    return {name: value for name, value in asked.items() if value and value.isprintable()}
