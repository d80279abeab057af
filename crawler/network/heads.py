"""The status line and headers of an answer, read as forgivingly as a browser reads them."""

import re
from typing import NamedTuple

from crawler.reasons import Failure

END_OF_HEAD = re.compile(rb"\n\r?\n")
_STATUS_LINE = re.compile(rb".{0,4}?HTTP(?:/(\d\.?\d?))? +([1-9]\d\d)", re.I | re.S)
_TOKEN = re.compile(rb"[\w!#$%&'*+.^`|~-]+")
_LENGTH = re.compile(rb"\d{1,15}")


class Head(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]  # names in lower case
    is_persistent: bool  # HTTP/1.1

    def values(self, name: bytes) -> list[bytes]:
        """Of a header that holds a list, in lower case."""
        lists = (value.lower().split(b",") for key, value in self.headers if key == name)
        return [item.strip() for items in lists for item in items]

    def framing(self) -> bytes:
        """A strictly written head that says where the body ends, and no more."""
        lines = [b"HTTP/1.%d %d" % (self.is_persistent, self.status)]
        lengths = {int(each) for each in self.values(b"content-length") if _LENGTH.fullmatch(each)}
        if b"chunked" in self.values(b"transfer-encoding"):
            lines.append(b"Transfer-Encoding: chunked")
        elif len(lengths) > 1:
            raise Failure("cut_off", "Content-Length: " + ", ".join(map(str, sorted(lengths)[:2])))
        elif lengths:
            lines.append(b"Content-Length: %d" % lengths.pop())
        if b"close" in self.values(b"connection"):
            lines.append(b"Connection: close")
        return b"\r\n".join([*lines, b"", b""])


def parse_head(head: bytes) -> Head:
    """A line that is no header is passed over."""
    if not (start := _STATUS_LINE.match(head)):
        raise Failure("connection_failed", "the answer is not HTTP")
    fields = (line.partition(b":") for line in re.sub(rb"\r?\n[ \t]", b" ", head).split(b"\n")[1:])
    headers = [
        (name.strip().lower(), value.strip())
        for name, colon, value in fields
        if colon and _TOKEN.fullmatch(name.strip())
    ]
    return Head(int(start[2]), headers, start[1] == b"1.1")
