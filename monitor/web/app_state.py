"""What a running dashboard holds between requests."""

import gc
import threading
import weakref
from contextlib import ExitStack
from copy import copy
from functools import lru_cache

from documents.messages import Message
from monitor.history.gap_records import load_gaps
from monitor.research.freezes import freeze_folder, open_freeze
from monitor.store import Store
from monitor.web.accounts import Accounts
from monitor.web.attempts import Attempts
from monitor.web.change_log import edition_notes
from monitor.web.per_site import PerSite
from monitor.web.policy_index import PolicyIndex
from monitor.web.requested_checks import RequestedChecks, RequestedInspections
from monitor.web.site_cache import CachedSites, SiteCache
from monitor.web.studies import Studies
from monitor.web.templating import TEMPLATES

_FREEZES_KEPT_OPEN = 3


class AppState:
    def __init__(self, live: Store, frozen: Store | None = None) -> None:
        """`frozen` is a freeze to show in place of the live history."""
        self.options = live.settings.web
        self.accounts = Accounts(live)
        self.attempts = Attempts(live.clock)
        self.checks = RequestedChecks(live)
        self.inspections = RequestedInspections(live)
        self._live = live
        self._opening = threading.Lock()
        self._open_freeze = lru_cache(_FREEZES_KEPT_OPEN)(self._with_freeze)
        self._show(frozen or live)

    def showing(self, freeze: str) -> "AppState":
        """The same dashboard on a freeze, which is checked again whenever its files change."""
        files = sorted(freeze_folder(self._live.settings, freeze).glob("*"))
        with self._opening:
            return self._open_freeze(freeze, tuple(file.stat().st_ctime_ns for file in files))

    def _with_freeze(self, name: str, _changed_at: tuple[int, ...]) -> "AppState":
        other, opened = copy(self), ExitStack()
        other._show(opened.enter_context(open_freeze(self._live.settings, name)))
        weakref.finalize(other, opened.close)  # not before the last request on it has ended
        return other

    def _show(self, store: Store) -> None:
        self.store = store
        self.frozen = store.freeze
        self.site_cache = SiteCache(store)
        self.policy_index = PolicyIndex(store)
        self.gaps = PerSite(load_gaps)
        self.edition_notes = PerSite(edition_notes)
        self.studies = Studies()

    def start_up(self) -> None:
        cached = self.site_cache.now()
        for name in TEMPLATES.list_templates():
            TEMPLATES.get_template(name)
        Message("Overview").say("ar")  # which loads the catalogue
        self.follow(cached)
        gc.freeze()  # or now and then a request waits while all that was loaded is scanned

    def follow(self, cached: CachedSites) -> None:
        """The work here is in proportion to what was written, so it can keep up with a pass."""
        self.edition_notes.now(cached)
        for site in self.gaps.now(cached).values():
            _ = site.owner, site.usual_keys
        self.studies.families(cached)
        self.studies.reading_times.now(cached)

    def prepare(self, cached: CachedSites) -> None:
        cached.seen()
        self.policy_index.groups_of_copies(cached)
        self.policy_index.hashes(cached)
        if not self.frozen:
            self.policy_index.save()
