"""Part of a policy is never taken for all of it, and our fuller reading is never their change."""

import json

from documents.reading import read_policy
from documents.snapshot import Part
from tests.support import web_folds
from tests.support.web import Reply, home_page
from tests.support.web_folds import SLOT, START, scripted
from tests.support.web_pages import POLICY, policy_docx, policy_with

WHOLE = read_policy([Part("policy.html", POLICY.encode())]).document.text
WITH_A_SCRIPT = POLICY.replace("</main>", "</main><script>fetch('/api/me')</script>")


def site_of(web, pages):
    return web.site({"/": home_page(), **pages})


def text_of(result):
    return result.reading.document.text if result.reading.document else result.reading.reason


def test_each_kind_of_folded_policy_reads_as_the_plain_one_does(browsing, web):
    sites = {name: site_of(web, pages) for name, pages in web_folds.folded()}
    results = browsing.check_all([site.url for site in sites.values()])
    texts = {name: text_of(result) for name, result in zip(sites, results, strict=True)}
    assert {name: text for name, text in texts.items() if text != WHOLE} == {}
    assert {result.policy_url.rpartition("/")[2] for result in results} == {"privacy"}


def test_nothing_is_submitted_and_the_policy_is_not_left(browsing, web):
    site = site_of(web, web_folds.with_traps())
    result = browsing.check(site)
    assert WHOLE in text_of(result)
    assert "الاسم الكامل" in text_of(result)
    assert "عروض" not in text_of(result)
    assert not [path for path in site.paths if path.startswith("/trap")]


def test_a_viewers_file_is_read_wherever_its_address_is_kept(browsing, web):
    built = "<canvas></canvas><script>fetch('/api/' + 'doc/17')</script>"
    options = json.dumps({"pdfUrl": "/api/doc.pdf"}).replace("/", "\\/")
    viewers = (built, f"<div data-options='{options}'></div>", f"<script>book({options})</script>")
    files = dict.fromkeys(("/api/doc/17", "/api/doc.pdf"), policy_docx())
    urls = [site_of(web, {"/privacy": policy_with(each), **files}).url for each in viewers]
    assert [text_of(result) for result in browsing.check_all(urls)] == [WHOLE] * 3
    assert [result.unchanged for result in browsing.check_all(urls)] == [True] * 3


def test_only_a_site_that_needs_the_browser_keeps_it(browsing, web):
    plain = site_of(web, {"/privacy": WITH_A_SCRIPT, "/api/me": "{}"})
    late = site_of(web, scripted(START + SLOT, "load()"))
    first = browsing.check_all([plain.url, late.url])
    assert [result.parts[0].rendered for result in first] == [False, True]
    empty_once = iter([""])
    late.pages["/rest"] = lambda _: next(empty_once, web_folds.REST)
    assert all(result.unchanged for result in browsing.check_all([plain.url, late.url]))
    assert (plain.paths.count("/api/me"), late.paths.count("/rest")) == (1, 3)


def test_a_refused_request_holds_back_a_loss_only_if_it_is_new(browsing, web):
    refused = {"/api/me": Reply(status=403)}
    edited = site_of(web, scripted(START + SLOT, "load(); fetch('/api/me')") | refused)
    redesigned = site_of(web, {"/privacy": POLICY})
    never_whole = site_of(web, scripted(START + SLOT, "load()") | {"/rest": Reply(status=401)})
    urls = [edited.url, redesigned.url, never_whole.url]
    assert [text_of(each) for each in browsing.check_all(urls)] == [WHOLE, WHOLE, "half_rendered"]
    edited.pages["/rest"] = ""
    redesigned.pages |= scripted(START + SLOT, "load()") | {"/rest": Reply(status=403)}
    shorter, held = browsing.check_all(urls[:2])
    assert "حقوقك" not in text_of(shorter)
    assert (shorter.reading.state, text_of(held)) == ("ok", "half_rendered")
    assert [text_of(browsing.check(redesigned)) for _ in range(2)] == ["half_rendered"] * 2
    assert browsing.check(redesigned, days_later=30).reading.state == "ok"


def test_a_longer_text_is_our_gain_only_if_a_failed_request_now_succeeds(browsing, web):
    refused = {"/rest": Reply(status=401)}
    script = "slot.innerHTML = rest; fetch('/rest').then(r => r.text())"
    script += ".then(text => slot.innerHTML += text)"
    edited, mended = (site_of(web, scripted(START + SLOT, script) | refused) for _ in range(2))
    assert [text_of(each) for each in browsing.check_all([edited.url, mended.url])] == [WHOLE] * 2
    added = "<p>يحق لنا بيع بياناتك الشخصية لأي طرف ثالث دون إشعارك.</p>"
    edited.pages["/privacy"] = scripted(START + added + SLOT, script)["/privacy"]
    mended.pages["/rest"] = added
    results = browsing.check_all([edited.url, mended.url])
    assert [("بيع بياناتك الشخصية لأي" in text_of(each), each.fuller) for each in results] == [
        (True, False),
        (True, True),
    ]


def test_without_a_browser_text_that_moves_into_a_script_is_no_loss(crawler, web):
    site = site_of(web, {"/privacy": POLICY})
    crawler.check(site)
    site.pages |= scripted(START + SLOT, "load()")
    assert crawler.check(site).reading.reason == "needs_browser"
