"""A web of any number of sites, each on a loopback address of its own, served by one process.

Site N's policy is a seeded draw of model-written sections, with the site's name in every line, so
no two sites share a line. It sits in a page with menus, styles and a script, as real ones do.
"""

import asyncio
import json
import random
import re
import socket
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from ipaddress import IPv4Address
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

LATENCY_SECONDS = 0.1
_FIRST = IPv4Address("127.1.0.1")
_NAME = "\0"
_OPENING = (
    f"<h1>سياسة الخصوصية</h1><p>توضح هذه السياسة كيف تجمع {_NAME} بياناتك الشخصية وتستخدمها.</p>"
)
_LETTERS = "بجدرزسصطعفقكلم"
_MENU = "الرئيسية منتجاتنا العروض الفروع خدماتنا الأخبار الوظائف الشركاء المدونة الدعم".split()  # noqa: SIM905


class Shape(NamedTuple):
    words: int = 700  # the median policy; lengths are log-normal, with a mean of about 870
    links: int = 120  # in the menus, which also sets the size of the styles and script
    scripted: bool = False  # the policy is put in place by a script


class Web:
    def __init__(self, server: "subprocess.Popen[str]") -> None:
        self._server = server
        self._port = self._ask()

    def url(self, site: int) -> str:
        return f"http://{_FIRST + site}:{self._port}/"

    def change_bytes(self) -> None:
        """Every page gets a new token and ETag. Its text stays the same."""
        self._ask("change")

    def take_counts(self) -> Counter[str]:
        """The answers since this was last called, as "PATH STATUS", and their "bytes"."""
        return Counter(self._ask("count"))

    def _ask(self, order: str = ""):
        if order:
            print(order, file=self._server.stdin, flush=True)
        return json.loads(self._server.stdout.readline())


@contextmanager
def many_sites(shape: Shape) -> Iterator[Web]:
    command = [sys.executable, "-m", "benchmarks.many_sites", json.dumps(shape)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=Path(__file__).parents[1], text=True, **pipes) as server:
        yield Web(server)


class Pages:
    def __init__(self, shape: Shape) -> None:
        self.shape, self.token, self.counts = shape, 0, Counter()
        self._sections = list(_sections())
        self._above, self._below = _furniture(shape.links)

    def policy(self, site: int) -> str:
        chance = random.Random(site)
        words, chosen = self.shape.words * min(chance.lognormvariate(0, 0.6), 4), []
        for size, section in chance.sample(self._sections, 250):
            chosen.append(section)
            if (words := words - size) < 0:
                break
        name = "ال" + "".join(chance.choices(_LETTERS, k=6))
        return (_OPENING + "".join(chosen)).replace(_NAME, name)

    def answer(self, site: int, path: str, request: str) -> bytes:
        etag = f'"{site}-{self.token}"'
        if path == "/robots.txt":
            status, kind, body = 200, "plain", b"User-agent: *\nDisallow: /admin\n"
        elif path not in ("/", "/privacy"):
            status, kind, body = 404, "html", b"<h1>Not found</h1>"
        elif etag in request:
            status, kind, body = 304, "html", b""
        else:
            status, kind, body = 200, "html", self._page(site, path).encode()
        self.counts[f"{path} {status}"] += 1
        self.counts["bytes"] += len(body)
        head = f"HTTP/1.1 {status} -\r\nContent-Type: text/{kind}; charset=utf-8\r\nETag: {etag}"
        return f"{head}\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body

    def _page(self, site: int, path: str) -> str:
        content = self.policy(site) if path == "/privacy" else "<h1>أهلًا بكم في موقعنا</h1>"
        if self.shape.scripted and path == "/privacy":
            content = f"<script>app.innerHTML = {json.dumps(content)}</script>"
        token = f'<meta name="csrf-token" content="{site}-{self.token}">'
        return f"{self._above.replace('<title>', token + '<title>')}{content}{self._below}"


def _sections() -> Iterator[tuple[int, str]]:
    from classifier.training.sources import written_policies

    for policy in (policy for policy in written_policies() if policy.is_whole):
        blocks = policy.document.blocks
        starts = [n for n, block in enumerate(blocks) if n and block.kind == "heading"]
        spans = (slice(*ends) for ends in pairwise(starts))
        for section in (blocks[span] for span in spans if _states_something(policy, span)):
            size = sum(len(block.text.split()) + 1 for block in section)
            yield size, f'<section class="clause">{"".join(map(_tagged, section))}</section>'


def _states_something(policy, span: slice) -> bool:
    return any(labels.present for labels in policy.labels[span])


def _tagged(block) -> str:
    text = re.sub(r"(?=[.:؟]?$)", f" {_NAME}", escape(block.text), count=1)
    forms = {"heading": "<h2>{}</h2>", "item": "<ul><li>{}</li></ul>"}
    return forms.get(block.kind, '<p dir="rtl"><span class="text">{}</span></p>').format(text)


def _furniture(links: int) -> tuple[str, str]:
    items = [
        f'<li class="menu-item item-{n}"><a class="nav-link" href="/page/{n}">'
        f"<span>{_MENU[n % 10]} {_MENU[n // 10 % 10]}</span></a></li>"
        for n in range(links)
    ]
    styles = "".join(
        f".item-{n}>a:hover{{color:#{n:06x};margin:0 {n}px;display:flex;font-weight:700}}"
        for n in range(links)
    )
    script = json.dumps([{"id": n, "path": f"/page/{n}", "track": [n] * 12} for n in range(links)])
    return (
        '<!doctype html><html lang="ar" dir="rtl"><head><meta charset="utf-8">'
        f"<title>موقعنا</title><style>{styles}</style></head><body><header><nav><ul>"
        f'{"".join(items[: links // 2])}</ul></nav></header><main id="app">',
        f"</main><footer><ul>{''.join(items[links // 2 :])}</ul>"
        f'<a href="/privacy">سياسة الخصوصية</a></footer>'
        f"<script>menu={script}</script></body></html>",
    )


class _Connection(asyncio.Protocol):
    def __init__(self, pages: Pages) -> None:
        self._pages, self._received = pages, b""

    def connection_made(self, transport) -> None:
        self._transport = transport
        self._site = int(IPv4Address(transport.get_extra_info("sockname")[0])) - int(_FIRST)

    def data_received(self, data: bytes) -> None:
        self._received += data
        if self._received.endswith(b"\r\n\r\n"):
            request, self._received = self._received.decode("latin-1"), b""
            answer = self._pages.answer(self._site, request.split()[1], request)
            asyncio.get_running_loop().call_later(LATENCY_SECONDS, self._transport.write, answer)


async def _serve(pages: Pages) -> None:
    """Until standard input closes."""
    listener = socket.socket()
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, b"lo")  # all of 127/8, no more
    listener.bind(("", 0))
    loop = asyncio.get_running_loop()
    await loop.create_server(lambda: _Connection(pages), sock=listener, backlog=4096)
    print(listener.getsockname()[1], flush=True)
    while order := await asyncio.to_thread(sys.stdin.readline):
        pages.token += order.strip() == "change"
        print(json.dumps(pages.counts), flush=True)
        pages.counts.clear()


if __name__ == "__main__":
    asyncio.run(_serve(Pages(Shape(*json.loads(sys.argv[1])))))
