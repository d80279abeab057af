"""What a running dashboard holds between requests."""

import gc
from typing import NamedTuple

from documents.messages import Message
from monitor.store import Store
from monitor.web.accounts import Accounts
from monitor.web.attempts import Attempts
from monitor.web.policy_index import PolicyIndex
from monitor.web.requested_checks import RequestedChecks
from monitor.web.site_cache import CachedSites, SiteCache
from monitor.web.templating import TEMPLATES


class Frozen(NamedTuple):
    """A fixed copy of the history, to show in place of the live one."""

    name: str
    store: Store


class AppState:
    def __init__(self, live: Store, frozen: Frozen | None = None) -> None:
        self.options = live.settings.web
        self.accounts = Accounts(live)
        self.frozen = frozen
        self.store = frozen.store if frozen else live
        self.attempts = Attempts(live.clock)
        self.checks = RequestedChecks(live)
        self.site_cache = SiteCache(self.store)
        self.policy_index = PolicyIndex(self.store)

    def start_up(self) -> None:
        self.site_cache.now()
        for name in TEMPLATES.list_templates():
            TEMPLATES.get_template(name)
        Message("Overview").say("ar")  # which loads the catalogue
        gc.freeze()  # or now and then a request waits while all that was loaded is scanned

    def prepare(self, cached: CachedSites) -> None:
        cached.seen()
        self.policy_index.groups_of_copies(cached)
        self.policy_index.hashes(cached)
        if not self.frozen:
            self.policy_index.save()
