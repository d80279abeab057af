"""Which sites a table of them shows."""

import re
from collections.abc import Callable, Container, Iterator, Mapping
from functools import lru_cache, partial
from typing import Literal

from pydantic import BaseModel, Field

from classifier.catalogue import CONCERNS, MARKERS, Item, rank
from documents.arabic import fold
from documents.errors import InputError
from monitor.history.bits import BIT, to_bits, to_keys
from monitor.history.timeline import Standing
from monitor.pipeline.visits import FAILURES
from monitor.settings.sectors import ALL
from monitor.sites.names import is_named
from monitor.web import keys
from monitor.web.labels import NOT_ASSESSED, STANDING_KEYS
from monitor.web.search import holds_all, search_terms
from monitor.web.site_cache import Site
from monitor.web.view import Outlook

Test = Callable[[Site, int], object]  # of a site and its standing
folded = lru_cache(maxsize=100_000)(fold)
_A_CONCERN = next(iter(CONCERNS))  # a model assesses all of them, or none


class Filters(BaseModel):
    sector: str | None = None
    q: str = Field("", max_length=200, description="Part of a name, address or organisation.")
    text: str = Field("", max_length=200, description='Words, or "a phrase", in the policy.')
    tag: str = Field("", max_length=200, description="A tag's name, its value, or `name:value`.")
    missing: keys.Missing | None = Field(None, description="Assessed, and without this.")
    concern: keys.AnyConcern | None = Field(None, description="Assessed, and with this.")
    marker: keys.MarkerKey | None = Field(None, description="Assessed, and with this.")
    state: keys.StateKey | None = Field(None, description="`failing` is any failed check.")
    standing: keys.StandingKey | None = Field(None, description="How it counts in trends now.")
    regression: keys.AnyRegression | None = Field(None, description="Open now, in any document.")
    doubt: keys.AnyFinding | None = Field(None, description="This finding needs review.")
    days: int = Field(0, ge=0, le=36500, description="It has been so for at least this long.")
    archived: bool = Field(False, description="List the archived sites instead.")
    sort: Literal["urgency", "best", "worst", "concerns", "longest", "name"] | None = None
    page: int = Field(1, ge=1, description="Fifty sites to a page.")

    def tests(self, view: Outlook, needing_attention: bool) -> list[Test]:
        """The cheapest first."""
        if {self.missing, self.marker, self.concern and _A_CONCERN} - {None} - view.cached.assessed:
            raise InputError(NOT_ASSESSED)  # an empty list would say that there are none
        regressed = view.cached.regressed
        problems = (
            list(self._problems(regressed))
            or [partial(_needs_attention, regressed)] * needing_attention
        )
        return [*self._place(view), *problems, *self._words(view)]

    def marks(self) -> Iterator[tuple[str, Mapping[str, Item]]]:
        """What is asked of the concerns and of the markers."""
        asked = ((self.concern, CONCERNS), (self.marker, MARKERS))
        return ((wanted, among) for wanted, among in asked if wanted)

    def _place(self, view: Outlook) -> Iterator[Test]:
        if (sector := view.store.sector_key(self.sector or ALL)) != ALL:
            yield lambda site, _: site.sector == sector
        yield lambda site, _: bool(site.archived_at) == self.archived

    def _problems(self, regressed: Mapping[int, list[Site]]) -> Iterator[Test]:
        if self.missing:
            bit = BIT[self.missing]
            yield _assessed_and(lambda present: not present & bit)
        yield from (_assessed_and(marks_of(*asked)) for asked in self.marks())
        if self.state:
            states = FAILURES if self.state == "failing" else (self.state,)
            yield lambda site, _: (site.state or "pending") in states
        if self.standing:
            yield lambda _, standing: STANDING_KEYS[standing] == self.standing
        if key := self.regression:
            yield lambda site, _: any(
                key in ("any", *each.regressions.split()) for each in regressed.get(site.id, ())
            )
        if self.doubt:
            doubted = BIT.get(self.doubt, sum(BIT.values()))
            yield lambda site, _: (site.needs_review or 0) & doubted

    def _words(self, view: Outlook) -> Iterator[Test]:
        if self.q.strip():
            yield lambda site, _: is_named(self.q, site.name, site.url, site.organisation)
        if tag := fold(self.tag).strip():
            yield lambda site, _: any(_is_tag(tag, *own) for own in site.tags.items())
        if self.text.strip():
            hashes, terms = view.app_state.policy_index.hashes(view.cached), search_terms(self.text)
            yield lambda site, _: holds_all(hashes.get(site.document, b""), terms)


def marks_of(wanted: str, among: Mapping[str, Item]) -> Callable[[int], bool]:
    """A test of a version's keys, for one of `among`, for "any" of them, or for "none"."""
    bits = BIT.get(wanted) or to_bits(among)
    return lambda present: bool(present & bits) != (wanted == "none")


def _assessed_and(holds: Callable[[int], bool]) -> Test:
    return lambda site, standing: standing == Standing.ASSESSED and holds(site.present or 0)


def _needs_attention(regressed: Container[int], site: Site, standing: int) -> bool:
    if site.id in regressed or site.state not in ("ok", None):
        return True
    return site.state == "ok" and (standing != Standing.ASSESSED or _is_wanting(site.present or 0))


@lru_cache(maxsize=65536)
def _is_wanting(present: int) -> bool:
    found = to_keys(present)
    return rank(found) in ("none", "weak") or not found.isdisjoint(CONCERNS)


@lru_cache(maxsize=4096)
def _is_tag(wanted: str, name: str, value: str) -> bool:
    """One cell may list several values."""
    values = [fold(value), *(each.strip() for each in re.split("[,،;]", fold(value)))]
    named = (f"{fold(name)}:{each}" for each in values)
    return wanted in (fold(name), *values, *named)
