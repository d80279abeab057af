"""What a browser opens, Marsad opens."""

import gzip
import itertools
import secrets
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime

import pytest
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import Encoding, pkcs7

from crawler.crawl import crawl_with_lulls
from crawler.download import Downloader
from crawler.jobs import Job, Traffic
from crawler.options import CrawlOptions
from crawler.reasons import Failure
from tests.support.web import Reply, home_page, link, redirect
from tests.support.web_pages import POLICY
from tests.support.web_servers import issue, raw_site, tls_site

BODY = POLICY.encode()
LENGTH = b"Content-Length: %d\r\n" % len(BODY)
OK = b"HTTP/1.1 200 OK\r\n"
GZIP = OK + b"Content-Encoding: gzip\r\n\r\n"
FORGIVEN = {
    "space in a name": OK + b"X Powered By: PHP\r\n" + LENGTH + b"\r\n" + BODY,
    "space after a name": OK + LENGTH.replace(b":", b" :") + b"\r\n" + BODY + b"left over",
    "no colon": OK + b"just words\r\n" + LENGTH + b"\r\n" + BODY,
    "bare line feeds": (OK + LENGTH).replace(b"\r", b"") + b"\n" + BODY,
    "repeated length": OK + LENGTH * 2 + b"\r\n" + BODY,
    "length that is no number": OK + b"Content-Length: many\r\n\r\n" + BODY,
    "300 headers": OK + b"".join(b"Set-Cookie: c%d=1\r\n" % n for n in range(300)) + b"\r\n" + BODY,
    "folded, and not ASCII": OK + b"X-A: 1\r\n 2\r\nX-B: \xe3\x00\r\n\xe3: 1\r\n\r\n" + BODY,
    "no reason, after early hints": b"HTTP/1.1 103\r\n\r\nHTTP/1.0 200\r\n\r\n" + BODY,
    "chunks and a length": OK
    + b"Content-Length: 5\r\nTransfer-Encoding: Chunked\r\n\r\n%x\r\n%b\r\n0\r\n\r\n"
    % (len(BODY), BODY),
    "bytes after gzip": GZIP + gzip.compress(BODY) + b"\n<!-- cached -->",
    "gzip with no checksum": GZIP + gzip.compress(BODY)[:-8],
}
BROKEN = {
    "half a gzip stream": GZIP + gzip.compress(BODY)[:-90],
    "two lengths": OK + LENGTH + b"Content-Length: 900\r\n\r\n" + BODY,
    "no last chunk": OK + b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%b\r\n" % (len(BODY), BODY),
}


def reasons(crawler, sites, **options):
    results = crawler.check_all([site.url for site in sites.values()], **options)
    return {name: result.reading.reason for name, result in zip(sites, results, strict=True)}


def test_sloppy_answers_are_read_and_broken_ones_are_not(crawler, web):
    sites = {name: raw_site(web, answer) for name, answer in (FORGIVEN | BROKEN).items()}
    expected = dict.fromkeys(FORGIVEN, "policy") | dict.fromkeys(BROKEN, "cut_off")
    assert reasons(crawler, sites) == expected


def test_a_refresh_header_is_followed_unless_the_page_is_the_policy(crawler, web):
    site = web.site({"/": Reply(headers={"Refresh": "0; url=/start"}), "/start": home_page()})
    site.pages["/privacy"] = Reply(POLICY, headers={"Refresh": "10;URL='/sign-out'"})
    assert crawler.check(site).policy_url == site.url + "privacy"


def test_a_robots_txt_that_is_sent_on_to_a_dead_host_is_missing(crawler, web):
    dead = web.site()
    dead.socket.shutdown(0)
    site = web.site({"/": home_page(), "/privacy": POLICY, "/robots.txt": redirect(dead.url)})
    assert crawler.check(site).reading.state == "ok"


def test_a_portals_changing_addresses_are_one_address(crawler, web):
    def stateful(path):
        return f"/wps/portal/ar/{path}/!ut/p/z1/{secrets.token_urlsafe(30)}/dz/d5/"

    def answer(request):
        if "/privacy/!ut/" not in request.path:
            return redirect(stateful("privacy")) if "privacy" in request.path else Reply(status=404)
        links = "".join(link(stateful("privacy"), "أعلى الصفحة") for _ in range(3))
        return POLICY.replace("<main>", f"<nav>{links}</nav><main>")

    site = web.site({"/": lambda _: home_page(link(stateful("privacy"))), "*": answer})
    first, second = crawler.check(site), crawler.check(site)
    assert first.policy_url == second.policy_url == site.url + "wps/portal/ar/privacy"
    assert (len(first.parts), second.unchanged, len(site.paths)) == (1, True, 4)


@pytest.fixture
def root(tmp_path, crawler):
    root = issue("Office root")
    (tmp_path / "root.der").write_bytes(root.encoded())
    crawler.options["ca_files"] = [tmp_path / "root.der"]
    return root


def test_the_old_ciphers_that_browsers_accept_are_accepted(crawler, web, root, tmp_path):
    leaf = issue("127.0.0.1", root, key=rsa.generate_private_key(65537, 2048))
    ciphers = ("AES128-GCM-SHA256", "AES256-SHA", "ECDHE-RSA-AES128-SHA")
    sites = {each: tls_site(web, leaf, tmp_path, each) for each in ciphers}
    assert reasons(crawler, sites) == dict.fromkeys(ciphers, "policy")


def test_a_server_without_secure_renegotiation_gets_past_its_hello(crawler, web):
    hello = b"\x03\x03" + bytes(32) + b"\x00\x00\x2f\x00"  # TLS 1.2, with no extension
    alert = b"\x15\x03\x03\x00\x02\x02\x50"
    site = raw_site(web, b"\x16\x03\x03\x00\x2a\x02\x00\x00\x26" + hello + alert)
    with (
        closing(Downloader(CrawlOptions(**crawler.options))) as downloader,
        pytest.raises(Failure) as raised,
    ):
        downloader.send(site.url.replace("http", "https"))
    assert raised.value.detail == "handshake: tlsv1 alert internal error"


def test_a_missing_intermediate_is_fetched_and_vouches_for_nothing_itself(
    crawler, web, root, tmp_path
):
    store, inside = web.site(), web.site(address="127.0.0.2")
    upper = issue("Upper", root)
    lower = issue("Lower", upper, store.url + "upper")
    rogue = issue("Rogue")
    forged = issue("Forged", issue("Office root"))
    store.pages = {
        "/upper": pkcs7.serialize_certificates([upper.certificate], Encoding.DER),
        "/lower": lower.encoded(),
        "/rogue": rogue.encoded(),
        "/forged": forged.encoded(),
    }
    inside.pages = {"/upper": upper.encoded()}
    leaves = {
        "two links": issue("127.0.0.1", lower, store.url + "lower"),
        "self-signed link": issue("127.0.0.1", rogue, store.url + "rogue"),
        "link that only names the root": issue("127.0.0.1", forged, store.url + "forged"),
        "link behind the guard": issue("127.0.0.1", upper, inside.url + "upper"),
    }
    sites = {name: tls_site(web, leaf, tmp_path) for name, leaf in leaves.items()}
    found = reasons(crawler, sites, allow_networks=["127.0.0.1/32"])
    assert found == dict.fromkeys(leaves, "tls_failed") | {"two links": "policy"}
    assert inside.requests == sites["self-signed link"].requests == []


def test_a_site_with_only_http_is_read_there(crawler, web):
    site = web.site({"/": home_page(), "/privacy": POLICY})
    (result,) = crawler.check_all([site.url.replace("http", "https")], page_seconds=2)
    assert result.policy_url == site.url + "privacy"


def test_requests_and_retries_are_counted(crawler, web):
    answers = itertools.chain([Reply(status=502)], itertools.repeat(POLICY))
    site = web.site(
        {"/": redirect("/home"), "/home": home_page(), "/privacy": lambda _: next(answers)}
    )
    traffic, job = Traffic(), Job(1, site.url, datetime.now(UTC))
    list(crawl_with_lulls([job], CrawlOptions(**crawler.options), traffic=traffic))
    assert traffic == Traffic(len(site.requests), Counter({"HTTP 502": 1}))
