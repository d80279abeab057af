"""What a search has learnt so far, and so which leads are still worth a request."""

from crawler.discovery.kinds import kind_in, kind_of, kind_of_link
from crawler.discovery.leads import Lead, Rank
from crawler.discovery.outcome import Outcome, is_whole
from crawler.urls import looks_arabic
from documents.arabic import has_arabic
from documents.kinds import Kind
from documents.snapshot import State

_SILENT = ("timeout", "connection_failed", "rate_limited", "bot_challenge")
_SPENT = ("site_deadline", "request_budget", "long_crawl_delay")
_AS_GOOD = 3  # points of rank


class Tally:
    def __init__(self, home: str) -> None:
        self._home = home
        self.best: Outcome | None = None
        self._obstacle: Outcome | None = None  # the site's own policy link failed
        self._doubt: Outcome | None = None  # something failed that might have led to it
        self._refused: Outcome | None = None  # the site's policy link held no policy
        self._silences = 0

    @property
    def was_hindered(self) -> bool:
        return bool(self._obstacle or self._doubt)

    def add(self, outcome: Outcome, on_site: bool) -> None:
        if outcome.is_policy:
            if not self.best or self._merit(outcome) > self._merit(self.best):
                self.best = outcome
        elif outcome.is_failure:
            self._add_failure(outcome, on_site)
        elif outcome.lead.claims_policy and outcome.lead.via != "button":
            self._refused = self._refused or outcome

    def wants(self, lead: Lead) -> bool:
        best = self.best
        if self._is_settled() or self._silences >= 2:
            return False
        if self._obstacle:  # a lesser document never stands in for one that is down
            return lead.rank >= self._obstacle.lead.rank - _AS_GOOD
        if best and self._breadth(best) and _is_for_others(lead):
            return False
        if best and self._may_be_broader(lead, best):
            return True
        if best and is_whole(best.reading) and best.lead.via != "home":
            return False
        if best and best.reading.state is State.OK:
            if lead.rank >= Rank.LINKED:
                return lead.to_policy and not (best.lead.claims_policy and _is_lesser(lead, best))
            return best.lead.rank < Rank.LINKED and lead.rank >= Rank.SITEMAP
        if lead.via == "scripts" and lead.rank < Rank.LINKED:
            return not (best or self._refused)
        return not best or lead.rank >= Rank.LINKED or _may_be_arabic(lead)

    def verdict(self) -> Outcome | None:
        best, obstacle = self.best, self._obstacle
        if best and obstacle and self.breadth_of(obstacle.lead) > self._breadth(best):
            return obstacle
        if best and (is_whole(best.reading) or not obstacle):
            return best
        return obstacle or self._doubt or self._refused

    def breadth_of(self, lead: Lead) -> int:
        kind = kind_of_link(lead.label, lead.target.url, self._home)
        return (kind or Kind.GENERAL).breadth

    def _breadth(self, outcome: Outcome) -> int:
        return kind_of(outcome, self._home).breadth

    def _may_be_broader(self, lead: Lead, best: Outcome) -> bool:
        """Many small sites have only an app's policy, so no address is guessed for those."""
        breadth = self._breadth(best)
        least = Rank.HUB if breadth else Rank.LIKELY_PATH
        return lead.rank >= least and self.breadth_of(lead) > breadth

    def _merit(self, outcome: Outcome) -> tuple[int, ...]:
        """What is linked as not for customers loses even to their policy in another language."""
        reading, is_for_customers = outcome.reading, not _is_for_others(outcome.lead)
        is_arabic = reading.state is State.OK
        misplaced = not is_arabic and looks_arabic(outcome.url)
        has_own_page, breadth = outcome.lead.via != "home", self._breadth(outcome)
        is_section = reading.reason == "policy_section"
        fitness = is_for_customers, is_arabic, breadth > 0, has_own_page, not is_section, breadth
        return *fitness, is_whole(reading), not misplaced

    def _is_settled(self) -> bool:
        """A home page that holds the policy gives way to a page of its own."""
        best = self.best
        if not best or best.lead.via == "home":
            return False
        return is_whole(best.reading) and kind_of(best, self._home) is Kind.GENERAL

    def _add_failure(self, outcome: Outcome, on_site: bool) -> None:
        lead, reason = outcome.lead, outcome.reading.reason
        self._silences += 2 if reason in _SPENT else on_site and reason in _SILENT
        if reason == "needs_browser" and (lead.via == "button" or lead.rank < Rank.LINKED):
            return  # nothing showed that there is a policy behind it
        if (
            reason in ("half_rendered", "owner_unconfirmed", "picture")
            and not lead.claims_policy
            and not lead.target.render
        ):
            return
        if self.best and self.breadth_of(lead) < self._breadth(self.best):
            return
        if lead.claims_policy and on_site and lead.via != "button":
            self._obstacle = self._obstacle or outcome
        elif (on_site or lead.claims_policy) and _casts_doubt(lead, reason):
            self._doubt = self._doubt or outcome


def _is_for_others(lead: Lead) -> bool:
    as_linked = kind_in(lead.label) if lead.to_policy else None
    return as_linked is not None and not as_linked.breadth


def _is_lesser(lead: Lead, best: Outcome) -> bool:
    """A short policy gives way to the full text that it offers, not to a narrower notice."""
    is_short = best.reading.reason == "policy" and lead.via != "download"
    return is_short and lead.rank < best.lead.rank - _AS_GOOD


def _may_be_arabic(lead: Lead) -> bool:
    by_route = lead.via in ("arabic_twin", "language_switch", "sitemap")
    return by_route or looks_arabic(lead.target.url) or has_arabic(lead.context)


def _casts_doubt(lead: Lead, reason: str) -> bool:
    """Servers refuse made-up addresses in many ways; only silence there says anything."""
    if lead.rank >= Rank.LINKED or reason in (*_SILENT, "site_deadline", "long_crawl_delay"):
        return True
    linked = lead.via in ("hub", "terms", "in_sitemap", "scripts") and lead.rank != Rank.ABOUT
    return linked and reason not in ("robots_disallowed", "login_wall", "request_budget")
