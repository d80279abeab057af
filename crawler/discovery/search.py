"""Trying a site's leads, best first, until its Arabic policy is found or they run out."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from crawler.discovery.answers import by_status
from crawler.discovery.frontier import Frontier
from crawler.discovery.guesses import arabic_twins, sitemap_leads, usual_paths
from crawler.discovery.home import open_home
from crawler.discovery.leads import Lead, Rank, Target
from crawler.discovery.opener import Opener
from crawler.discovery.outcome import UNFILLED, Outcome
from crawler.discovery.tally import Tally
from crawler.jobs import Step
from crawler.reasons import Failure, because
from crawler.urls import at_origin_of, host_of, identity, is_file, is_home, origin_of
from crawler.web import Page
from documents.arabic import has_arabic
from documents.kinds import Kind
from documents.snapshot import State

_CLOSED = ("bot_challenge", "firewall", "parked_domain")
_OFF_SITE_DOUBT = 12
_LOYALTY = 4  # so that the known policy wins among near equals, and never alternates with them
_GENERAL = Kind.GENERAL.breadth
_RESERVED_REQUESTS = 4  # guesses leave these for what the browser may find


class Search:
    """`last` is what the remembered address gave just now. It is not asked for again."""

    def __init__(self, opener: Opener, url: str, last: Outcome | None, was_secure: bool) -> None:
        self._opener = opener
        self._owner = opener.owner
        self._url = self._root = url
        self._last = last
        self._was_secure = was_secure
        self._frontier = Frontier()
        self._tally = Tally(url)
        self._guessing = True
        self.seen: list[Outcome] = []
        self.linked_from = ""
        self.home_url = ""  # the spelling of the site's address that answered
        self.still_linked = False  # the site still points at the remembered address

    @property
    def was_hindered(self) -> bool:
        return self._tally.was_hindered

    async def run(self) -> Outcome:
        home = await open_home(self._opener, self._url, self._was_secure)
        if not (home.page and home.parts) or home.reading.reason in _CLOSED:
            return home
        self.home_url = home.target.url
        self._begin(home, home.page)
        while lead := self._frontier.take(self._is_worth_trying):
            if lead.via == "sitemap":
                await self._read_sitemap(lead)
            elif self._last and self._is_last(lead):
                self._weigh(replace(self._last, lead=lead._replace(target=self._last.target)))
            else:
                self._weigh(await self._opener.open(lead))
        return self._tally.verdict() or replace(home, reading=because("none_found"))

    @property
    def homes(self) -> list[Outcome]:
        return [each for each in self.seen if each.lead.via in ("home", "scripts")]

    async def explore(self, wants_english: bool) -> None:
        """Reads the pages that may link to documents which the home page does not."""
        doors = [door for home in self.homes[-1:] for door in home.survey.doors]
        urls = [door.url for door in doors if wants_english or not door.is_edition]
        hub = self._frontier.take(lambda each: each.via == "hub" and each.rank >= Rank.HUB)
        for url in [hub.target.url, *urls] if hub else urls:
            if self._owner.holds(url) and identity(url) not in (identity(s.url) for s in self.seen):
                lead = Lead(Rank.ABOUT, Target(url), "hub", to_policy=False)
                self.seen.append(await self._opener.glance(lead))

    def _begin(self, home: Outcome, page: Page) -> None:
        self._opener.home = page
        self._root = self._owner.settle(page.url, home)
        self._guessing = home.reading.state is not State.UNREACHABLE
        self._frontier.mark_tried(home.target)
        self._weigh(home)
        if self._last and self._last.is_policy:
            self._add(self._leads_from(self._last))
        sitemaps = [*self._opener.web.sitemaps][:2] or [f"{self._root}sitemap.xml"]
        self._add(Lead(Rank.SITEMAP, Target(url), "sitemap", to_policy=False) for url in sitemaps)
        self._add(usual_paths(page, self._root))
        if not any(map(has_arabic, home.survey.names)):
            self._add(
                [Lead(Rank.MENTION, Target(f"{self._root}ar/"), "arabic_home", to_policy=False)]
            )

    def _is_worth_trying(self, lead: Lead) -> bool:
        reserve = 0 if lead.target.render else _RESERVED_REQUESTS
        may_guess = self._guessing and self._opener.web.requests_left > reserve
        return (lead.rank >= Rank.LINKED or may_guess) and self._tally.wants(lead)

    def _weigh(self, outcome: Outcome) -> None:
        self.seen.append(outcome)
        self._tally.add(outcome, self._owner.holds(outcome.target.url))
        if outcome.reading.reason not in _CLOSED:
            self._add(self._leads_from(outcome))

    def _add(self, leads: Iterable[Lead]) -> None:
        for lead in leads:
            if lead.via in ("sitemap", "in_sitemap") and not self._owner.shares_domain(
                lead.target.url
            ):
                # Sitemaps often keep the name of a test server, or of a former domain.
                lead = lead._replace(target=Target(at_origin_of(self._root, lead.target.url)))
            url, rank = lead.target.url, lead.rank
            if self._owner.disowns_link(lead):
                if lead.claims_policy:
                    self._opener.trail.append(Step(url, lead.via, "another_company"))
                continue
            if not (self._owner.holds(url) or lead.via in ("hreflang", "language_switch")):
                if not (lead.claims_policy or lead.via in ("frame", "sitemap")):
                    continue
                rank = max(rank - _OFF_SITE_DOUBT, min(rank, Rank.LINKED))
            if lead.claims_policy and (breadth := self._tally.breadth_of(lead)) < _GENERAL:
                rank = min(rank, Rank.LINKED + breadth)
            if lead.claims_policy and self._is_last(lead):
                self.still_linked, self.linked_from = True, lead.found_on
                rank += _LOYALTY
            self._frontier.add(lead._replace(rank=rank))

    def _is_last(self, lead: Lead) -> bool:
        last, target = self._last, lead.target
        if not last or target.click != last.target.click:
            return False
        if (target.switch and not last.target.switch) or (target.render and not last.target.render):
            return False
        if last.is_failure and origin_of(target.url) != origin_of(last.target.url):
            return False  # it may work with www., or over https
        addresses = (last.target.url, last.url) if last.is_policy else (last.target.url,)
        return identity(target.url) in map(identity, addresses)

    def _leads_from(self, outcome: Outcome) -> Iterator[Lead]:
        page, lead, best = outcome.page, outcome.lead, self._tally.best
        if not page or not outcome.parts:
            return
        if lead.via == "language_switch" and lead.target.click and _offers_arabic(outcome):
            return  # the control did nothing
        leads = [each for each in outcome.survey.leads if _follows(each, outcome)]
        leads += self._with_scripts(outcome, page)
        if outcome.reading.state is State.NOT_ARABIC:
            leads += arabic_twins(outcome.url, self._root)
        switch, click = lead.target.switch, lead.target.switch_click
        if (
            lead.via == "language_switch"
            and not lead.to_policy
            and (page.sets_cookies or lead.target.click)
        ):
            # The same addresses may now answer in Arabic.
            switch, click = self._opener.switched = (lead.target.url, lead.target.click)
            if best and best.reading.state is State.NOT_ARABIC:
                leads.append(Lead(Rank.LINKED, best.target, "language_switch"))
        for each in leads:
            render = each.target.render or bool(click)
            target = each.target._replace(switch=switch, switch_click=click, render=render)
            yield each._replace(target=target, found_on=lead.target.url)

    def _with_scripts(self, outcome: Outcome, page: Page) -> Iterator[Lead]:
        """Rendering a page for its links comes last, unless the page is plainly unfinished."""
        lead, found = outcome.lead, outcome.survey
        if page.rendered or lead.to_policy or not found.has_scripts:
            return
        unfilled = outcome.reading.reason in UNFILLED or found.has_unfilled_footer
        at_home = lead.via == "home" or is_home(page.url, self._root)
        if unfilled or (at_home and not found.looks_finished):
            rank = min(lead.rank, Rank.LINKED + 1) if unfilled else Rank.SCRIPTS
            yield Lead(rank, Target(page.url, render=True), "scripts", to_policy=False)

    async def _read_sitemap(self, lead: Lead) -> None:
        web, url = self._opener.web, lead.target.url
        try:
            page = await web.fetch(url)
            if refusal := by_status(page):
                raise Failure(refusal.reason, refusal.detail)
            self._add(await web.compute(sitemap_leads, page.body, page.url))
            self._opener.trail.append(Step(url, lead.via, "searched"))
        except Failure as failure:
            self._opener.trail.append(Step(url, lead.via, failure.reason, failure.detail))
            self._weigh(Outcome(lead, failure.reading))


def _offers_arabic(outcome: Outcome) -> bool:
    """Only a page in another language is searched for a switch."""
    return any(lead.via == "language_switch" for lead in outcome.survey.leads)


def _follows(lead: Lead, source: Outcome) -> bool:
    if lead.via == "language_switch":
        return not source.target.switch  # one switch never leads to another
    if not (source.is_policy and source.lead.to_policy) or lead.via != "link":
        return True
    # A policy's own links mostly go to other companies' policies.
    return is_file(lead.target.url) or host_of(lead.target.url) == host_of(source.url)
