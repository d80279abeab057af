"""Addresses, labels and sitemaps as values, and pages that no one would write."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawler import urls
from crawler.discovery import labels
from crawler.discovery.guesses import arabic_twins, other_name, sitemap_leads
from crawler.discovery.leads import Lead, Rank, Target
from crawler.discovery.offline import discover
from crawler.discovery.ownership import Owner
from crawler.discovery.survey import survey
from crawler.reasons import REASONS, describe
from crawler.web import Page
from documents.snapshot import Part
from tests.support.web import link
from tests.support.web_pages import POLICY_CONTENT, page

SITE = "https://www.nada.example/"
PIECES = st.sampled_from(
    [
        *"/?#&=:[]%@\\'\" .\0\n℀",
        "http://",
        "//",
        "privacy",
        "ar",
        "page=",
        "خصوصية",
        ".pdf",
        "xn--",
        "99999",
    ]
)
REFERENCES = st.lists(PIECES, max_size=7).map("".join)
MARKUP = [
    '<a href="{}">سياسة الخصوصية</a>',
    '<a href="{}">العربية</a>',
    '<a href="{}">تحميل</a>',
    '<a href="#" data-target="{}">Privacy</a>',
    '<base href="{}">',
    '<iframe src="{}"></iframe>',
    '<link hreflang="ar" href="{}">',
    '<meta http-equiv="refresh" content="0;url={}">',
    "<sitemapindex><loc>{}</loc>",
    POLICY_CONTENT,
]


@given(st.lists(st.builds(str.format, st.sampled_from(MARKUP), REFERENCES), max_size=5))
def test_any_site_ends_in_a_known_reason_within_the_budget(elements):
    asked = []

    def fetch(url):
        asked.append(url)
        return Page(url, 200, ("<html>" + "".join(elements)).encode())

    assert discover(SITE, fetch).reading.reason in REASONS
    assert len(asked) <= 25
    assert all(url.startswith(("http://", "https://")) for url in asked)


@given(st.binary(), st.sampled_from([b"", b"\x1f\x8b\x08", b"<loc>"]))
def test_a_damaged_sitemap_gives_no_leads(body, start):
    assert sitemap_leads(start + body, SITE) == []


@pytest.mark.parametrize(
    ("url", "domain", "root"),
    [
        (
            "https://www.my.moh.gov.sa/ar/Pages/default.aspx",
            "moh.gov.sa",
            "https://www.my.moh.gov.sa/",
        ),
        ("https://nada.zid.store/", "zid.store", "https://nada.zid.store/"),
        ("https://salla.sa/nada/ar", "salla.sa", "https://salla.sa/nada/"),
        ("http://127.0.0.1:8001/index.html", "127.0.0.1:8001", "http://127.0.0.1:8001/"),
    ],
)
def test_a_sites_domain_and_root(url, domain, root):
    assert (urls.domain_of(url), urls.root_of(url)) == (domain, root)


def test_spellings_of_one_address_are_one():
    assert urls.identity(f"{SITE}%d8%b3/index.html?utm_source=x#top") == urls.identity(
        "http://nada.example/س"
    )
    assert urls.absolute("https://user:word@مثال.example/", "p") == "https://xn--mgbh0fb.example/p"
    assert (other_name(SITE), other_name("http://127.0.0.1/")) == ("https://nada.example/", None)


@pytest.mark.parametrize(
    ("english", "arabic"),
    [
        ("en-US/privacy", "ar-SA/privacy"),
        ("privacy_en.pdf", "privacy_ar.pdf"),
        ("p?lang=en", "p?lang=ar"),
    ],
)
def test_the_first_twin_swaps_the_language(english, arabic):
    assert next(arabic_twins(SITE + english, SITE)).target.url == SITE + arabic


@pytest.mark.parametrize(
    "label",
    [
        "إعدادات الخصوصية",
        "نظام حماية البيانات الشخصية",
        "دروس خصوصية",
        "Private banking",
        "الخصومات",
    ],
)
def test_other_uses_of_the_word_do_not_claim_a_policy(label):
    assert labels.label_rank(labels.plain(label)) < Rank.LINKED


@pytest.mark.parametrize(
    ("site", "url", "refused"),
    [
        (SITE, "https://policies.google.com/privacy", True),
        (SITE, "https://docs.google.com/document/d/1", False),
        (SITE, "https://cdn.salla.sa/nada/policy.pdf", False),
        (SITE, "https://holding.example/privacy", False),
        ("https://salla.sa/nada", "https://salla.sa/privacy", True),
        ("https://nada.zid.store/", "https://zid.sa/privacy", True),
        ("https://zid.sa/", "https://legal.zid.sa/privacy", False),
    ],
)
def test_a_vendors_policy_is_refused_unvisited(site, url, refused):
    lead = Lead(Rank.ARABIC_LINK, Target(url), "link")
    assert Owner([urls.root_of(site)]).disowns_link(lead) is refused


@pytest.mark.parametrize(
    ("path", "label"),
    [
        ("/privacy/2021", "النسخة السابقة"),
        ("/privacy/jobs", "إشعار خصوصية المتقدمين"),
        ("/privacy/en", "English"),
        ("/privacy?print=1", "نسخة"),
        ("/privacy#rights", "حقوقك"),
        ("/privacy-tips", "نصائح"),
    ],
)
def test_other_documents_are_not_joined_to_the_policy(path, label):
    markup = page(POLICY_CONTENT + link(path, label) + link("/privacy/rights", "حقوقك"))
    assert survey(Part(SITE + "privacy", markup.encode()), True).further == [
        SITE + "privacy/rights"
    ]


def test_reasons_are_described_in_both_languages():
    assert describe("http_error", "HTTP 503", "en") == "The site answered with an error (HTTP 503)"
    assert describe("soft_404", "", "ar") == REASONS["soft_404"].say("ar")
