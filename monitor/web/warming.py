"""Keeping the dashboard's caches filled, so that no request waits for them."""

import gc
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module

from monitor.web.app_state import AppState

_LOG = logging.getLogger(__name__)
_LOOK_AGAIN_SECONDS = 3
_SLOW_TO_IMPORT = (
    "monitor.rendering.charts.drawing",
    "scipy.optimize",
    "scipy.sparse.csgraph",
    "statsmodels.regression.linear_model",
    "statsmodels.stats.multitest",
    "statsmodels.stats.proportion",
)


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


@cache
def load_libraries() -> None:
    """The first analysis or chart would otherwise wait a second for them."""
    for name in _SLOW_TO_IMPORT:
        import_module(name)
    gc.freeze()  # statsmodels collects garbage at each of Holm's adjustments


def _keep_ready(app_state: AppState, stop: threading.Event) -> None:
    last = prepared = None
    while not stop.is_set():
        try:
            if last is None:
                app_state.start_up()
            cached = app_state.site_cache.now()
            if last is not None and cached is not last:
                app_state.follow(cached)
            # While a pass is writing, the slower work would be out of date before it was used.
            if cached is not prepared and (last is None or cached is last):
                app_state.prepare(prepared := cached)
            if last is not None:  # not at once, as the first pages need none of them
                load_libraries()
            last = cached
        except Exception as fault:
            _LOG.warning("Could not prepare the dashboard: %s", getattr(fault, "orig", fault))
        stop.wait(_LOOK_AGAIN_SECONDS)
