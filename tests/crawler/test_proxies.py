"""Offices whose only way out is a proxy. No name is really looked up."""

import socket
import ssl
from contextlib import closing

import httpx
import pytest
import trustme

from classifier.llm import ask
from crawler.download import Downloader, download_chosen
from crawler.network.environment import as_environment
from crawler.options import CrawlOptions
from crawler.reasons import Failure
from monitor.pipeline.language_model import language_model
from monitor.settings import Settings
from tests.support.web import LOOPBACK, redirect


@pytest.fixture
def proxy(web, monkeypatch):
    def look_up(host, port, *_, **__):
        if host == "127.0.0.1":
            return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", (host, port))]
        if host != "wiki.nada.example":
            raise socket.gaierror
        return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", ("127.0.0.2", 0))]

    proxy = web.site({"*": "from the proxy"})
    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setenv("HTTPS_PROXY", proxy.origin.replace("//", "//user:p%40ss@"))
    return proxy


def outcome(url, **options):
    with closing(Downloader(CrawlOptions(**options))) as downloader:
        try:
            return downloader.send(url).body.decode()
        except Failure as failure:
            return failure.reason


def test_a_name_that_only_the_proxy_can_look_up_is_left_to_it(proxy):
    assert outcome("http://nada.example/p") == "from the proxy"
    assert proxy.paths == ["http://nada.example/p"]
    assert proxy.requests[0].headers["Proxy-Authorization"] == "Basic dXNlcjpwQHNz"


@pytest.mark.parametrize(
    "host", ["intranet", "files.corp", "db.internal.", "wiki.nada.example", "127.0.0.2", "0x7f.2"]
)
def test_the_proxy_is_not_asked_for_a_private_name_or_address(proxy, host):
    assert outcome(f"http://{host}/") == "address_refused"
    assert proxy.requests == []


def test_a_list_of_networks_is_not_widened_by_a_proxy_outside_it(proxy):
    assert outcome("http://nada.example/", allow_networks=["127.0.0.2/32"]) == "address_refused"


def test_the_environments_proxy_can_be_passed_by(proxy, web, monkeypatch):
    site = web.site({"/": "direct"})
    assert outcome(site.url, allow_networks=LOOPBACK) == "from the proxy"
    assert outcome(site.url, allow_networks=LOOPBACK, proxy="none") == "direct"
    assert outcome("http://nada.example/", proxy="none") == "dns_failed"
    monkeypatch.setenv("NO_PROXY", "localhost,127.0.0.1")
    assert outcome(site.url, allow_networks=LOOPBACK) == "direct"


def test_a_proxy_that_cannot_be_used_is_named_as_the_fault(proxy, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", "socks5://127.0.0.1:1")
    assert outcome("https://nada.example/") == "proxy_failed"


def test_other_downloads_use_the_proxy_unless_their_address_is_local(proxy, web):
    options, near = CrawlOptions(), web.site({"/": "direct"})
    for url, answer in (("http://files.example/", "from the proxy"), (near.url, "direct")):
        assert download_chosen(options, url, 30).body.decode() == answer


def test_a_chosen_address_may_redirect_but_not_past_the_guard(web):
    other = web.site({"/": "private"}, address="127.0.0.2")
    chosen = web.site({"/a": redirect("/b"), "/b": "mine", "/away": redirect(other.url)})
    assert download_chosen(CrawlOptions(), f"{chosen.origin}/a", 30).body == b"mine"
    with pytest.raises(Failure, match="address_refused"):
        download_chosen(CrawlOptions(), f"{chosen.origin}/away", 30)
    assert other.requests == []


def test_a_remote_language_model_is_asked_through_the_crawls_proxy(proxy, web):
    chosen = web.site({"*": '{"choices": [{"message": {"content": "نعم"}}]}'})
    llm = {"base_url": "http://models.example/v1", "model": "m"}
    assert ask(language_model(Settings(llm=llm, crawl={"proxy": chosen.origin})), "?") == "نعم"


def test_another_librarys_client_is_given_the_proxy_and_certificates(web, tmp_path, monkeypatch):
    root, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    root.issue_cert("127.0.0.1").configure_cert(tls)
    root.cert_pem.write_to_path(ca_file := tmp_path / "office.pem")
    hub, chosen = web.site({"/": "direct"}, tls=tls), web.site({"*": "from the proxy"})
    plain = web.site({"/": "direct"})
    for proxy, site, answer in ((chosen.origin, plain, "from the proxy"), ("none", hub, "direct")):
        for name, value in as_environment(proxy, [ca_file], tmp_path).items():
            monkeypatch.setenv(name, value)
        assert httpx.get(site.url).text == answer
