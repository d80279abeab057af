"""What a search has learnt so far, and so which leads are still worth a request."""

from crawler.discovery.leads import Lead, Rank
from crawler.discovery.outcome import Outcome, is_whole
from crawler.urls import looks_arabic
from documents.arabic import has_arabic
from documents.snapshot import State

_SILENT = ("timeout", "connection_failed", "rate_limited", "bot_challenge")
_SPENT = ("site_deadline", "request_budget", "long_crawl_delay")
_AS_GOOD = 3  # points of rank


class Tally:
    def __init__(self) -> None:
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
            if not self.best or _merit(outcome) > _merit(self.best):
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
        if best and best.reading.state is State.OK:
            if lead.rank >= Rank.LINKED:
                return lead.to_policy and not (best.lead.claims_policy and _is_lesser(lead, best))
            return best.lead.rank < Rank.LINKED and lead.rank >= Rank.SITEMAP
        if lead.via == "scripts" and lead.rank < Rank.LINKED:
            return not (best or self._refused)
        return not best or lead.rank >= Rank.LINKED or _may_be_arabic(lead)

    def verdict(self) -> Outcome | None:
        if self.best and (is_whole(self.best.reading) or not self._obstacle):
            return self.best
        return self._obstacle or self._doubt or self._refused

    def _is_settled(self) -> bool:
        """A home page that holds the policy gives way to a page of its own."""
        return bool(self.best and is_whole(self.best.reading) and self.best.lead.via != "home")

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
        if lead.claims_policy and on_site and lead.via != "button":
            self._obstacle = self._obstacle or outcome
        elif (on_site or lead.claims_policy) and _casts_doubt(lead, reason):
            self._doubt = self._doubt or outcome


def _merit(outcome: Outcome) -> tuple[bool, ...]:
    reading = outcome.reading
    is_arabic = reading.state is State.OK
    misplaced = not is_arabic and looks_arabic(outcome.url)
    has_own_page = outcome.lead.via != "home"
    is_section = reading.reason == "policy_section"
    return is_arabic, has_own_page, is_whole(reading), not is_section, not misplaced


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
