"""Compressed bodies outside a crawl. An archive gives back what a site once sent."""

import re
import sys
import zlib
from io import BytesIO

import brotli

from crawler.reasons import Failure

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32
_SIGNATURES = {"gzip": (b"\x1f\x8b", b"x"), "zstd": (b"\x28\xb5\x2f\xfd",)}
_PLAIN = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:<!doctype|<!--|<\?xml|<[a-z][a-z1-6]+[\s>]|%PDF-)", re.I
)
_TAIL_BYTES = 2000


def unpacked(body: bytes, content_encoding: str, limit: int) -> bytes:
    """Raises `Failure` rather than give part of a page, or more than `limit` bytes."""
    for name in reversed(content_encoding.lower().split(",")):
        body = _undone(body, name.strip().removeprefix("x-"), limit)
    if len(body) > limit:
        raise Failure("over_limit", f"more than {limit:,} bytes")
    return body


def _undone(body: bytes, name: str, limit: int) -> bytes:
    """Some archives unpack a body and keep its header, and some sites put a charset there."""
    if not body or len(body) > limit or name not in _UNPACKERS:
        return body
    if not body.startswith(_SIGNATURES.get(name, b"")):
        return body
    try:
        plain, is_whole = _UNPACKERS[name](body, limit + 1)
    except (zlib.error, brotli.error, zstd.ZstdError):
        plain, is_whole = b"", False
    if is_whole or len(plain) > limit or b"</html>" in plain[-_TAIL_BYTES:].lower():
        return plain
    if _PLAIN.match(body):
        return body
    raise Failure("cut_off")


def _gzip(body: bytes, most: int, bits: int = _GZIP_OR_ZLIB) -> tuple[bytes, bool]:
    stream = zlib.decompressobj(bits)
    return stream.decompress(body, most), stream.eof


def _deflate(body: bytes, most: int) -> tuple[bytes, bool]:
    try:
        return _gzip(body, most)
    except zlib.error:  # some servers leave out zlib's header
        return _gzip(body, most, -zlib.MAX_WBITS)


def _brotli(body: bytes, most: int) -> tuple[bytes, bool]:
    stream = brotli.Decompressor()
    return stream.process(body, output_buffer_limit=most), stream.is_finished()


def _zstd(body: bytes, most: int) -> tuple[bytes, bool]:
    try:
        with zstd.open(BytesIO(body)) as frames:
            return frames.read(most), True
    except EOFError:
        return b"", False


_UNPACKERS = {"gzip": _gzip, "deflate": _deflate, "br": _brotli, "zstd": _zstd}
