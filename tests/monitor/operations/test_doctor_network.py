import os

import pytest

from crawler.browser import find_browser
from monitor.operations.doctor import examine
from tests.support.watching import WatchedSite


def diagnosis(store, part, **crawl):
    options = store.settings.crawl.model_copy(update=crawl)
    found = examine(store.settings.model_copy(update={"crawl": options}))
    return next(each for each in found if each.part == part)[1:]


def test_the_way_out_is_tried_on_a_listed_site(store, web):
    assert diagnosis(store, "network")[0] == "missing"
    site, dead_proxy = web.site(), web.site()
    dead_proxy.socket.shutdown(0)
    WatchedSite(store, site.url)
    assert diagnosis(store, "network") == ("ok", f"{site.url} was reached directly")
    health, detail = diagnosis(store, "network", proxy=dead_proxy.origin)
    assert (health, "proxy" in detail, site.paths) == ("failed", True, ["/robots.txt"])


@pytest.mark.skipif(not find_browser(), reason="needs a Chromium")
def test_the_browser_is_launched_as_a_crawl_launches_it(store):
    assert diagnosis(store, "browser", browser="auto")[0] == "ok"
    if os.geteuid() == 0:  # Chromium has no sandbox for root
        assert diagnosis(store, "browser", browser="auto", browser_sandbox="always")[0] == "failed"
