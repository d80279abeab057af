import threading
from itertools import pairwise

import pytest

from crawler.web import retry_after
from tests.support.web import Reply, home_page, link, redirect
from tests.support.web_pages import POLICY


@pytest.fixture
def site(web):
    return web.site({"/": home_page(), "/privacy": POLICY})


def gaps(*sites):
    times = sorted(request.at for site in sites for request in site.requests)
    return [later - earlier for earlier, later in pairwise(times)]


def test_marsad_names_itself_and_asks_for_arabic(crawler, site):
    crawler.check(site, contact="mailto:ops@example.org")
    assert site.paths == ["/robots.txt", "/", "/privacy"]
    for request in site.requests:
        assert "Marsad/" in request.headers["User-Agent"]
        assert "ops@example.org" in request.headers["User-Agent"]
        assert request.headers["Accept-Language"].startswith("ar")


@pytest.mark.parametrize(
    ("robots", "reason", "asked"),
    [
        ("User-agent: *\nDisallow: /", "robots_disallowed", []),
        ("\ufeffUser-agent: *\nDisallow: /priv", "robots_disallowed", ["/"]),
        ("User-agent: marsad\nDisallow: /\n\nUser-agent: *\nAllow: /", "robots_disallowed", []),
        ("User-agent: Mozilla\nDisallow: /", "policy", ["/", "/privacy"]),
        ("User-agent: *\nDisallow: /\nAllow: /$\nAllow: /privacy", "policy", ["/", "/privacy"]),
        ("User-agent: *\nDisallow: /\n" + "# filler\n" * 100_000, "robots_disallowed", []),
        (Reply(status=403), "policy", ["/", "/privacy"]),
        (Reply(status=500), "robots_unavailable", []),
        (Reply(status=429), "rate_limited", []),
        (redirect("/robots.txt"), "policy", ["/", "/privacy"]),
        ("User-agent: *\nCrawl-delay: 86400", "long_crawl_delay", []),
    ],
    ids=range(11),
)
def test_robots_txt_is_obeyed(crawler, site, robots, reason, asked):
    site.pages["/robots.txt"] = robots
    assert crawler.check(site).reading.reason == reason
    assert [path for path in site.paths if path != "/robots.txt"] == asked


def test_robots_txt_covers_where_a_redirect_leads(crawler, web, site):
    other = web.site({"/robots.txt": "User-agent: *\nDisallow: /", "/p": POLICY})
    site.pages["/privacy"] = redirect(other.url + "p")
    assert crawler.check(site).reading.reason == "robots_disallowed"
    assert other.paths == ["/robots.txt"]


def test_robots_txt_is_remembered_for_a_day_at_most(crawler, site):
    crawler.check(site)
    site.pages["/robots.txt"] = "User-agent: *\nDisallow: /"
    assert crawler.check(site, days_later=0.9).unchanged
    assert crawler.check(site, days_later=0.1).reading.reason == "robots_disallowed"


def test_crawl_delay_is_kept(crawler, site):
    site.pages["/robots.txt"] = "User-agent: *\nCrawl-delay: 0.2"
    crawler.check(site)
    assert min(gaps(site)) >= 0.2


def test_shops_on_one_platform_are_paced_as_one_host(crawler, web):
    mark = '<meta content="cdn.salla.network">'
    shops = [web.site({"/": home_page(head=mark), "/privacy": POLICY}) for _ in range(4)]
    crawler.check_all([shop.url for shop in shops])
    for shop in shops:
        shop.requests.clear()
    crawler.check_all([shop.url for shop in shops], delay_seconds=0.3)
    assert sum(gaps(*shops)) > 0.6


def test_half_of_the_sites_download_at_once_and_a_failure_ends_its_turn(crawler, web):
    two_at_once, under_way, counts = threading.Barrier(2), [], []

    def robots(request):
        under_way.append(request)
        counts.append(len(under_way))
        two_at_once.wait(30)
        under_way.remove(request)
        return ""

    too_large = [web.site({"*": "x" * 200_000}) for _ in range(2)]
    sites = [web.site({"/robots.txt": robots, "/": POLICY}) for _ in range(6)]
    urls = [site.url for site in (*too_large, *sites)]
    results = crawler.check_all(urls, concurrent_sites=4, max_bytes=100_000)
    assert [result.reading.state == "ok" for result in results] == [False] * 2 + [True] * 6
    assert max(counts) == 2


def test_a_short_retry_after_is_waited_out(crawler, site):
    answers = iter([Reply(status=429, headers={"Retry-After": "1"}), POLICY])
    site.pages["/privacy"] = lambda _: next(answers)
    assert crawler.check(site).reading.state == "ok"
    assert gaps(site)[-1] >= 1


@pytest.mark.parametrize(("status", "neighbour"), [(429, "rate_limited"), (503, "policy")])
def test_a_long_retry_after_ends_the_visit(crawler, web, status, neighbour):
    closed = Reply(status=status, headers={"Retry-After": "3600"})
    host = web.site({"/a": closed, "/b": home_page(link("/b/p")), "/b/p": POLICY})
    results = crawler.check_all([host.url + "a", host.url + "b"], concurrent_sites=1)
    assert host.paths.count("/a") == 1
    assert results[1].reading.reason == neighbour


def test_retry_after_is_read_as_seconds_or_a_date():
    assert retry_after(" 120 ") == 120
    assert retry_after("Mon, 01 Jan 2001 00:00:00 GMT") == 0
    assert retry_after("Fri, 01 Jan 2100 00:00:00 GMT") > 3600
    assert retry_after("soon") is None
    assert retry_after("") is None
