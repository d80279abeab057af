"""The pages in a WARC file, compressed or not. Damage is an error, never a shorter page."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import IO, Any, NamedTuple

from warcio.archiveiterator import WARCIterator
from warcio.bufferedreaders import ChunkedDataReader
from warcio.exceptions import ArchiveLoadFailed
from warcio.statusandheaders import StatusAndHeadersParserException

from crawler.urls import absolute
from crawler.web import Page
from documents.messages import Message

TRUNCATED = 206  # the status given to a page that the archive's crawler cut short
_HEADER_BYTES = 1_000_000
_CHUNK = 1 << 16
_NEVER_A_POLICY = re.compile(r"\s*(?:image|video|audio|font)/|.*(?:css|javascript|json)", re.I)
_HEADERS = ("content-type", "content-language", "last-modified", "location", "content-encoding")
_DAMAGE = (ArchiveLoadFailed, StatusAndHeadersParserException, AttributeError, ValueError)


class WarcError(Exception):
    """Its message follows the file's name."""


class Record(NamedTuple):
    at: datetime
    page: Page  # its body is still compressed, and runs one byte past the limit if it is too large
    digest: str
    is_revisit: bool  # its body is that of another record with this digest


def read_records(file: IO[bytes], most_bytes: int, most_a_page: int) -> Iterator[Record]:
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    compressed = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    if size > most_bytes:
        raise WarcError(
            Message("is larger than backfill.max_warc_bytes ({most})", most=f"{most_bytes:,}")
        )
    stream = _Metered(gzip.GzipFile(fileobj=file, mode="rb") if compressed else file, most_bytes)
    records, count = WARCIterator(stream, check_digests=True), 0
    try:
        for count, record in enumerate(records, 1):
            stream.allow(most_bytes)
            found = _record(record, most_a_page)
            _finish(record, count)
            stream.allow(_HEADER_BYTES)
            records.read_to_end()  # reads on past the record, so gzip checks its sum
            yield from [found] if found else []
        if records.offset < stream.given:
            raise WarcError(Message("is cut off after record {number}", number=count))
    except _DAMAGE:
        if count:
            raise WarcError(
                Message("is damaged at or after record {number}", number=count)
            ) from None
    if not count:
        raise WarcError(Message("is not a WARC file"))


class _Metered:
    """Bounds what is unpacked, and names the faults that warcio would take for the file's end."""

    def __init__(self, stream: IO[bytes] | gzip.GzipFile, most_bytes: int) -> None:
        self._read = getattr(stream, "read1", stream.read)
        self._most = most_bytes
        self.given = 0
        self._allowed = _HEADER_BYTES

    def allow(self, further: int) -> None:
        self._allowed = self.given + further

    def read(self, size: int) -> bytes:
        try:
            data: bytes = self._read(size)
        except EOFError:
            raise WarcError(Message("is cut off")) from None
        except (OSError, zlib.error) as error:
            raise WarcError(Message("is damaged ({cause})", cause=str(error))) from None
        self.given += len(data)
        if self.given > self._most:
            raise WarcError(
                Message(
                    "unpacks to more than backfill.max_warc_bytes ({most})", most=f"{self._most:,}"
                )
            )
        if self.given > self._allowed:
            raise ValueError("a header that never ends")
        return data


def _record(record: Any, most_bytes: int) -> Record | None:
    field = record.rec_headers.get_header
    url = absolute("", field("WARC-Target-URI") or "")
    http = record.http_headers
    if not url or record.rec_type not in ("response" if http else "resource", "revisit"):
        return None
    sent = http.headers if http else [("content-type", record.content_type or "")]
    headers = {name.lower(): value for name, value in sent if name.lower() in _HEADERS}
    code = http.get_statuscode() if http else "200"
    if not code.isdecimal() or _NEVER_A_POLICY.match(headers.get("content-type", "")):
        return None
    at = datetime.fromisoformat(field("WARC-Date") or "")
    is_revisit = record.rec_type == "revisit"
    is_chunked = http and "chunked" in (http.get_header("transfer-encoding") or "").lower()
    stream = ChunkedDataReader(record.raw_stream) if is_chunked else record.raw_stream
    body = b"" if is_revisit else stream.read(most_bytes + 1)
    status = 200 if code == "304" and is_revisit else int(code)
    status = TRUNCATED if field("WARC-Truncated") else status
    page = Page(url, status, body, headers)
    digest = field("WARC-Payload-Digest") or ""
    return Record(at.replace(tzinfo=at.tzinfo or UTC), page, digest, is_revisit)


def _finish(record: Any, number: int) -> None:
    if not (record.rec_headers.get_header("Content-Length") or "").isdecimal():
        raise WarcError(Message("is cut off or damaged in record {number}", number=number))
    while record.raw_stream.read(_CHUNK):
        pass
    if record.raw_stream.limit > 0:
        raise WarcError(Message("is cut off in record {number}", number=number))
    # Tools disagree on what a payload's digest covers, so only the block's is held to.
    if any("block" in problem for problem in record.digest_checker.problems):
        raise WarcError(
            Message("is damaged: record {number} does not match its digest", number=number)
        )
