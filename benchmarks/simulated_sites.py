"""A made-up list of sites whose true shares are known, with the troubles of a real one.

A site has an item while its luck is under the true share, and its luck lasts two years on
average. Most sites of a template or an organisation share their luck, and so change together.
Half are visited most weeks, the rest a few times a year, and a third join late.
"""

from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple, cast

import numpy as np

from classifier.catalogue import CATEGORIES, ITEMS
from monitor.history.spans import Lens
from monitor.research.analyses.interruption import MONTH
from monitor.research.analyses.study import Study
from monitor.settings import Settings
from monitor.trends.observations import DAY, NEVER, observations_of

DATE = datetime(2024, 9, 14, tzinfo=UTC)
SECTORS = {"government": 0.4, "finance": 0.3, "health": 0.2, "news": 0.1}
_WEEKS = np.arange(-65, 65) + 0.5
_TIMES = (DATE.timestamp() + _WEEKS * 7 * DAY).astype(np.int64)
_MONTHS = _WEEKS * (timedelta(weeks=1) / MONTH)
_FAMILIES = (0.08, 0.05, 0.04, 0.03, 0.02, 0.02, 0.01, 0.01, 0.01, 0.01)  # of the sites
_FOLLOWERS = 0.7
_SETTINGS = Settings.model_construct()


class Truth(NamedTuple):
    """In points, and points a month, about `DATE`."""

    level: float = 40
    trend: float = 0
    jump: float = 0
    bend: float = 0
    finance_jump: float = 0  # beyond `jump`

    def share(self, months: Any, in_finance: Any = False) -> Any:
        after = self.jump + self.bend * months + self.finance_jump * in_finance
        return self.level + self.trend * months + (months >= 0) * after


class Site(NamedTuple):
    id: int
    name: str
    sector: str
    organisation: str
    archived_at: None = None


class SimulatedStudy(Study):
    def __init__(
        self,
        seed: int,
        truth: Truth,
        count: int = 400,
        lasting: bool = False,
        templates: bool = True,
    ) -> None:
        """With `lasting`, no site's luck is drawn again, so none loses what it has adopted."""
        self.chance = chance = np.random.default_rng(seed)
        owner = np.repeat(np.arange(count), chance.geometric(0.7, count))[:count]
        family = (
            chance.choice(len(_FAMILIES) + 1, count, p=[1 - sum(_FAMILIES), *_FAMILIES]) * templates
        )
        family = family[owner]
        sector = chance.choice(list(SECTORS), count, p=list(SECTORS.values()))
        sites = [Site(n, str(n), str(sector[n]), str(owner[n])) for n in range(count)]
        leader = np.where(family > 0, count + family, owner) + count
        source = np.where(chance.random(count) < _FOLLOWERS, leader, np.arange(count))
        share = truth.share(_MONTHS, (sector == "finance")[:, None]) / 100
        states = sum((self._luck(source, lasting) < share) << bit for bit in range(len(CATEGORIES)))
        self._site, week = np.nonzero(self._visits(count))
        self._when = _TIMES[week]
        spans = _spans(self._site, self._when, cast(Any, states)[self._site, week])
        seen = observations_of(cast(Any, sites), spans, frozenset(ITEMS), _SETTINGS, Lens())
        super().__init__(cast(Any, None), seen)
        self.family = family[seen.site]
        self.everyone = np.ones(count, bool)

    def _luck(self, source: Any, lasting: bool) -> Any:
        sources, own = np.unique(source, return_inverse=True)
        redrawn = self.chance.random((len(sources), len(_WEEKS))) < (0 if lasting else 1 / 104)
        redrawn[:, 0] = True
        return self.chance.random(redrawn.sum())[redrawn.cumsum().reshape(redrawn.shape) - 1][own]

    def _visits(self, count: int) -> Any:
        chance = self.chance
        weekly = np.where(chance.random(count) < 0.5, 0.85, chance.uniform(0.03, 0.15, count))
        joins = np.where(chance.random(count) < 1 / 3, chance.uniform(-65, 30, count), -65)
        return (chance.random((count, len(_WEEKS))) < weekly[:, None]) & (joins[:, None] < _WEEKS)

    def _checks(self, first: datetime, last: datetime, origin: str) -> Any:
        month = self._when.astype("datetime64[s]").astype("datetime64[M]").astype(int)
        last_of_month = np.diff(self._site * 10_000 + month, append=-1) != 0
        kept = last_of_month & (first.timestamp() <= self._when) & (self._when <= last.timestamp())
        return self._site[kept], self._when[kept]


def _spans(site: Any, when: Any, present: Any) -> Any:
    """As `load_spans` gives them."""
    new_site, new_text = np.diff(site, prepend=-1) != 0, np.diff(present, prepend=-1) != 0
    silence = np.diff(when, prepend=0) > _SETTINGS.history.unread_after_days * DAY
    first = np.flatnonzero(new_site | new_text | silence)
    ends = np.append(np.where(new_site[first[1:]], NEVER, when[first[1:]]), NEVER)
    spans = np.zeros((len(first), 16))
    spans[:, :9] = np.column_stack(
        [
            *(
                site[first],
                np.full(len(first), Lens().bit),
                when[first],
                ends,
                np.maximum.reduceat(when, first),
            ),
            *(0 * first, new_text.cumsum()[first], present[first], present[first]),
        ]
    )
    return spans
