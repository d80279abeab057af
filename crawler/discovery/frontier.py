"""The leads not yet tried, best first."""

from collections import Counter
from collections.abc import Callable

from crawler.discovery.leads import Lead, Rank, Target
from crawler.urls import identity, is_route

# So that one kind of weak lead cannot use up the requests.
_MOST = {
    "hub": 3,
    "terms": 2,
    "frame": 3,
    "sitemap": 3,
    "link": 2,
    "arabic_twin": 4,
    "button": 3,
    "language_switch": 2,
}


class Frontier:
    def __init__(self) -> None:
        self._waiting: list[Lead] = []
        self._tried: set[tuple[object, ...]] = set()
        self._weak_tries: Counter[str] = Counter()

    def add(self, lead: Lead) -> None:
        self._waiting.append(lead)

    def mark_tried(self, target: Target) -> None:
        self._tried.add(_key(target))

    def take(self, wanted: Callable[[Lead], bool]) -> Lead | None:
        """Among equals, the lead that was added first."""
        self._waiting = [lead for lead in self._waiting if self._is_open(lead)]
        lead = max(filter(wanted, self._waiting), key=lambda each: each.rank, default=None)
        if lead:
            self.mark_tried(lead.target)
            self._weak_tries[lead.via] += _is_weak(lead)
        return lead

    def _is_open(self, lead: Lead) -> bool:
        spent = lead.via in _MOST and self._weak_tries[lead.via] >= _MOST[lead.via]
        return _key(lead.target) not in self._tried and not (spent and _is_weak(lead))


def _is_weak(lead: Lead) -> bool:
    return lead.rank < Rank.LINKED or lead.via == "button"


def _key(target: Target) -> tuple[object, ...]:
    panel = "" if is_route(target.url) else target.url.partition("#")[2]
    return identity(target.url), panel, *target[1:]
