"""One HTTP/1.1 connection. h11 writes requests and frames bodies; `heads` reads what it refuses."""

import asyncio
import socket
import ssl
from collections.abc import Sequence
from typing import NamedTuple, Self

import h11
from aiohappyeyeballs import start_connection

from crawler.network.heads import END_OF_HEAD, Head, parse_head
from crawler.reasons import Failure

Headers = Sequence[tuple[bytes, bytes]]

_HEAD_BYTES = 256 * 1024  # Chromium's limit
_READ_BYTES = 256 * 1024
_NEXT_ADDRESS_SECONDS = 0.25  # RFC 8305


class Answer(NamedTuple):
    status: int
    headers: Headers  # names in lower case
    body: bytes


class Unanswered(ConnectionError):
    """The server hung up without a word, as it may on a connection that lay idle."""


class Connection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self.is_reusable = False

    @classmethod
    async def open(cls, addresses: Sequence[str], port: int) -> Self:
        """Takes IP addresses, so that no name is looked up behind the guard's back."""
        kind, protocol = socket.SOCK_STREAM, socket.IPPROTO_TCP
        choices = [
            (socket.AF_INET6 if ":" in each else socket.AF_INET, kind, protocol, "", (each, port))
            for each in addresses
        ]
        connected = await start_connection(choices, happy_eyeballs_delay=_NEXT_ADDRESS_SECONDS)
        return cls(*await asyncio.open_connection(sock=connected, limit=_READ_BYTES))

    async def start_tls(self, context: ssl.SSLContext, host: str) -> None:
        await self._writer.start_tls(context, server_hostname=host.removesuffix("."))

    @property
    def certificate(self) -> bytes:
        return bytes(self._writer.get_extra_info("ssl_object").getpeercert(binary_form=True))

    async def exchange(
        self, method: str, target: str, headers: Headers, body: bytes, max_bytes: int
    ) -> Answer:
        self.is_reusable = False
        http = h11.Connection(h11.CLIENT)
        request = h11.Request(method=method, target=target, headers=list(headers))
        events = (request, h11.Data(body), h11.EndOfMessage())
        self._writer.write(b"".join(http.send(event) or b"" for event in events))
        head, rest = await self._read_head()
        if method == "CONNECT":
            return Answer(head.status, head.headers, b"")
        http.receive_data(head.framing() + rest)
        try:
            content = await self._read_body(http, max_bytes)
        except (h11.RemoteProtocolError, OSError) as error:
            raise Failure("cut_off") from error
        self.is_reusable = http.their_state is h11.DONE and not http.trailing_data[0]
        return Answer(head.status, head.headers, content)

    def close(self) -> None:
        self._writer.transport.abort()

    async def _read_head(self) -> tuple[Head, bytes]:
        received, searched = bytearray(), 0
        while True:
            if end := END_OF_HEAD.search(received, searched):
                head = parse_head(bytes(received[: end.start()]))
                received, searched = received[end.end() :], 0
                if head.status >= 200:
                    return head, bytes(received)
            elif len(received) > _HEAD_BYTES:
                raise Failure("over_limit", f"more than {_HEAD_BYTES:,} bytes of headers")
            elif more := await self._reader.read(_READ_BYTES):
                searched = max(len(received) - 2, 0)
                received += more
            else:
                raise Unanswered

    async def _read_body(self, http: h11.Connection, max_bytes: int) -> bytes:
        body = bytearray()
        while not isinstance(event := http.next_event(), h11.EndOfMessage):
            if event is h11.NEED_DATA:
                http.receive_data(await self._reader.read(_READ_BYTES))
            elif isinstance(event, h11.Data):
                body += event.data
                if len(body) > max_bytes:
                    raise Failure("over_limit", f"more than {max_bytes:,} bytes")
        return bytes(body)
