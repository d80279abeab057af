from datetime import timedelta

import pytest

from tests.support.dashboard import Dashboard
from tests.support.observed import FULL, watch_sites
from tests.support.stores import open_store
from tests.support.watching import WatchedSite


@pytest.fixture(scope="session")
def watched(tmp_path_factory):
    """A dashboard that tests only read. Its `sites` are those of `watch_sites`."""
    with open_store(tmp_path_factory.mktemp("watched")) as store:
        dashboard = Dashboard(store)
        dashboard.store, dashboard.sites = store, watch_sites(store)
        yield dashboard


@pytest.fixture(autouse=True)
def _no_choices_left_over(request):
    if "watched" in request.fixturenames:
        request.getfixturevalue("watched").cookies.clear()


@pytest.fixture
def dashboard(store):
    return Dashboard(store)


@pytest.fixture
def site(store):
    watched = WatchedSite(store, name="متجر الندى", sector="ecommerce").see(FULL)
    store.clock.time += timedelta(hours=1)
    return watched
