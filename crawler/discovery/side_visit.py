"""The check of a document beside a site's main one. It is read where it is, and never sought."""

from crawler.discovery.kinds import kind_of_text
from crawler.discovery.memory import Memory
from crawler.discovery.outcome import Outcome
from crawler.discovery.visit import Visit
from crawler.reasons import because
from crawler.urls import domain_of, identity
from documents.kinds import Kind
from documents.snapshot import State


class SideVisit(Visit):
    async def _find(self) -> Outcome:
        assert self._job.side
        side, memory = self._job.side, self._memory
        main = Memory.load(self._job.main_memory)
        memory.kind, memory.platform = side.kind, main.platform
        memory.permits = [*main.permits, *memory.permits]  # its visit has just read robots.txt
        outcome = await self._open_pin(side.url)
        if not outcome.is_policy:
            return outcome
        if domain_of(outcome.url) not in map(domain_of, (side.url, self._job.url)):
            return Outcome(outcome.lead, because("another_company", outcome.url))
        is_untranslated = side.edition and outcome.reading.state is State.OK
        if is_untranslated or identity(outcome.url) in main.addresses or main.has_text_of(outcome):
            return Outcome(outcome.lead, because("not_separate"))
        if side.kind == Kind.OTHER and (document := outcome.reading.document):
            by_title = kind_of_text(document)
            memory.kind = by_title.value if by_title and by_title is not Kind.GENERAL else side.kind
        return outcome
