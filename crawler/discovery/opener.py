"""Following one lead to the end: forwarding pages, the browser, frames and sub-pages."""

from dataclasses import replace
from urllib.parse import urldefrag

from crawler.discovery import tasks
from crawler.discovery.answers import by_destination, by_status
from crawler.discovery.joining import join_pages
from crawler.discovery.leads import Lead, Rank, Target
from crawler.discovery.outcome import NOTHING, UNFILLED, Known, Outcome, Survey, digest_of
from crawler.discovery.ownership import Owner
from crawler.jobs import Step
from crawler.reasons import Failure, because
from crawler.urls import identity, is_route, root_of
from crawler.web import Page, Web
from documents.snapshot import State

_FORWARDS = 3
_RENDERS = 8
_RENDERS_FOR_GUESSES = 3


class Opener:
    def __init__(self, web: Web, url: str) -> None:
        self.web = web
        self.owner = Owner([root_of(url)])
        self.trail: list[Step] = []
        self.home: Page | None = None  # kept, so that rendering it needs no second request
        self.switched = ("", "")
        self._renders = 0

    async def open(self, lead: Lead, known: Known = NOTHING) -> Outcome:
        place = len(self.trail)
        try:
            await self._switch_language(lead.target)
            place = len(self.trail)
            outcome = await self._open(lead, known)
        except Failure as failure:
            outcome = Outcome(lead, failure.reading)
        document = outcome.reading.document
        vouched_for = lead.via in ("home", "pinned") or identity(outcome.url) == known.address
        if document and not vouched_for and self.owner.disowns(outcome.url, lead, document):
            outcome = Outcome(lead, because("another_company"), outcome.page)
        self.trail.insert(place, _step(outcome))
        return outcome

    async def _switch_language(self, target: Target) -> None:
        if target.switch and self.switched != (target.switch, target.switch_click):
            self.switched = (target.switch, target.switch_click)
            page = await self.web.fetch(target.switch)
            if target.switch_click:
                await self.web.render(page, target.switch_click)
            self.trail.append(Step(target.switch, "language_switch", "searched"))

    async def _open(self, lead: Lead, known: Known) -> Outcome:
        outcome = await self._read(lead, await self._fetch(lead.target, known), known)
        for _ in range(_FORWARDS):
            if not (forward := outcome.survey.forward) or outcome.is_failure:
                break
            outcome = await self._read(lead, await self._fetch(Target(forward), known), known)
        outcome = await join_pages(self.web, outcome, known, self.trail)
        outcome = await self._rendered_if_needed(outcome, known)
        if outcome.page and not outcome.unchanged and lead.to_policy:
            asked, roots = lead.target.url, self.owner.roots
            outcome.reading = by_destination(asked, outcome.page, roots, outcome.reading)
        return outcome

    async def _fetch(self, target: Target, known: Known) -> Page:
        home = self.home
        if home and not target.switch and urldefrag(home.url).url == urldefrag(target.url).url:
            return replace(home, url=target.url)
        page = await self.web.fetch(target.url, known.validators)
        if page.status == 304 and identity(page.url) != known.address:
            return await self.web.fetch(page.url)  # the validators were another page's
        return page

    async def _read(self, lead: Lead, page: Page, known: Known) -> Outcome:
        same_bytes = known.bytes_digest and digest_of(page.body) == known.bytes_digest
        if (page.status == 304 and known.validators) or (page.status == 200 and same_bytes):
            return Outcome(lead, known.reading, page, digest=known.digest, unchanged=True)
        refusal = by_status(page)
        if refusal and refusal.reason == "not_found" and not lead.claims_policy:
            return Outcome(lead, refusal, page)
        awaits_browser = lead.target.render and not page.rendered
        digest = "" if refusal or awaits_browser else known.digest
        found = await self.web.compute(tasks.survey, page.as_part(), lead.claims_policy, digest)
        if found.reading is None:
            return Outcome(lead, known.reading, page, digest=digest, unchanged=True)
        if refusal:
            shell = Survey(reading=found.reading, has_scripts=found.has_scripts)
            return Outcome(lead, by_status(page, found.reading) or refusal, page, shell)
        return Outcome(lead, found.reading, page, found, (page.as_part(),), found.digest)

    async def _rendered_if_needed(self, plain: Outcome, known: Known) -> Outcome:
        if not plain.page or plain.unchanged:
            return plain
        needed = _needs_browser(plain)
        if needed and (plain.lead.rank >= Rank.LINKED or plain.target.render):
            return await self._rendered(plain.lead, plain.page, known)
        if not ((needed and self._renders < _RENDERS_FOR_GUESSES) or _may_need_browser(plain)):
            return plain
        try:
            rendered = await self._rendered(plain.lead, plain.page, known)
        except Failure as failure:
            if failure.reason == "needs_browser":
                return plain
            raise
        return rendered if rendered.unchanged or rendered.length > plain.length else plain

    async def _rendered(self, lead: Lead, page: Page, known: Known) -> Outcome:
        if self._renders >= _RENDERS:
            raise Failure("request_budget")
        self._renders += 1
        lead = lead._replace(target=lead.target._replace(render=True))
        page = await self.web.render(replace(page, status=200), lead.target.click, lead.to_policy)
        outcome = await join_pages(self.web, await self._read(lead, page, known), known, self.trail)
        blank = outcome.reading.reason == "script_shell" and not outcome.survey.leads
        if blank or (page.incomplete and outcome.reading.reason in UNFILLED):
            outcome.reading = because("half_rendered")
        return outcome


def _needs_browser(plain: Outcome) -> bool:
    assert plain.page
    if plain.reading.reason == "not_found":  # some hosts serve an application's routes as 404s
        return plain.target.render and _is_shell(plain.survey)
    if by_status(plain.page) or plain.reading.state in (State.BLOCKED, State.UNREACHABLE):
        # A challenge is never run. A sign-in page may have the policy behind a button.
        return plain.reading.reason == "login_wall" and plain.target.render and bool(plain.parts)
    if plain.target.render or is_route(plain.target.url):
        return True
    unfilled = plain.reading.reason in UNFILLED and plain.survey.has_scripts
    return plain.lead.to_policy and unfilled and not plain.survey.offers_file


def _may_need_browser(plain: Outcome) -> bool:
    """Scripts may yet add the policy or its other tabs, perhaps once cookies are accepted."""
    found, reason = plain.survey, plain.reading.reason
    if not plain.lead.claims_policy or found.offers_file:
        return False
    if reason == "not_found":
        return _is_shell(found)
    scripted = found.has_scripts and reason == "not_a_policy"
    return scripted or found.has_unfilled_tabs or reason == "cookie_page"


def _is_shell(found: Survey) -> bool:
    return found.reading is not None and found.reading.reason == "script_shell"


def _step(outcome: Outcome) -> Step:
    reading, lead = outcome.reading, outcome.lead
    if outcome.unchanged:
        return Step(outcome.url, lead.via, "unchanged")
    if not lead.to_policy and outcome.parts and reading.state is State.NO_POLICY:
        return Step(outcome.url, lead.via, "searched")
    return Step(lead.target.url, lead.via, reading.reason, reading.detail)
