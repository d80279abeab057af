"""Checks after the first: what is remembered, and what must never pass for a change."""

import itertools

import pytest

from tests.support import web_pages as pages
from tests.support.policies import ENGLISH, policy_html
from tests.support.web import Reply, home_page, link, redirect
from tests.support.web_kinds import cookie_switched
from tests.support.web_pages import OTHER_POLICY, POLICY, policy_with, sections

EDITED = policy_html("breach")
LONG_AGO = "Mon, 01 Jan 2024 00:00:00 GMT"


@pytest.fixture
def site(web, crawler):
    """A site whose policy is known, and which has other documents that could be taken for it."""
    footer = link("/p") + link("/jobs", "إشعار خصوصية المتقدمين") + link("/t", "الشروط والأحكام")
    site = web.site({"/": home_page(footer), "/p": POLICY, "/jobs": OTHER_POLICY})
    site.pages["/t"] = pages.TERMS_WITH_POLICY
    assert crawler.check(site).policy_url == site.url + "p"
    return site


def test_an_unchanged_policy_and_the_link_to_it_cost_a_conditional_request_each(crawler, site):
    result = crawler.check(site)
    assert (result.unchanged, result.parts, result.reading.state) == (True, (), "ok")
    assert site.paths == ["/p", "/"]
    assert all(request.headers["If-None-Match"] for request in site.requests)
    assert [step.via for step in result.trail] == ["home", "link", "remembered"]


def test_an_edit_is_returned_once(crawler, site):
    site.pages["/p"] = EDITED
    assert crawler.check(site).parts[0].body == EDITED.encode()
    assert crawler.check(site).unchanged


def test_a_fresh_job_uses_nothing_remembered_but_the_address(crawler, site):
    result = crawler.check(site, fresh=True)
    assert result.reading.document
    assert site.paths == ["/robots.txt", "/p"]
    assert "If-None-Match" not in site.requests[1].headers


@pytest.mark.parametrize("start", ['<main data-token="{}">', "<!-- {} --><main>"])
def test_new_bytes_with_the_same_text_are_unchanged(crawler, site, start):
    tokens, policy = itertools.count(), POLICY
    site.pages["/p"] = lambda _: policy.replace("<main>", start.format(next(tokens)))
    assert [crawler.check(site).unchanged for _ in range(2)] == [True, True]
    policy = EDITED
    assert crawler.check(site).parts


def test_last_modified_is_used_and_only_for_its_own_page(crawler, site):
    def dated(body):
        return lambda request: (
            Reply(status=304)
            if request.headers["If-Modified-Since"]
            else Reply(body, headers={"Last-Modified": LONG_AGO})
        )

    site.pages["/p"] = dated(POLICY)
    crawler.check(site)
    assert crawler.check(site).unchanged
    assert site.requests[0].headers["If-Modified-Since"] == LONG_AGO
    crawler.check(site)
    site.pages |= {"/p": redirect("/new"), "/new": dated(EDITED)}
    assert crawler.check(site).parts[0].body == EDITED.encode()


def test_stored_parts_hold_no_cookie_or_volatile_header(crawler, site):
    site.pages["/p"] = Reply(EDITED, headers={"Set-Cookie": "secret=1", "X-Request-Id": "7"})
    result = crawler.check(site)
    assert list(result.parts[0].headers) == ["content-type"]
    assert "secret" not in str(result.memory)


@pytest.mark.parametrize(
    ("answer", "state", "reason"),
    [
        (Reply(status=503), "unreachable", "http_error"),
        (Reply(status=403), "blocked", "forbidden"),
        (Reply(status=429), "blocked", "rate_limited"),
        (pages.CHALLENGE, "blocked", "bot_challenge"),
        (pages.FIREWALL, "blocked", "firewall"),
        (pages.LOGIN, "blocked", "login_wall"),
        (pages.MAINTENANCE, "unreachable", "maintenance"),
        (redirect("/error"), "unreachable", "error_page"),
        (redirect("/p"), "unreachable", "too_many_redirects"),
        (Reply([POLICY.encode()[:900]], headers={"Content-Length": 5000}), "unreadable", "cut_off"),
        (pages.shell("start()"), "unreadable", "needs_browser"),
    ],
)
def test_a_failure_never_falls_through_to_another_document(crawler, site, answer, state, reason):
    site.pages |= {
        "/p": answer,
        "/error": pages.page("<p>نعتذر منك، حاول في وقت لاحق من فضلك.</p>"),
    }
    for _ in range(4):
        result = crawler.check(site)
        assert (result.reading.state, result.reading.reason, result.parts) == (state, reason, ())
    site.pages["/p"] = POLICY
    assert crawler.check(site).unchanged


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (Reply(status=404), "not_found"),
        (pages.SOFT_404, "soft_404"),
        (redirect("/"), "redirected_home"),
        (ENGLISH, "language_flip"),
    ],
)
def test_a_link_that_breaks_for_a_while_is_not_replaced(crawler, site, answer, reason):
    site.pages["/p"] = answer
    for _ in range(2):
        result = crawler.check(site)
        assert (result.reading.reason, result.reading.document) == (reason, None)
    site.pages["/p"] = POLICY
    assert crawler.check(site).unchanged


def test_a_lost_policy_is_not_missing_while_the_home_page_is_down(crawler, site):
    site.pages |= {"/p": Reply(status=404), "/": Reply(status=500)}
    assert crawler.check(site).reading.state == "unreachable"


def test_a_moved_policy_is_followed_at_once(crawler, site):
    site.pages = {"/": home_page(link("/new")), "/new": EDITED}
    assert crawler.check(site).policy_url == site.url + "new"
    assert crawler.check(site).unchanged
    assert site.paths == ["/new", "/"]


def test_an_address_that_fails_for_good_is_given_up_for_the_new_link(crawler, site):
    site.pages = {"/": home_page(link("/new")), "/new": EDITED, "/p": Reply(status=403)}
    assert [crawler.check(site).reading.state for _ in range(3)] == ["blocked", "blocked", "ok"]


@pytest.mark.parametrize("old_link", ["", link("/p", "سياسة الخصوصية السابقة")])
def test_a_new_address_is_seen_at_once_while_the_old_page_stays_up(crawler, site, old_link):
    site.pages |= {"/": home_page(old_link + link("/new")), "/new": Reply(status=503)}
    assert crawler.check(site).unchanged
    site.pages["/new"] = EDITED
    assert crawler.check(site).policy_url == site.url + "new"


def test_a_new_link_on_a_legal_hub_is_seen_at_once(crawler, web):
    site = web.site({"/": home_page(link("/h", "السياسات")), "/h": pages.page(link("/1"))})
    site.pages |= {"/1": POLICY, "/2": EDITED}
    crawler.check(site)
    site.pages["/h"] = pages.page(link("/2"))
    assert crawler.check(site).policy_url == site.url + "2"


def test_a_home_page_that_changes_its_news_sets_off_no_search(crawler, site):
    site.pages["/"] = site.pages["/"].replace("عشرين", "ثلاثين")
    assert crawler.check(site).unchanged
    assert site.paths == ["/p", "/"]


@pytest.mark.parametrize(
    ("header", "days"), [("Last-Modified", [7]), ("Last-Modified", [0, 0]), ("ETag", [7, 7, 7, 9])]
)
def test_a_pinned_page_whose_validator_is_stuck_is_read_again(crawler, web, header, days):
    def stuck(body):
        return lambda request: (
            Reply(status=304)
            if request.headers["If-Modified-Since"] or request.headers["If-None-Match"]
            else Reply(body, headers={header: LONG_AGO})
        )

    site = web.site({"/p": stuck(POLICY)})
    crawler.check(site, pinned_url=site.url + "p")
    site.pages["/p"] = stuck(EDITED)
    results = [crawler.check(site, days_later=each, pinned_url=site.url + "p") for each in days]
    assert results[-1].parts[0].body == EDITED.encode()


def test_a_check_with_a_fast_clock_does_not_put_off_the_next_search(crawler, site):
    crawler.check(site, days_later=365)
    assert "home" in [step.via for step in crawler.check(site, days_later=-364).trail[-2:]]


def test_a_new_file_is_seen_while_the_old_one_is_still_served(crawler, web):
    site = web.site({"/": home_page(link("/1.docx")), "*": pages.policy_docx()})
    crawler.check(site)
    site.pages["/"] = home_page(link("/2.docx"))
    assert crawler.check(site).policy_url == site.url + "2.docx"


def test_searching_again_does_not_alternate_between_equals(crawler, site):
    for footer in (link("/privacy") + link("/p"), link("/p") + link("/privacy"), ""):
        site.pages |= {"/": home_page(footer), "/privacy": OTHER_POLICY, "/privacy-policy": EDITED}
        assert crawler.check(site, days_later=31).unchanged
        assert "/" in site.paths


def test_a_redirect_to_the_platforms_policy_is_not_a_new_version(crawler, web, site):
    platform = web.site({"/privacy": pages.vendor_policy("Shopify")})
    site.pages["/p"] = redirect(platform.url + "privacy")
    assert crawler.check(site).reading.reason == "another_company"


def test_a_policy_that_stays_in_english_is_accepted_after_a_month(crawler, web):
    site = web.site({"/": home_page(), "/privacy": POLICY})
    crawler.check(site)
    site.pages["/privacy"] = ENGLISH
    reasons = [crawler.check(site, days_later=14).reading.reason for _ in range(4)]
    assert reasons == ["language_flip"] * 3 + ["not_arabic"]
    assert crawler.check(site, days_later=7).unchanged
    site.pages["/ar/privacy"] = POLICY
    assert crawler.check(site, days_later=7).policy_url == site.url + "ar/privacy"


def test_the_language_cookie_is_fetched_again_rather_than_stored(crawler, web):
    site = cookie_switched(web)
    crawler.check(site)
    result = crawler.check(site, fresh=True)
    assert result.reading.state == "ok"
    assert "l=2" not in str(result.memory)


def test_a_pin_is_honoured_over_links_and_its_breaking_is_named(crawler, site):
    pin = site.url + "jobs"
    assert crawler.check(site, pinned_url=pin).policy_url == pin
    assert crawler.check(site, days_later=90, pinned_url=pin).unchanged
    assert "/" not in site.paths
    del site.pages["/jobs"]
    reading = crawler.check(site, pinned_url=pin).reading
    assert (reading.reason, reading.detail) == ("pinned_broken", site.url + "p")
    assert crawler.check(site).policy_url == site.url + "p"


@pytest.fixture
def tabbed(web, crawler):
    first = policy_with(
        sections("collection", "sharing", "protection") + link("/privacy/2", "حقوقك")
    )
    site = web.site(
        {"/": home_page(), "/privacy": first, "/privacy/2": policy_with(sections("rights"))}
    )
    assert len(crawler.check(site).parts) == 2
    return site


def test_an_edit_to_a_later_page_is_seen(crawler, tabbed):
    assert crawler.check(tabbed).unchanged
    tabbed.pages["/privacy/2"] = policy_with(sections("rights", "breach"))
    assert "تسرب" in crawler.check(tabbed).reading.document.text


@pytest.mark.parametrize(("status", "reason"), [(500, "http_error"), (404, "part_missing")])
def test_a_policy_is_not_read_with_a_page_missing(crawler, tabbed, status, reason):
    tabbed.pages["/privacy/2"] = Reply(status=status)
    assert crawler.check(tabbed).reading.reason == reason


def test_words_on_a_block_are_a_policy_only_where_they_always_were(web, crawler):
    said = "<p>نستخدم جدار حماية لحماية بياناتك من الهجمات {}.</p>"
    long, short = (
        web.site({"/": home_page(), "/privacy": text})
        for text in (POLICY, policy_with(said.format("كلها")))
    )
    for site, reason in ((long, "firewall"), (short, "policy")):
        assert crawler.check(site).reading.reason == "policy"
        site.pages["/privacy"] = policy_with(said.format("المعروفة"))
        assert [crawler.check(site).reading.reason for _ in range(3)] == [reason] * 3


def test_a_few_lines_in_the_policys_place_count_only_if_they_stay(web, crawler):
    site = web.site({"/": home_page(), "/privacy": POLICY})
    crawler.check(site)
    site.pages["/privacy"] = policy_with("<p>نحمي بياناتك الشخصية ولا نشاركها مع أي طرف ثالث.</p>")
    readings = [crawler.check(site).reading for _ in range(3)]
    assert [reading.reason for reading in readings] == ["collapsed", "collapsed", "policy"]
    assert [bool(reading.document) for reading in readings] == [False, False, True]
