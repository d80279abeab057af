"""One site's check: look where the policy was, and search only when there is cause to.

A different document under a site's name would be a false version, so a known policy is given up
only when the site shows that it has moved.
"""

from dataclasses import replace

from crawler.discovery.leads import Lead, Rank, Target
from crawler.discovery.memory import Memory
from crawler.discovery.opener import Opener
from crawler.discovery.outcome import NOTHING, UNFILLED, Outcome, digest_of
from crawler.discovery.search import Search
from crawler.jobs import Job, Result, Step
from crawler.reasons import because
from crawler.urls import is_file
from crawler.web import Web
from documents.snapshot import State

_DAY = 24 * 3600
_PATIENCE = 2  # failed checks in a row, after which a fault no longer counts as passing
_FLIP_DAYS = 30  # after which a policy is taken to have left Arabic for good
_SHRUNK = 0.7
_COLLAPSED = 0.25
_NOTICE = 400  # characters
_TRANSLATIONS = ("hreflang", "language_switch", "arabic_twin")


class Visit:
    def __init__(self, job: Job, memory: Memory, web: Web, rediscover_days: float = 30) -> None:
        self._job = job
        self._memory = memory
        self._now = job.now.timestamp()
        self._opener = Opener(web, job.url)
        self._search_interval = rediscover_days * _DAY
        self._patient = memory.failures < _PATIENCE

    async def run(self) -> Result:
        memory = self._memory
        if self._job.fresh:
            memory.digest, memory.permits = "", []
        if self._job.pinned_url:
            outcome = await self._check_pinned(self._job.pinned_url)
        elif memory.target and not memory.pinned:
            outcome = await self._check_remembered(memory.target)
        else:
            outcome = await self._search().run()
        return self._conclude(self._screened(outcome))

    async def _check_pinned(self, url: str) -> Outcome:
        memory = self._memory
        if memory.target and memory.target.url == url:
            outcome = await self._reopen(Lead(Rank.KNOWN, memory.target, "pinned"))
        else:
            outcome = await self._opener.open(Lead(Rank.KNOWN, Target(url), "pinned"), NOTHING)
            memory.language, memory.length = "", 0  # a new pin is a choice, whatever it leads to
        if outcome.is_policy or outcome.is_failure:
            return outcome
        if offered := [lead for lead in outcome.survey.leads if lead.via == "download"]:
            return await self._opener.open(offered[0])
        found = await self._search(outcome).run()
        if found.is_policy:
            return replace(outcome, reading=because("pinned_broken", found.url))
        return found if found.is_failure else outcome

    async def _check_remembered(self, target: Target) -> Outcome:
        memory = self._memory
        # An Arabic policy may appear anywhere, and a new file gets a new name beside the old one.
        is_due = memory.language != "ar" or self._now - memory.searched_at >= self._search_interval
        last = await self._reopen(Lead(Rank.KNOWN, target, "remembered"), shortcuts=not is_due)
        is_due |= is_file(target.url)
        if last.is_failure:
            return await self._after_failure(last)
        if not last.is_policy or self._has_flipped(last):
            return await self._after_loss(last)
        # A policy that has shrunk may be the stub left behind by a move.
        return await self._look_again(last) if is_due or self._has_shrunk(last) else last

    async def _reopen(self, lead: Lead, shortcuts: bool = True) -> Outcome:
        known = self._memory.known(shortcuts, require_parts=self._patient)
        outcome = await self._opener.open(lead, known)
        if lead.target.render and outcome.reading.reason in UNFILLED:
            outcome.reading = because("half_rendered")
        if self._has_shrunk(outcome) and outcome.survey.has_scripts and not outcome.target.render:
            rendered = await self._opener.open(
                lead._replace(target=lead.target._replace(render=True))
            )
            if rendered.length > outcome.length:  # the rest has moved into scripts
                return rendered
        return outcome

    async def _after_failure(self, last: Outcome) -> Outcome:
        """An address can fail for ever, as when its host is retired, while the site links anew."""
        if self._patient:
            return last
        search = self._search(last)
        found = await search.run()
        moved = found.lead.claims_policy and not search.still_linked and not search.was_hindered
        return found if moved and found.reading.reason == "policy" else last

    async def _after_loss(self, last: Outcome) -> Outcome:
        search = self._search(last)
        found = await search.run()
        if not found.is_policy:
            return found if found.is_failure and not last.is_policy else last
        if self._memory.has_text_of(found) or self._has_flipped(found):
            return found
        if found.reading.reason == "policy_section" != self._memory.reason:
            return last if self._patient or search.still_linked else found
        # While the site links to the broken address, what else it has is no successor.
        is_translation = last.is_policy and found.lead.via in _TRANSLATIONS
        return last if search.still_linked and self._patient and not is_translation else found

    async def _look_again(self, last: Outcome) -> Outcome:
        """An old address may stay up, unlinked, long after the policy has moved."""
        search = self._search(last)
        found = await search.run()
        if not found.is_policy or found.url == last.url:
            return last
        if found.reading.state is not last.reading.state:
            return found if found.reading.state is State.OK else last
        if search.was_hindered or found.reading.reason == "policy_section" != last.reading.reason:
            return last
        return found if found.lead.claims_policy else last

    def _search(self, last: Outcome | None = None) -> Search:
        self._memory.searched_at = self._now
        return Search(self._opener, self._job.url, last)

    def _has_shrunk(self, outcome: Outcome) -> bool:
        return 0 < outcome.length < self._memory.length * _SHRUNK

    def _has_flipped(self, outcome: Outcome) -> bool:
        memory = self._memory
        lasting = not self._patient and self._now - memory.failing_since >= _FLIP_DAYS * _DAY
        return outcome.reading.state is State.NOT_ARABIC and memory.language == "ar" and not lasting

    def _screened(self, outcome: Outcome) -> Outcome:
        """Withholds a document that would pass for a change and probably is none."""
        if self._has_flipped(outcome):
            return replace(outcome, reading=because("language_flip"))
        incomplete = outcome.page and outcome.page.incomplete
        if incomplete and self._patient and 0 < outcome.length < self._memory.length:
            return replace(outcome, reading=because("half_rendered"))
        # No list of wordings knows every "back soon" notice, and some of them speak of data.
        if self._patient and 0 < outcome.length < min(_NOTICE, self._memory.length * _COLLAPSED):
            return replace(outcome, reading=because("collapsed"))
        return outcome

    def _conclude(self, outcome: Outcome) -> Result:
        memory, steps = self._memory, self._opener.trail
        searched = any(step.via == "home" for step in steps)
        earlier = [] if searched or self._job.pinned_url else memory.route
        result = Result(
            self._job.site_id, outcome.reading, trail=(*(Step(*s) for s in earlier), *steps)
        )
        if not outcome.is_policy:
            memory.note_failure(self._now)
            return replace(result, memory=memory.dump())
        unchanged = outcome.unchanged or (
            outcome.digest == memory.digest and memory.has_text_of(outcome)
        )
        memory.note_policy(outcome, steps)
        memory.pinned = bool(self._job.pinned_url)
        result = replace(result, policy_url=outcome.url, memory=memory.dump())
        if unchanged:
            return replace(result, reading=replace(outcome.reading, document=None), unchanged=True)
        text_digest = digest_of(outcome.digest, *(part.url for part in outcome.parts))
        return replace(result, parts=outcome.parts, text_digest=text_digest)
