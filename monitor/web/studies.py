"""The analyses' view of the sites, from what the dashboard holds in memory."""

import threading
import weakref
from collections.abc import Mapping
from datetime import datetime
from functools import cached_property

from monitor.history.spans import Lens
from monitor.research.analyses.reading_times import ReadingTimes, load_reading_times
from monitor.research.analyses.study import Study, Ties
from monitor.research.families import Families, FamilyIndex, arabic_versions
from monitor.web.per_site import PerSite
from monitor.web.site_cache import CachedSites


class Studies:
    def __init__(self) -> None:
        self.reading_times = PerSite(load_reading_times)
        self._versions = PerSite(arabic_versions)
        self._families = FamilyIndex()
        self._grouping = threading.Lock()

    def of(self, cached: CachedSites, lens: Lens, ties: Ties) -> Study:
        return cached.once((Study, lens, ties), lambda: _CachedStudy(self, cached, lens, ties))

    def families(self, cached: CachedSites) -> Families:
        with self._grouping:
            versions = self._versions.now(cached)
            with cached.store.reading() as connection:
                return self._families.of(connection, versions)


class _CachedStudy(Study):
    def __init__(self, studies: Studies, cached: CachedSites, lens: Lens, ties: Ties) -> None:
        super().__init__(cached.store, cached.seen(lens), ties)
        self._studies = studies
        self._cached = weakref.proxy(cached)  # which holds this study

    @cached_property
    def families(self) -> Families:
        return self._studies.families(self._cached)

    def _reading_times(self, first: datetime, last: datetime) -> Mapping[int, ReadingTimes]:
        return self._studies.reading_times.now(self._cached)
