"""A web of any number of sites, each on a loopback address of its own, served by one process."""

import asyncio
import json
import socket
import ssl
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv4Address
from pathlib import Path

import trustme

from benchmarks.site_pages import Pages, Shape

LATENCY_SECONDS = 0.1
_FIRST = IPv4Address("127.1.0.1")


class Web:
    def __init__(self, server: "subprocess.Popen[str]") -> None:
        self._server = server
        self._scheme, self._port, self.authority = self._ask()

    def url(self, site: int) -> str:
        return f"{self._scheme}://{_FIRST + site}:{self._port}/"

    def pass_a_week(self) -> None:
        """Of each 100 sites, 60 get new tokens and ETags, and one of those a new sentence."""
        self._ask("week")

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


class _Connection(asyncio.Protocol):
    def __init__(self, pages: Pages) -> None:
        self._pages, self._received = pages, b""

    def connection_made(self, transport) -> None:
        self._transport = transport
        self._site = _site_at(transport.get_extra_info("socket"))

    def data_received(self, data: bytes) -> None:
        self._received += data
        if self._received.endswith(b"\r\n\r\n"):
            request, self._received = self._received.decode("latin-1"), b""
            answer = self._pages.answer(self._site, request.split()[1], request)
            asyncio.get_running_loop().call_later(LATENCY_SECONDS, self._transport.write, answer)


def _site_at(connection) -> int:
    return int(IPv4Address(connection.getsockname()[0])) - int(_FIRST)


def _certified(authority: trustme.CA, site: int) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert(str(_FIRST + site)).configure_cert(context)
    return context


async def _accept(listener: socket.socket, pages: Pages, contexts: list[ssl.SSLContext]) -> None:
    loop, greetings = asyncio.get_running_loop(), set()
    while True:
        connection, _ = await loop.sock_accept(listener)
        context = contexts[_site_at(connection)] if contexts else None
        opening = loop.connect_accepted_socket(lambda: _Connection(pages), connection, ssl=context)
        greetings.add(greeting := asyncio.create_task(opening))
        greeting.add_done_callback(greetings.discard)


async def _serve(pages: Pages) -> None:
    """Until standard input closes."""
    listener, authority = socket.socket(), trustme.CA()
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, b"lo")  # all of 127/8, no more
    listener.bind(("", pages.shape.port))
    listener.listen(4096)
    listener.setblocking(False)
    contexts = [_certified(authority, site) for site in range(pages.shape.certified)]
    accepting = asyncio.create_task(_accept(listener, pages, contexts))
    scheme, root = "https" if contexts else "http", authority.cert_pem.bytes().decode()
    print(json.dumps([scheme, listener.getsockname()[1], root]), flush=True)
    while order := await asyncio.to_thread(sys.stdin.readline):
        pages.week += order.strip() == "week"
        print(json.dumps(pages.counts), flush=True)
        pages.counts.clear()
    accepting.cancel()


if __name__ == "__main__":
    asyncio.run(_serve(Pages(Shape(*json.loads(sys.argv[1])))))
