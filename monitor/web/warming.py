"""Keeping the dashboard's caches filled, so that no request waits for them."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from monitor.web.app_state import AppState

_LOG = logging.getLogger(__name__)
_LOOK_AGAIN_SECONDS = 3


@contextmanager
def kept_ready(app_state: AppState) -> Iterator[None]:
    """Load what requests will need at the start, and again as the store changes."""
    stop = threading.Event()
    thread = threading.Thread(target=_keep_ready, args=(app_state, stop), daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(timeout=2)


def _keep_ready(app_state: AppState, stop: threading.Event) -> None:
    last = prepared = None
    while not stop.is_set():
        try:
            if last is None:
                app_state.start_up()
            cached = app_state.site_cache.now()
            # While a pass is writing, the slower work would be out of date before it was used.
            if cached is not prepared and (last is None or cached is last):
                app_state.prepare(prepared := cached)
            last = cached
        except Exception as fault:
            _LOG.warning("Could not prepare the dashboard: %s", getattr(fault, "orig", fault))
        stop.wait(_LOOK_AGAIN_SECONDS)
