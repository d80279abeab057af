"""Following one lead to the end: forwarding pages, the browser, frames and sub-pages."""

from dataclasses import replace
from urllib.parse import urldefrag

from crawler.discovery import tasks
from crawler.discovery.answers import by_destination, by_status
from crawler.discovery.attachments import with_attachments
from crawler.discovery.joining import join_pages
from crawler.discovery.leads import Lead, Rank, Target
from crawler.discovery.outcome import NOTHING, Known, Look, Outcome, Survey
from crawler.discovery.ownership import Owner
from crawler.discovery.scripts import is_half_rendered, may_need_browser, needs_browser
from crawler.discovery.watching import Watched, mark_of
from crawler.jobs import Step
from crawler.reasons import Failure, because
from crawler.urls import domain_of, identity, refresh_address
from crawler.web import Page, Web
from documents.snapshot import State

_FORWARDS = 3
_RENDERS = 8
_RENDERS_FOR_GUESSES = 3


class Opener:
    def __init__(self, web: Web, owner: Owner) -> None:
        self.web = web
        self.owner = owner
        self.marks: Watched = {}  # of each page that was read for its links
        self.trail: list[Step] = []
        self.home: Page | None = None  # kept, so that rendering it needs no second request
        self.switched = ("", "")
        self.takes_cookie_notice = False
        self._renders = 0

    async def open(self, lead: Lead, known: Known = NOTHING) -> Outcome:
        place = len(self.trail)
        try:
            await self._switch_language(lead.target)
            place = len(self.trail)
            outcome = await self._open(lead, known)
        except Failure as failure:
            outcome = Outcome(lead, failure.reading)
        if lead.via in ("hreflang", "language_switch") and not lead.to_policy and outcome.parts:
            self.owner.adopt(outcome.url)
        if reason := self._objection(outcome, known):
            outcome = Outcome(lead, because(reason, outcome.url), outcome.page)
        self.trail.insert(place, _step(outcome))
        return outcome

    async def glance(self, lead: Lead) -> Outcome:
        """For its links alone, and never in the browser."""
        try:
            outcome = await self._read(lead, await self._fetch(lead.target, NOTHING), NOTHING)
        except Failure as failure:
            outcome = Outcome(lead, failure.reading)
        self.trail.append(_step(outcome))
        return outcome

    async def render(self, plain: Outcome) -> Outcome:
        """A page that was read without its scripts, with them."""
        assert plain.page
        try:
            rendered = await self._rendered(plain.lead, plain.page, NOTHING)
        except Failure as failure:
            look = Look.NO_BROWSER if failure.reason == "needs_browser" else Look.FAILED
            rendered = Outcome(plain.lead, failure.reading, look=look)
        if rendered.look is not Look.NO_BROWSER:
            self.trail.append(_step(rendered)._replace(via="scripts"))
        return rendered

    def _objection(self, outcome: Outcome, known: Known) -> str:
        """A pin vouches for where it led at first, not for wherever it is sent later."""
        lead, url, document = outcome.lead, outcome.url, outcome.reading.document
        earlier = (lead.target.url, f"//{known.address}") if known.address else (url,)
        is_pinned = lead.via == "pinned" and domain_of(url) in map(domain_of, earlier)
        if not document or lead.via == "home" or is_pinned or identity(url) == known.address:
            return ""
        return self.owner.objection(url, lead, document)

    async def _switch_language(self, target: Target) -> None:
        if target.switch and self.switched != (target.switch, target.switch_click):
            self.switched = (target.switch, target.switch_click)
            page = await self.web.fetch(target.switch)
            if target.switch_click:
                await self.web.render(page, target.switch_click)
            self.trail.append(Step(target.switch, "language_switch", "searched"))

    async def _open(self, lead: Lead, known: Known) -> Outcome:
        page = await self._fetch(lead.target, known)
        if not lead.to_policy:
            self.marks[lead.target.url] = mark_of(page)
        outcome = await self._read(lead, page, known)
        for _ in range(_FORWARDS):
            if not (forward := _forward_from(outcome)):
                break
            outcome = await self._read(lead, await self._fetch(Target(forward), known), known)
        outcome = await self._with_its_parts(outcome, known)
        outcome = await self._rendered_if_needed(outcome, known)
        if outcome.page and not outcome.unchanged and lead.to_policy:
            asked, roots = lead.target.url, self.owner.roots
            outcome.reading = by_destination(asked, outcome.page, roots, outcome.reading)
        return outcome

    async def _with_its_parts(self, first: Outcome, known: Known) -> Outcome:
        joined = await join_pages(self.web, first, known, self.trail)
        return await with_attachments(self.web, joined, known, self.trail)

    async def _fetch(self, target: Target, known: Known) -> Page:
        home = self.home
        if home and not target.switch and urldefrag(home.url).url == urldefrag(target.url).url:
            return replace(home, url=target.url)
        page = await self.web.fetch(target.url, known.validators)
        if page.status == 304 and identity(page.url) != known.address:
            return await self.web.fetch(page.url)  # the validators were another page's
        return page

    async def _read(self, lead: Lead, page: Page, known: Known) -> Outcome:
        same_bytes = known.bytes_digest and page.steady_digest == known.bytes_digest
        if (page.status == 304 and known.validators) or (page.status == 200 and same_bytes):
            return Outcome(lead, known.reading, page, digest=known.digest, unchanged=True)
        refusal = by_status(page)
        if refusal and refusal.reason == "not_found" and not lead.claims_policy:
            return Outcome(lead, refusal, page)
        awaits_browser = lead.target.render and not page.rendered
        digest = "" if refusal or awaits_browser or page.files or page.onward else known.digest
        part = replace(page.as_part(), may_be_on_cookies=self.takes_cookie_notice)
        found = await self.web.compute(tasks.survey, part, lead.claims_policy, digest)
        if found.reading is None:
            return Outcome(
                lead, known.reading, page, digest=digest, unchanged=True, missing=page.missing
            )
        if refusal:
            shell = Survey(reading=found.reading, has_scripts=found.has_scripts)
            return Outcome(lead, by_status(page, found.reading) or refusal, page, shell)
        found.further += page.onward
        look = Look.NOT_YET if found.has_scripts and not page.rendered else Look.DONE
        parts = (part,)
        return Outcome(
            lead, found.reading, page, found, parts, found.digest, False, look, page.missing
        )

    async def _rendered_if_needed(self, plain: Outcome, known: Known) -> Outcome:
        if not plain.page or (plain.unchanged and not plain.target.render):
            return plain
        needed = needs_browser(plain)
        if needed and (plain.lead.rank >= Rank.LINKED or plain.target.render):
            return await self._rendered(plain.lead, plain.page, known)
        if not ((needed and self._renders < _RENDERS_FOR_GUESSES) or may_need_browser(plain)):
            return plain
        try:
            rendered = await self._rendered(plain.lead, plain.page, known)
        except Failure as failure:
            if failure.reason == "needs_browser":
                return plain
            raise
        is_unfilled = rendered.reading.reason == "half_rendered" and not plain.is_policy
        if rendered.unchanged or rendered.length > plain.length or is_unfilled:
            return rendered
        return replace(plain, look=Look.DONE, missing=rendered.missing)

    async def _rendered(self, lead: Lead, page: Page, known: Known) -> Outcome:
        if self._renders >= _RENDERS:
            raise Failure("request_budget")
        self._renders += 1
        lead = lead._replace(target=lead.target._replace(render=True))
        page = await self.web.render(replace(page, status=200), lead.target.click, lead.to_policy)
        outcome = await self._with_its_parts(await self._read(lead, page, known), known)
        if is_half_rendered(outcome):
            outcome.reading = because("half_rendered")
        return outcome


def _forward_from(outcome: Outcome) -> str | None:
    is_stopped = outcome.is_failure and outcome.reading.reason != "half_rendered"
    if is_stopped or outcome.is_policy or not (outcome.page and outcome.parts):
        return None
    refresh = outcome.page.headers.get("refresh", "")
    return refresh_address(refresh, outcome.url) or outcome.survey.forward


def _step(outcome: Outcome) -> Step:
    reading, lead = outcome.reading, outcome.lead
    if outcome.unchanged:
        return Step(outcome.url, lead.via, "unchanged")
    if not lead.to_policy and outcome.parts and reading.state is State.NO_POLICY:
        return Step(outcome.url, lead.via, "searched")
    return Step(lead.target.url, lead.via, reading.reason, reading.detail)
