import statistics

import pytest

from crawler.discovery.offline import discover
from crawler.reasons import REASONS
from crawler.web import Page
from tests.support import web_kinds
from tests.support.policies import policy_html
from tests.support.web import home_page, link
from tests.support.web_pages import POLICY


def faults(crawler, kinds):
    results = crawler.check_all([kind.site.origin + kind.start for kind in kinds.values()])
    keys = {key for result in results for step in result.trail for key in (step.via, step.outcome)}
    assert keys <= REASONS.keys()
    found = (kind.fault_in(result) for kind, result in zip(kinds.values(), results, strict=True))
    return "\n".join(f"{name}: {fault}" for name, fault in zip(kinds, found, strict=True) if fault)


@pytest.mark.parametrize("family", web_kinds.PLAIN)
def test_each_kind_is_found_and_found_again(crawler, web, family):
    kinds = dict(family(web))
    assert not (wrong := faults(crawler, kinds)), wrong
    assert max(len(kind.site.requests) for kind in kinds.values()) <= 25
    assert not (wrong := faults(crawler, kinds)), wrong


def test_sites_that_need_scripts_are_found_and_found_again(browsing, web):
    kinds = dict(web_kinds.scripted(web))
    assert not (wrong := faults(browsing, kinds)), wrong
    assert not (wrong := faults(browsing, kinds)), wrong


def test_a_linked_policy_takes_few_requests(crawler, web):
    kinds = dict(web_kinds.languages(web)) | dict(web_kinds.links(web))
    faults(crawler, kinds)
    assert statistics.median(len(kind.site.requests) for kind in kinds.values()) == 3


def test_the_budget_holds_however_many_leads_there_are(crawler, web):
    site = web.site({"/": home_page("".join(link(f"/p/{number}") for number in range(300)))})
    result = crawler.check(site, max_requests=9)
    assert len(site.requests) == 9
    assert result.reading.reason == "request_budget"


def test_discovery_runs_on_supplied_pages():
    archive = {"http://old.example/": home_page(link("/x")), "http://old.example/x": POLICY}

    def fetch(url):
        return Page(url, 200, archive[url].encode()) if url in archive else Page(url, 404)

    assert discover("http://old.example/", fetch).policy_url == "http://old.example/x"


@pytest.mark.parametrize(("count", "reason"), [(15, "policy"), (22, "over_limit")])
def test_a_policy_of_many_numbered_pages_is_read_whole_or_not_at_all(crawler, web, count, reason):
    pager = "".join(link(f"?page={number}", number) for number in range(2, count + 1))

    def numbered(request):
        extra = f"نحتفظ ببياناتك الشخصية وفق البند {request.path.partition('=')[2]}."
        return policy_html(extra=extra).replace("</main>", f"<nav>{pager}</nav></main>")

    result = crawler.check(web.site({"/": home_page(), "/privacy": numbered}))
    assert (result.reading.reason, len(result.parts)) == (reason, count * (reason == "policy"))
