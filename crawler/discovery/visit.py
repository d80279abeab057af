"""One site's check: look where the policy was, and search only when there is cause to.

A different document under a site's name would be a false version, so a known policy is given up
only when the site shows that it has moved.
"""

from dataclasses import replace

from crawler.discovery.family import Family
from crawler.discovery.known_site import KnownSite
from crawler.discovery.leads import Lead, Rank, Target
from crawler.discovery.memory import Memory
from crawler.discovery.opener import Opener
from crawler.discovery.outcome import NOTHING, UNFILLED, Outcome
from crawler.discovery.results import conclude
from crawler.discovery.screening import Screen
from crawler.discovery.search import Search
from crawler.discovery.second_look import CLAUSE, edit_first, look_again, needs_a_look
from crawler.discovery.stand_ins import words_at_home
from crawler.discovery.watching import Watched, have_changed, marks_now
from crawler.jobs import Job, Result
from crawler.reasons import because
from crawler.urls import identity, is_file
from crawler.web import Web
from documents.kinds import Kind
from documents.snapshot import State

_DAY = 24 * 3600
_TRANSLATIONS = ("hreflang", "language_switch", "arabic_twin")


class Visit:
    def __init__(self, job: Job, memory: Memory, web: Web, rediscover_days: float = 30) -> None:
        self._job = job
        self._memory = memory
        self._now = job.now.timestamp()
        memory.forget_the_future(self._now)
        self._site = KnownSite(job, memory)
        self._opener = Opener(web, self._site.owner())
        self._family = Family(job, memory, self._opener.owner)
        self._search_interval = rediscover_days * _DAY
        self._screen = Screen(memory, self._now)
        self._searched: Search | None = None
        self._marks: Watched = {}

    async def run(self) -> Result:
        memory = self._memory
        if self._job.fresh:
            memory.digest, memory.permits = "", []
        outcome, owner = await self._find(), self._opener.owner
        if self._site.has_left(owner, outcome):
            outcome = Outcome(outcome.lead, because("site_left", owner.home_url))
        else:
            homes = self._searched.homes if self._searched else []
            outcome = self._screen.screened(await self._in_full(outcome), homes)
            if not _is_elsewhere(outcome):
                self._site.note(owner)
            self._note_links(outcome)
        return await self._result_of(outcome)

    async def _result_of(self, outcome: Outcome) -> Result:
        job, search, home = self._job, self._searched, self._opener.home
        if search and outcome.is_policy:
            await self._family.explore(search, outcome, self._search_interval)
        result = conclude(job, self._memory, outcome, self._opener.trail)
        result = self._family.described(result, outcome, search)
        self._opener.web.permit([*(job.siblings or ()), *(s.url for s in result.siblings or ())])
        has_none = result.reading.state is State.NO_POLICY
        kept = home.as_part() if home and has_none else None
        return replace(result, home=kept, memory=self._memory.dump())

    async def _find(self) -> Outcome:
        memory = self._memory
        if self._job.pinned_url:
            return await self._check_pinned(self._job.pinned_url)
        if memory.target and not memory.pinned:
            return await self._check_remembered(memory.target)
        return await self._search().run()

    async def _open_pin(self, url: str) -> Outcome:
        memory = self._memory
        self._opener.takes_cookie_notice = memory.kind == Kind.COOKIES
        if memory.target and identity(url) in (identity(memory.target.url), *memory.addresses[:1]):
            outcome = await self._reopen(Lead(Rank.KNOWN, memory.target, "pinned"))
        else:
            outcome = await self._opener.open(Lead(Rank.KNOWN, Target(url), "pinned"), NOTHING)
            memory.language, memory.length = "", 0  # a new pin is a choice, whatever it leads to
        if not (outcome.is_policy or outcome.is_failure):
            for offered in (lead for lead in outcome.survey.leads if lead.via == "download"):
                return await self._opener.open(offered)
        self._opener.takes_cookie_notice &= outcome.is_policy
        return outcome

    async def _check_pinned(self, url: str) -> Outcome:
        outcome = await self._open_pin(url)
        if outcome.is_policy and self._job.siblings and self._is_time_to_search():
            await self._search(outcome).run()  # for the documents beside it
        if outcome.is_policy or outcome.lead.via == "download":
            return outcome
        if outcome.is_failure and not _is_elsewhere(outcome):
            return outcome
        found = await self._search(outcome).run()
        if found.is_policy and not outcome.is_failure:
            return replace(outcome, reading=because("pinned_broken", found.url))
        return found if found.is_failure else outcome

    async def _check_remembered(self, target: Target) -> Outcome:
        memory = self._memory
        # An Arabic policy may appear anywhere, and a new file gets a new name beside the old one.
        is_due = memory.language != "ar" or self._is_time_to_search()
        if not memory.home and not self._opener.owner.holds(target.url):
            return await self._check_ownership(target)
        last = await self._reopen(Lead(Rank.KNOWN, target, "remembered"), shortcuts=not is_due)
        is_due |= is_file(target.url)
        if last.is_failure:
            return await self._after_failure(last)
        if not last.is_policy or self._screen.has_flipped(last):
            return await self._after_loss(last)
        # A policy that has shrunk may be the stub left behind by a move.
        if is_due or self._screen.has_shrunk(last) or await self._links_have_changed():
            return await self._search_again(last)
        return last

    def _is_time_to_search(self) -> bool:
        memory = self._memory
        return not memory.kind or self._now - memory.searched_at >= self._search_interval

    async def _check_ownership(self, target: Target) -> Outcome:
        """A policy on another domain, remembered with no evidence that it is the site's."""
        self._opener.owner.text, search = "", self._search()
        found, doubt = await search.run(), because("owner_unconfirmed", target.url)
        last = Outcome(Lead(Rank.KNOWN, target, "remembered"), doubt)
        if found.is_policy or found.is_failure:
            return self._family.choose(found, last, search) or found
        return replace(found, reading=doubt)

    async def _links_have_changed(self) -> bool:
        if self._job.fresh:  # it confirms what was seen moments ago
            return False
        watched = self._memory.watched
        self._marks = await marks_now(self._opener.web, watched)
        return not watched or have_changed(watched, self._marks)

    async def _reopen(self, lead: Lead, shortcuts: bool = True) -> Outcome:
        """Validators can be stuck, so in time the page is read whatever they say."""
        memory = self._memory
        is_stale = self._now - memory.received_at >= self._search_interval
        is_partial = self._opener.web.has_browser and not memory.read_in_full
        shortcuts = shortcuts and not (is_stale or is_partial)
        known = memory.known(shortcuts, self._screen.patient, self._now)
        outcome = await self._opener.open(lead, known)
        if lead.target.render and 0 < outcome.length < memory.length - CLAUSE:
            again = await self._opener.open(lead, known)  # no two renderings run quite alike
            outcome = again if again.unchanged or again.length > outcome.length else outcome
        if lead.target.render and outcome.reading.reason in UNFILLED:
            outcome.reading = because("half_rendered")
        return await self._in_full(outcome)

    async def _in_full(self, outcome: Outcome) -> Outcome:
        if not needs_a_look(outcome, self._memory, self._job.fresh):
            return outcome
        looked = await look_again(self._opener, outcome)
        return looked if self._job.confirms else edit_first(outcome, looked, self._memory)

    async def _after_failure(self, last: Outcome) -> Outcome:
        """An address can fail for ever, as when its host is retired, while the site links anew."""
        if self._screen.patient and not _is_elsewhere(last):
            return last
        search = self._search(None if _is_elsewhere(last) else last)
        found = await search.run()
        if chosen := self._family.choose(found, last, search):
            return chosen
        if _is_elsewhere(last):
            return found if found.is_policy else last
        moved = found.lead.claims_policy and not search.still_linked and not search.was_hindered
        return found if moved and found.reading.reason == "policy" else last

    async def _after_loss(self, last: Outcome) -> Outcome:
        search = self._search(last)
        found = await search.run()
        if not found.is_policy:
            return found if found.is_failure and not last.is_policy else last
        if chosen := self._family.choose(found, last, search):
            return chosen
        if self._memory.has_text_of(found) or self._screen.has_flipped(found):
            return found
        if found.reading.reason == "policy_section" != self._memory.reason:
            return last if self._screen.patient or search.still_linked else found
        # While the site links to the broken address, what else it has is no successor.
        is_translation = last.is_policy and found.lead.via in _TRANSLATIONS
        return (
            last if search.still_linked and self._screen.patient and not is_translation else found
        )

    async def _search_again(self, last: Outcome) -> Outcome:
        """An old address may stay up, unlinked, long after the policy has moved."""
        search = self._search(last)
        found = await search.run()
        if not found.is_policy or identity(found.url) == identity(last.url):
            return last
        if chosen := self._family.choose(found, last, search):
            return chosen
        if found.reading.state is not last.reading.state:
            return found if found.reading.state is State.OK else last
        if search.was_hindered or found.reading.reason == "policy_section" != last.reading.reason:
            return last
        return found if found.lead.claims_policy else last

    def _search(self, last: Outcome | None = None) -> Search:
        self._memory.searched_at = self._now
        self._searched = Search(self._opener, self._job.url, last, self._site.was_secure)
        return self._searched

    def _note_links(self, outcome: Outcome) -> None:
        """New links are remembered only once they have been followed."""
        memory, search = self._memory, self._searched
        if not search:
            memory.watched = self._marks or memory.watched
        elif outcome.is_policy and search.home_url and not (search.was_hindered and memory.watched):
            memory.home_words = words_at_home(search.homes)
            marks = self._opener.marks | self._marks
            linking = (search.home_url, outcome.lead.found_on or search.linked_from)
            memory.watched = {url: marks[url] for url in linking if url in marks}


def _is_elsewhere(outcome: Outcome) -> bool:
    return outcome.reading.reason == "owner_unconfirmed"
