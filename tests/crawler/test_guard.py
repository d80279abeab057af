import select
import socket
import ssl
from socketserver import StreamRequestHandler

import pytest
import trustme
from pydantic import ValidationError

from crawler.network.guard import Guard
from crawler.options import CrawlOptions
from tests.support.web import home_page, link, redirect
from tests.support.web_pages import POLICY, POLICY_CONTENT, shell, shows

ONLY_FIRST = ["127.0.0.1/32"]


@pytest.mark.parametrize(
    "address",
    [
        *(
            "127.0.0.1",
            "10.1.2.3",
            "192.168.0.1",
            "169.254.1.1",
            "100.64.0.1",
            "0.0.0.0",
            "224.0.0.1",
        ),
        *("::1", "::", "fe80::1", "fd00::1", "ff0e::1", "::ffff:10.0.0.1", "64:ff9b::a00:1"),
        *("2002:a00:1::", "::10.0.0.1"),
    ],
)
def test_public_means_no_private_or_special_address(address):
    assert not Guard(["public"]).allows(address)


def test_a_list_of_networks_allows_those_and_nothing_else():
    public = ["93.184.216.34", "2606:2800:220:1::1", "64:ff9b::5db8:d822"]
    assert all(map(Guard(["public"]).allows, public))
    assert not any(map(Guard(["127.0.0.0/8"]).allows, [*public, "::1", "10.0.0.1"]))
    assert Guard(["public", "10.0.0.0/8"]).allows("::ffff:10.0.0.1")


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "127.1", "2130706433"])
def test_loopback_is_refused_by_default_however_it_is_spelt(crawler, web, host):
    site = web.site({"/": home_page()})
    (result,) = crawler.check_all([site.url.replace("127.0.0.1", host)], allow_networks=["public"])
    assert result.reading.reason in ("address_refused", "bad_address")
    assert site.requests == []


def test_a_name_is_fetched_at_its_allowed_address(crawler, web):
    site = web.site({"/": home_page(), "/privacy": POLICY})
    assert crawler.check_all([site.url.replace("127.0.0.1", "localhost")])[0].reading.state == "ok"


def test_redirects_and_links_are_guarded(crawler, web):
    inside = web.site({"*": POLICY}, address="127.0.0.2")
    sites = [
        web.site({"/": home_page(), "/privacy": redirect(inside.url)}),
        web.site({"/": home_page(link(inside.url))}),
        web.site({"/robots.txt": redirect(inside.url)}),
    ]
    results = crawler.check_all([site.url for site in sites], allow_networks=ONLY_FIRST)
    assert {result.reading.reason for result in results} == {"address_refused"}
    assert inside.requests == []


def test_every_request_of_the_browser_is_guarded(browsing, web):
    inside = web.site({"*": POLICY}, address="127.0.0.2")
    connections = []
    inside.verify_request = lambda *connection: connections.append(connection)
    script = f"""const url = "{inside.url}"; const quietly = () => {{}};
        fetch(url).catch(quietly); fetch("/bounce").catch(quietly); navigator.sendBeacon(url);
        new WebSocket(url.replace("http", "ws")); new Image().src = url; new EventSource(url);
        new Worker(URL.createObjectURL(new Blob([`fetch("${{url}}")`])));
        for (const tag of ["iframe", "script"]) {{
            document.head.append(Object.assign(document.createElement(tag), {{src: url}}));
        }}
        Object.assign(document.createElement("a"), {{href: url, target: "_blank"}}).click();"""
    site = web.site({"/": home_page(), "/privacy": shell(script + shows(POLICY_CONTENT))})
    site.pages["/bounce"] = redirect(inside.url)
    assert browsing.check(site, allow_networks=ONLY_FIRST).reading.state == "ok"
    assert "/bounce" in site.paths
    assert connections == []


@pytest.fixture
def authority(tmp_path):
    root = trustme.CA()
    as_notepad_saves = b"\xef\xbb\xbf" + root.cert_pem.bytes().replace(b"\n", b"\r\n")
    (tmp_path / "root.pem").write_bytes(as_notepad_saves)
    return root


def secure_site(web, certificate, policy=POLICY):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    certificate.configure_cert(context)
    return web.site({"/": home_page(), "/privacy": policy}, tls=context)


def test_certificates_are_verified(crawler, web, authority, tmp_path):
    right, wrong = (
        secure_site(web, authority.issue_cert(name)) for name in ("127.0.0.1", "x.example")
    )
    assert crawler.check(right).reading.reason == "tls_failed"
    assert crawler.check(right, ca_files=[tmp_path / "root.pem"]).reading.state == "ok"
    assert crawler.check(wrong, ca_files=[tmp_path / "root.pem"]).reading.reason == "tls_failed"


def test_an_extra_certificate_completes_a_chain_in_the_browser_too(
    browsing, web, authority, tmp_path
):
    intermediate = authority.create_child_ca()
    (tmp_path / "link.der").write_bytes(
        ssl.PEM_cert_to_DER_cert(intermediate.cert_pem.bytes().decode())
    )
    certificate = intermediate.issue_cert("127.0.0.1")
    leaf = certificate.cert_chain_pems[0].bytes()
    certificate = trustme.LeafCert(certificate.private_key_pem.bytes(), leaf, [])
    site = secure_site(web, certificate, shell("import('/app.js')"))
    site.pages["/app.js"] = shows(POLICY_CONTENT)
    assert browsing.check(site, ca_files=[tmp_path / "root.pem"]).reading.reason == "tls_failed"
    assert browsing.check(site, ca_files=[tmp_path / "link.der"]).reading.state == "ok"


def test_an_outbound_proxy_carries_requests_but_not_past_the_guard(crawler, web):
    site, inside = web.site(), web.site(address="127.0.0.2")
    proxy = web.site({site.url: home_page(), site.url + "privacy": POLICY}, address="127.0.0.3")
    options = {"proxy": proxy.origin.replace("//", "//user:word@"), "allow_networks": ONLY_FIRST}
    assert crawler.check(site, **options).reading.state == "ok"
    assert proxy.requests[0].headers["Proxy-Authorization"]
    proxy.pages[site.url + "privacy"] = redirect(inside.url)
    assert crawler.check(site, **options).reading.reason == "address_refused"
    assert site.requests == inside.requests == []
    assert not any(path.startswith(inside.url) for path in proxy.paths)


class Tunnel(StreamRequestHandler):
    def handle(self):
        target = self.rfile.readline().split()[1].decode()
        self.server.requests.append(target)
        while self.rfile.readline().strip():
            pass
        with socket.create_connection(target.split(":")) as site:
            self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            other = {site: self.connection, self.connection: site}
            while chunk := (ready := select.select(list(other), [], [])[0][0]).recv(65536):
                other[ready].sendall(chunk)


def test_https_is_verified_through_a_proxy(crawler, web, authority, tmp_path):
    site, proxy = secure_site(web, authority.issue_cert("127.0.0.1")), web.site()
    proxy.RequestHandlerClass = Tunnel
    assert crawler.check(site, proxy=proxy.origin).reading.reason == "tls_failed"
    proxy.requests.clear()
    result = crawler.check(site, proxy=proxy.origin, ca_files=[tmp_path / "root.pem"])
    assert result.reading.state == "ok"
    assert proxy.requests == [site.origin.removeprefix("https://")] * 3


@pytest.mark.parametrize(
    "setting",
    [
        {"allow_networks": ["everything"]},
        {"proxy": "socks5://user:secret@127.0.0.1:1"},
        {"ca_files": ["missing.pem"]},
        {"ca_files": [__file__]},
        {"contact": "a\r\nb"},
    ],
)
def test_a_bad_setting_is_refused_before_any_crawl(setting):
    with pytest.raises(ValidationError) as error:
        CrawlOptions(**setting)
    assert "secret" not in str(error.value)
