"""Which spelling of a domain answers, and whose it is. The web here is a table, so names work."""

import asyncio
from datetime import UTC, datetime

import pytest

from crawler.discovery.memory import Memory
from crawler.discovery.visit import Visit
from crawler.jobs import Job
from crawler.reasons import Failure
from crawler.web import Page, Web
from tests.support.policies import policy_html
from tests.support.web import home_page, link
from tests.support.web_pages import POLICY, policy_docx, vendor_policy

SITE, BUYER = "https://nada.example/", "https://bahr.example/"
WEAKER = policy_html("rights", "breach")


class Table(Web):
    """An address maps to a page, a `Failure`, or another address to which it redirects."""

    requests_left = 25

    def __init__(self, pages):
        self.pages, self.memory = pages, {}

    async def fetch(self, url, headers=None):
        found = self.pages.get(url) or self.pages.get("/".join(url.split("/")[:3]) + "/*")
        if isinstance(found, Failure):
            raise found
        if isinstance(found, str) and found.startswith("http"):
            return await self.fetch(found)
        body = found.encode() if isinstance(found, str) else found
        return Page(url, 200, body) if body else Page(url, 404)

    def check(self, url=SITE, **job):
        job = Job(1, url, datetime(2025, 3, 1, tzinfo=UTC), memory=self.memory, **job)
        result = asyncio.run(Visit(job, Memory.load(self.memory), self).run())
        self.memory = result.memory
        return result.policy_url or result.reading.reason


def site_at(url, policy=POLICY, name="الندى"):
    return {url: home_page().replace("الندى", name), url + "privacy": policy}


@pytest.mark.parametrize("works", ["https://www.nada.example/", "http://nada.example/"])
@pytest.mark.parametrize("fault", ["connection_failed", "timeout"])
def test_another_spelling_is_tried_when_the_given_one_has_no_server(works, fault):
    assert Table({SITE + "*": Failure(fault), **site_at(works)}).check() == works + "privacy"


def test_www_is_tried_when_the_bare_domain_has_no_home_page():
    www = "https://www.nada.example/"
    assert Table(site_at(www)).check() == www + "privacy"
    assert Table({}).check() == "home_missing"


def test_a_site_that_comes_to_answer_only_with_www_is_found_there():
    web, www = Table(site_at(SITE)), "https://www.nada.example/"
    web.check()
    web.pages = {SITE + "*": Failure("connection_failed"), **site_at(www)}
    assert [web.check() for _ in range(3)][-1] == www + "privacy"


def test_http_stands_in_neither_for_a_bad_certificate_nor_for_https_that_once_worked():
    plain = site_at("http://nada.example/")
    expired = Failure("tls_failed", "certificate: certificate has expired")
    assert Table({SITE + "*": expired, **plain}).check() == "tls_failed"
    web = Table(site_at(SITE))
    web.check()
    web.pages = {SITE + "*": Failure("connection_failed"), **plain}
    assert {web.check() for _ in range(4)} == {"connection_failed"}


@pytest.mark.parametrize("pin", [None, SITE + "privacy"])
@pytest.mark.parametrize("policy_leads_to", [BUYER, BUYER + "privacy"])
@pytest.mark.parametrize("buyers_policy", [WEAKER, None], ids=["policy", "none"])
def test_a_domain_that_changed_hands_has_left(pin, policy_leads_to, buyers_policy):
    web = Table(site_at(SITE))
    web.check(pinned_url=pin)
    web.pages = {SITE + "*": BUYER, SITE + "privacy": policy_leads_to}
    web.pages |= site_at(BUYER, buyers_policy, "البحر")
    assert {web.check(pinned_url=pin) for _ in range(4)} == {"site_left"}
    web.pages = site_at(SITE)
    assert web.check(pinned_url=pin) == SITE + "privacy"


@pytest.mark.parametrize(
    ("new", "name", "policy"),
    [(BUYER, "الندى", WEAKER), (BUYER, "البحر", POLICY), ("https://nada.test/", "البحر", WEAKER)],
    ids=["same name", "same policy", "same label"],
)
def test_a_site_that_moved_to_a_new_domain_is_followed(new, name, policy):
    web = Table(site_at(SITE))
    web.check()
    web.pages = {SITE: new, SITE + "privacy": new + "privacy", **site_at(new, policy, name)}
    assert [web.check(), web.check()] == [new + "privacy"] * 2


def test_a_site_that_has_left_is_followed_once_it_is_listed_anew():
    web = Table(site_at(SITE))
    web.check()
    web.pages = {SITE + "*": BUYER, **site_at(BUYER, WEAKER, "البحر")}
    assert [web.check(), web.check(BUYER)] == ["site_left", BUYER + "privacy"]


@pytest.mark.parametrize(
    ("url", "policy", "counts"),
    [
        (BUYER + "p", vendor_policy("شركة محادثات"), False),
        (BUYER + "p.docx", policy_docx(), False),
        (BUYER + "p", vendor_policy("شركة مزارع القصيم"), True),
        (BUYER + "p", policy_html(extra="تسري على موقع nada.example"), True),
        (BUYER + "nada/p", POLICY, True),
        ("https://d1.cloudfront.net/p.docx", policy_docx(), True),
    ],
    ids=["vendor", "vendor's file", "listed name", "domain", "label", "file store"],
)
def test_a_policy_on_another_domain_needs_evidence_or_a_pin(url, policy, counts):
    web = Table({SITE: home_page(link(url)), url: policy})
    assert web.check(names=("مزارع القصيم",)) == (url if counts else "owner_unconfirmed")
    assert [web.check(pinned_url=url), web.check(pinned_url=url)] == [url] * 2
