"""A site's snapshots as a WARC file."""

import hashlib
import io
import json
import uuid
import zlib
from base64 import b32encode
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import IO, NamedTuple
from urllib.parse import quote

from sqlalchemy import Connection, func, select
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from db import tables as t
from documents.errors import InputError
from documents.messages import Message
from documents.snapshot import Part
from monitor.history.parts import load_parts


class Kept(NamedTuple):
    snapshot: str  # empty for the home page of a site that has no policy
    at: datetime  # when it was first received
    origin: str
    sha256: str  # of the part's bytes
    part: Part


def kept_parts(connection: Connection, site_id: int) -> Iterator[Kept]:
    """Oldest first. Bytes that no longer match the hash taken on receipt are refused."""
    first = func.min(t.checks.c.at).label("first")
    query = select(t.checks.c.snapshot, first, t.checks.c.origin).filter_by(site_id=site_id)
    query = query.where(t.checks.c.snapshot.is_not(None)).group_by("snapshot", "origin")
    for snapshot, at, origin in connection.execute(query.order_by(first, "snapshot")).all():
        listing = connection.scalars(select(t.snapshots.c.parts).filter_by(sha256=snapshot)).one()
        damaged = InputError(
            Message("snapshot {name} is damaged; restore it from a backup", name=snapshot)
        )
        try:
            parts = load_parts(connection, snapshot)
        except zlib.error:
            raise damaged from None
        for listed, part in zip(json.loads(listing), parts, strict=True):
            if hashlib.sha256(part.body).hexdigest() != listed["sha256"]:
                raise damaged
            yield Kept(snapshot, at, origin, listed["sha256"], part)


def write_record(file: IO[bytes], kept: Kept) -> None:
    """A `resource` record, as Marsad keeps a page's bytes but not the whole HTTP exchange."""
    part = kept.part
    is_address = part.url.startswith(("http://", "https://"))
    url = quote(part.url, "%/:?&=#;,@+~") if is_address else f"file:///{quote(part.url)}"
    name = uuid.uuid5(
        uuid.NAMESPACE_URL, f"{kept.at.timestamp()} {kept.origin} {kept.sha256} {url}"
    )
    digest = "sha256:" + b32encode(bytes.fromhex(kept.sha256)).decode()
    kind = part.headers.get("content-type", "")
    fields = {
        "WARC-Type": "resource",
        "WARC-Record-ID": f"<urn:uuid:{name}>",
        "WARC-Target-URI": url,
        "WARC-Date": kept.at.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "WARC-Block-Digest": digest,
        "WARC-Payload-Digest": digest,
        "Marsad-Snapshot": kept.snapshot,
        "Marsad-Origin": kept.origin,
        "Marsad-Rendered": str(part.rendered).lower(),
    }
    writer = WARCWriter(file, gzip=True, warc_version="1.1")
    record = writer.create_warc_record(
        url,
        "resource",
        io.BytesIO(part.body),
        len(part.body),
        kind if kind and kind.isascii() and kind.isprintable() else "application/octet-stream",
        warc_headers=StatusAndHeaders("", [f for f in fields.items() if f[1]], "WARC/1.1"),
    )
    writer.write_record(record)
