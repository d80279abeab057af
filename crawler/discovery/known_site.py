"""Who a site was at earlier visits, to tell a move to another domain from a change of hands."""

from crawler.discovery.labels import plain
from crawler.discovery.memory import Memory
from crawler.discovery.names import mentions, names_in
from crawler.discovery.outcome import Outcome
from crawler.discovery.ownership import Owner
from crawler.jobs import Job
from crawler.urls import domain_of, root_of


class KnownSite:
    def __init__(self, job: Job, memory: Memory) -> None:
        self._url = job.url
        self._memory = memory
        self._names = [*memory.names, *names_in(job.names)]
        self._is_relisted = memory.site not in ("", job.url)  # a person has said where it is now
        self.was_secure = memory.home.startswith("https:") and not self._is_relisted
        if self._is_relisted:
            memory.home, memory.searched_at = job.url, 0
        memory.site = job.url

    def owner(self) -> Owner:
        memory = self._memory
        return Owner([root_of(self._url)], self._names, memory.owners, text=memory.text)

    def has_left(self, now: Owner, outcome: Outcome) -> bool:
        """Whether its address leads to another domain, where nothing shows that it is the same."""
        memory = self._memory
        last = memory.home or (memory.target.url if memory.target else "")
        if self._is_relisted or not (last and now.home_url):
            return False
        if domain_of(now.home_url) in (domain_of(self._url), domain_of(last)):
            return False
        is_same_text = outcome.unchanged or memory.has_text_of(outcome)
        if is_same_text and domain_of(outcome.url) != domain_of(self._url):
            return False
        document = outcome.reading.document
        before = Owner([root_of(self._url), root_of(last)], self._names, memory.owners)
        return not (
            mentions(" | ".join([*now.titles, *now.owners]), [*self._names, *memory.owners])
            or before.is_named_by(now.home_url, plain(document.text) if document else "")
        )

    def note(self, now: Owner) -> None:
        if now.home_url:
            memory = self._memory
            memory.home, memory.names, memory.owners = now.home_url, now.titles, now.owners
