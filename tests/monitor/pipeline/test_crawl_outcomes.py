"""What the monitor makes of the crawler's second look, its doubts and its traffic."""

import itertools

import pytest
from sqlalchemy import select, update

from crawler.browser import find_browser
from crawler.crawl import kept_warm
from db import tables as t
from monitor.operations.verify import verify
from monitor.pipeline.passes import run_pass
from tests.support.dashboard import Dashboard
from tests.support.outcomes import IMPLIED_CONSENT
from tests.support.policies import SECTIONS, policy_html
from tests.support.watching import WatchedSite
from tests.support.web import Reply, home_page, link, redirect
from tests.support.web_folds import SLOT, START, scripted
from tests.support.web_pages import POLICY, sections, vendor_policy

READ_MORE = scripted(START + SLOT + "<button id=more>اقرأ المزيد</button>", "more.onclick = load")


@pytest.fixture(scope="module", autouse=True)
def _one_crawler_for_all():
    with kept_warm():
        yield


def notices(store):
    with store.reading() as connection:
        events = connection.execute(select(t.events.c.kind, t.events.c.details)).all()
    return [(kind, details.get("reason")) for kind, details in events]


@pytest.mark.skipif(not find_browser(), reason="needs a Chromium")
def test_neither_a_folded_redesign_nor_a_fuller_reading_is_a_version(store, web):
    servers = [web.site({"/": home_page(), **pages}) for pages in ({"/privacy": POLICY}, READ_MORE)]
    sites = [WatchedSite(store, server.url) for server in servers]
    run_pass(store)
    whole, partial = (site.status["score"] for site in sites)
    servers[0].pages |= READ_MORE
    store.settings.crawl.browser = "auto"
    run_pass(store)
    assert partial < whole
    assert [(site.status["score"], len(site.versions)) for site in sites] == [(whole, 1)] * 2
    assert (notices(store), verify(store).damage) == ([], [])
    servers[1].pages["/rest"] = ""
    run_pass(store)
    assert "rights" in sites[1].alerts[0]


@pytest.mark.skipif(not find_browser(), reason="needs a Chromium")
def test_an_edit_that_comes_with_a_fuller_reading_alerts_of_the_edit_alone(store, web):
    def pages(shown, hidden=""):
        rest = f"<p>{IMPLIED_CONSENT}</p>{hidden}{sections('retention', 'breach')}"
        return scripted(shown + SLOT, "load()") | {"/": home_page(), "/rest": rest}

    servers = [web.site(pages(START + sections("rights"))) for _ in range(2)]
    edited, folded = (WatchedSite(store, server.url) for server in servers)
    run_pass(store)
    servers[0].pages |= pages(START)
    servers[1].pages |= pages(START, sections("rights"))
    store.settings.crawl.browser = "auto"
    for _ in range(2):
        run_pass(store)
    assert edited.status["concerns"] == folded.status["concerns"] != []
    assert edited.alerts == [{"rights", "right_access", "right_correct", "right_destroy"}]
    assert (folded.alerts, folded.status["regressions"], verify(store).damage) == ([], [], [])


def test_a_further_page_that_the_first_release_did_not_follow_is_our_gain(store, web):
    servers = [web.site({"/": home_page(), "/privacy": POLICY}) for _ in range(2)]
    upgraded, changed = (WatchedSite(store, server.url) for server in servers)
    run_pass(store)
    with store.writing() as connection:
        memory = connection.scalar(select(t.visits.c.memory).filter_by(site_id=upgraded.id))
        del memory["kind"], memory["read_in_full"]
        connection.execute(update(t.visits).filter_by(site_id=upgraded.id), {"memory": memory})
    for server in servers:
        more = '<a href="/privacy-rest">اقرأ المزيد</a></main>'
        server.pages["/privacy"] = POLICY.replace("</main>", more)
        server.pages["/privacy-rest"] = policy_html(*SECTIONS, extra=IMPLIED_CONSENT)
    run_pass(store)
    assert upgraded.status["concerns"] == changed.status["concerns"] != []
    assert (upgraded.alerts, len(upgraded.versions), len(changed.alerts)) == ([], 1, 1)


def test_a_sold_domain_is_one_notice_and_no_regression(store, web):
    server = web.site({"/": home_page(), "/privacy": POLICY})
    site = WatchedSite(store, server.url)
    run_pass(store)
    buyer = web.site(
        {"/": home_page().replace("الندى", "البحر"), "/privacy": policy_html("rights")}
    )
    server.pages = {"*": lambda request: redirect(buyer.origin + request.path, 301)}
    for _ in range(4):
        run_pass(store)
    assert (notices(store), len(site.versions)) == ([("failing", "site_left")], 1)


def test_another_domains_policy_waits_for_a_person_unless_it_names_the_organisation(store, web):
    other = web.site({"/p": vendor_policy("مجموعة الواحة")})
    unknown, owned = (
        WatchedSite(store, web.site({"/": home_page(link(other.url + "p"))}).url, organisation=name)
        for name in ("شركة السهل", "مجموعة الواحة")
    )
    run_pass(store)
    assert (unknown.status["score"], owned.status["state"]) == (None, "ok")
    assert notices(store) == [("failing", "owner_unconfirmed")]


def test_a_pass_counts_its_requests_retries_and_failures(any_store, web):
    answers = itertools.chain([Reply(status=504)], itertools.repeat(POLICY))
    servers = [
        web.site({"/": home_page(), "/privacy": answer})
        for answer in (lambda _: next(answers), Reply(status=403))
    ]
    for server in servers:
        WatchedSite(any_store, server.url)
    report = run_pass(any_store)
    assert report.requests == sum(len(server.requests) for server in servers)
    assert (report.retries, report.failures) == ({"HTTP 504": 1}, {"forbidden": 1})
    assert "رفض الموقع الزيارة" in Dashboard(any_store).page("/admin/passes?lang=ar").text_content()
