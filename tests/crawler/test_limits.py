import gzip
import itertools

from tests.support.web import Reply, home_page, link, redirect
from tests.support.web_pages import POLICY


def test_an_endless_or_hung_site_costs_only_itself(crawler, web):
    def trickle():
        while not web.closed.wait(0.1):
            yield b"<p>x</p>"

    hops = itertools.count()
    answers = {
        "policy": POLICY,
        "timeout": web.hang,
        "timeout ": Reply(trickle()),
        "over_limit": Reply(itertools.repeat(b"x" * 65536, 1000)),
        "over_limit ": Reply(gzip.compress(b"x" * 5_000_000), headers={"Content-Encoding": "gzip"}),
        "over_limit  ": "<html><body>" + "<div>" * 5000 + POLICY,
        "too_many_redirects": lambda _: redirect(f"/privacy?{next(hops)}"),
        "bad_address": redirect("file:///policy.html"),
        "cut_off": Reply(b"not gzip", headers={"Content-Encoding": "gzip"}),
    }
    urls = [web.site({"/": home_page(), "/privacy": answer}).url for answer in answers.values()]
    results = crawler.check_all(urls, page_seconds=3, max_bytes=1_000_000)
    assert [result.reading.reason for result in results] == [reason.strip() for reason in answers]


def test_a_slow_site_meets_its_own_deadline(crawler, web):
    def slowly(_):
        web.closed.wait(0.5)
        return Reply(status=404)

    site = web.site({"/": home_page(""), "*": slowly})
    assert crawler.check(site, site_seconds=2).reading.reason in ("site_deadline", "timeout")
    assert len(site.requests) < 7


def test_addresses_that_are_not_http_get_a_result(crawler):
    results = crawler.check_all(["ftp://127.0.0.1/", "http://[", "", "http://127.0.0.1:99999/"])
    assert {result.reading.reason for result in results} == {"bad_address"}


def test_a_closed_port_is_unreachable(crawler, web):
    site = web.site()
    site.socket.shutdown(0)
    assert crawler.check(site).reading.reason == "connection_failed"


def test_pages_that_repeat_one_thing_are_searched_within_the_deadline(crawler, web):
    """Each of these once took time that grew with the square of its length, or faster."""
    crowds = (
        '<a href="#x">رابط</a><button>زر</button>' * 30_000,
        "<p>" + '<a href="/f.pdf">تحميل</a>' * 20_000 + "</p>",
        link("/x", "1" * 55 + "x"),
    )
    urls = [web.site({"/": home_page(each + link()), "/privacy": POLICY}).url for each in crowds]
    results = crawler.check_all(urls, site_seconds=60)
    assert [result.reading.state for result in results] == ["ok"] * 3
