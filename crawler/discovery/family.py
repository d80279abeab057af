"""Keeping a site's privacy documents apart, so that none is taken for a version of another."""

from dataclasses import replace

from crawler.discovery.candidates import siblings_of
from crawler.discovery.kinds import kind_of
from crawler.discovery.memory import Memory
from crawler.discovery.outcome import Outcome
from crawler.discovery.ownership import Owner
from crawler.discovery.search import Search
from crawler.jobs import Job, Result, Sibling
from crawler.urls import identity
from documents.kinds import Kind
from documents.snapshot import State


class Family:
    def __init__(self, job: Job, memory: Memory, owner: Owner) -> None:
        self._job, self._memory, self._owner = job, memory, owner
        self._address = memory.addresses[:1]
        self._displaced: Sibling | None = None

    def choose(self, found: Outcome, last: Outcome, search: Search) -> Outcome | None:
        """The main document, if these are two documents. None if one may succeed the other."""
        if self._is_no_successor(found, last, search):
            return last
        return found if self._displaces(found, last, search) else None

    def _displaces(self, found: Outcome, last: Outcome, search: Search) -> bool:
        """Whether `found` is a broader document than the main one, and so takes its place.

        An app's policy that is no longer linked has only moved, under a plainer title.
        """
        memory, was = self._memory, self._kind_before(last, search)
        if not self._is_new(found) or self._kind(found).breadth <= was.breadth:
            return False
        if was.breadth and not (search.still_linked and last.is_policy):
            return False
        self._displaced = Sibling(last.target.url, was, "", _label_of(last, search))
        memory.language, memory.length = "", 0
        return True

    def _is_no_successor(self, found: Outcome, last: Outcome, search: Search) -> bool:
        """Whether `found` is a narrower document that was published beside the main one."""
        breadth = self._kind(found).breadth
        if not self._is_new(found) or breadth >= self._kind_before(last, search).breadth:
            return False
        known = map(identity, self._job.siblings or ())
        return not breadth or not {identity(found.url), identity(found.target.url)}.isdisjoint(
            known
        )

    async def explore(self, search: Search, main: Outcome, interval: float) -> None:
        """Some sites are searched at every check, and must not pay for this each time."""
        memory, now = self._memory, self._job.now.timestamp()
        if self._job.siblings is not None and now - memory.explored_at >= interval:
            memory.explored_at = now
            has_switch = any(each.is_edition for each in main.survey.mentions)
            await search.explore(main.reading.state is State.OK and not has_switch)

    def described(self, result: Result, outcome: Outcome, search: Search | None) -> Result:
        """With its kind and, after a search, the documents beside it."""
        memory, main = self._memory, outcome if outcome.is_policy else None
        has_moved = self._address != memory.addresses[:1] and not self._job.side
        if main and (has_moved or not memory.kind):
            memory.kind = self._kind(_as_linked(main, search)).value
        siblings, is_in_doubt = None, not main and (outcome.is_failure or bool(memory.text))
        if search and search.home_url and self._job.siblings is not None and not is_in_doubt:
            siblings = siblings_of(main, search.seen, memory, self._owner)
        displaced = self._displaced if main else None
        return replace(result, kind=memory.kind, siblings=siblings, displaced=displaced)

    def _is_new(self, found: Outcome) -> bool:
        is_same = [identity(found.url)] == self._address or self._memory.has_text_of(found)
        return found.is_policy and not is_same

    def _kind(self, outcome: Outcome) -> Kind:
        return kind_of(outcome, self._owner.roots[-1])

    def _kind_before(self, last: Outcome, search: Search) -> Kind:
        return Kind(self._memory.kind or self._kind(_as_linked(last, search)))


def _as_linked(outcome: Outcome, search: Search | None) -> Outcome:
    label = outcome.lead.label or (_label_of(outcome, search) if search else "")
    return replace(outcome, lead=outcome.lead._replace(context=label))


def _label_of(outcome: Outcome, search: Search) -> str:
    own = identity(outcome.url), identity(outcome.target.url)
    mentions = (mention for seen in search.seen for mention in seen.survey.mentions)
    return next((each.label for each in mentions if identity(each.url) in own), "")
