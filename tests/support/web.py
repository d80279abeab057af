"""Real HTTP servers on loopback, one for each site, whose pages can be changed as a test goes.

def test_example(web):
    site = web.site({"/": home_page(), "/privacy": policy_html()})
    site.pages["/privacy"] = Reply(status=503)
    assert site.paths == []
"""

import selectors
import threading
import time
import zlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from typing import NamedTuple
from urllib.parse import quote, unquote

import pytest

LOOPBACK = ["127.0.0.0/8"]


@dataclass
class Reply:
    """A body that is an iterable of bytes is streamed, with no length unless `headers` give one."""

    body: str | bytes | Iterable[bytes] = ""
    status: int = 200
    headers: dict = field(default_factory=dict)


class Request(NamedTuple):
    path: str  # with its query, and not percent-encoded
    headers: Message
    at: float
    method: str = "GET"
    body: bytes = b""


def redirect(location, status=302, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return Reply("", status, {"Location": quote(location, safe=":/?&=#%[]@"), **headers})


def link(url="/privacy", label="سياسة الخصوصية"):
    return f'<a href="{url}">{label}</a>'


def home_page(footer=None, head="", language="ar"):
    content = {
        "ar": "<h1>متجر الندى</h1><p>نقدم أجود أنواع التمور والقهوة العربية منذ عشرين عامًا، "
        "ونوصل طلبك إلى جميع مدن المملكة خلال يومين من الشراء.</p>"
        '<nav><a href="/products">منتجاتنا</a> <a href="/branches">فروعنا في المملكة</a></nav>',
        "en": "<h1>Nada Store</h1><p>We have sold the finest dates and Arabic coffee for twenty "
        "years, and deliver to every city in the Kingdom within two days.</p>"
        '<nav><a href="/products">Our products</a> <a href="/branches">Our branches</a></nav>',
    }[language]
    title = "متجر الندى" if language == "ar" else "Nada Store"
    return (
        f'<!doctype html><html lang="{language}"><head><meta charset="utf-8"><title>{title}</title>'
        f"{head}</head><body><main>{content}</main>"
        f"<footer>{link() if footer is None else footer}</footer></body></html>"
    )


class Site(ThreadingHTTPServer):
    """`pages` maps a path, or "*" for all others, to text, bytes, a `Reply`, or a function from
    the `Request` to one of these. Text and bytes get an ETag unless `etags` is false."""

    request_queue_size = 128
    timeout = 0

    def __init__(self, pages, address, tls, etags):
        super().__init__((address, 0), _Handler)
        self.pages, self.etags, self.requests, self._tls = dict(pages), etags, [], tls
        self.origin = f"{'https' if tls else 'http'}://{address}:{self.server_address[1]}"
        self.url = self.origin + "/"

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def server_bind(self):
        TCPServer.server_bind(self)  # without looking up the address's name

    def finish_request(self, request, client_address):
        with suppress(OSError):  # clients hang up on us by design
            if self._tls:
                request = self._tls.wrap_socket(request, server_side=True)
            with request:
                super().finish_request(request, client_address)

    def reply_to(self, request):
        keys = (request.path, request.path.partition("?")[0], "*")
        missing = Reply("<h1>Not found</h1>", 404)
        page = next((self.pages[key] for key in keys if key in self.pages), missing)
        page = page(request) if callable(page) else page
        if isinstance(page, Reply):
            return page
        body = page.encode() if isinstance(page, str) else page
        tag = {"ETag": f'"{zlib.crc32(body):x}"'} if self.etags else {}
        if tag and request.headers["If-None-Match"] == tag["ETag"]:
            return Reply(b"", 304, tag)
        return Reply(body, 200, tag)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        sent = self.rfile.read(int(self.headers["Content-Length"] or 0))
        request = Request(unquote(self.path), self.headers, time.monotonic(), self.command, sent)
        self.server.requests.append(request)
        reply = self.server.reply_to(request)
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        kind = "text/javascript" if request.path.endswith(".js") else "text/html; charset=utf-8"
        length = {"Content-Length": len(body)} if isinstance(body, bytes) else {}
        self.send_response(reply.status)
        for name, value in {"Content-Type": kind, **length, **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        for chunk in [body] if isinstance(body, bytes) else body:
            self.wfile.write(chunk)

    do_POST = do_GET

    def log_message(self, *_):
        pass


class LocalWeb:
    """Sites that one thread accepts connections for. `closed` releases pages that hang on it."""

    def __init__(self):
        self.closed = threading.Event()
        self._sites = []
        self._selector = selectors.DefaultSelector()
        self._thread = threading.Thread(target=self._accept, daemon=True)

    def site(self, pages=(), address="127.0.0.1", tls=None, etags=True):
        site = Site(pages, address, tls, etags)
        self._sites.append(site)
        self._selector.register(site, selectors.EVENT_READ)
        return site

    def hang(self, _request=None):
        """A page that never answers."""
        self.closed.wait()
        return Reply(status=500)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self.closed.set()
        self._thread.join()
        self._selector.close()
        for site in self._sites:
            site.server_close()

    def _accept(self):
        while not self.closed.is_set():
            for key, _ in self._selector.select(0.02):
                key.fileobj.handle_request()


@pytest.fixture
def web():
    with LocalWeb() as local:
        yield local
