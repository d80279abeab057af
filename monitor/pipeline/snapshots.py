"""Storing what was received, and what the reader made of it."""

import hashlib
import json
import zlib
from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, select, update

from db import tables as t
from db.engine import add_if_new
from documents.snapshot import Part, Reading
from monitor.history.parts import ON_COOKIES
from monitor.history.texts import Texts
from monitor.pipeline.preparing import Prepared, describe

_COMPRESSION = 3  # on HTML, a tenth larger than the default level in a third of the time
_TWIN = (
    select(t.snapshots.c.sha256)
    .join(t.readings)
    .where(
        t.snapshots.c.text_digest == bindparam("digest"),
        t.readings.c.reader == bindparam("reader"),
        t.readings.c.wording.is_not_distinct_from(bindparam("wording")),
    )
)


def store_snapshot(
    texts: Texts,
    parts: Sequence[Part],
    reading: Reading,
    text_digest: str = "",
    prepared: Prepared | None = None,
) -> str:
    """The bytes are dropped only if a stored snapshot has the same `text_digest` and wording."""
    prepared = prepared or describe(reading)
    if text_digest:
        like = {"digest": text_digest, "reader": texts.edition.reader, "wording": prepared.wording}
        if twin := texts.connection.scalar(_TWIN, like):
            return str(twin)
    listing = json.dumps([_store_part(texts.connection, part) for part in parts], sort_keys=True)
    sha256 = hashlib.sha256(listing.encode()).hexdigest()
    row = {"sha256": sha256, "parts": listing, "text_digest": text_digest or None}
    add_if_new(texts.connection, t.snapshots, **row)
    store_reading(texts, sha256, reading, prepared)
    return sha256


def _store_part(connection: Connection, part: Part) -> dict[str, object]:
    sha256 = hashlib.sha256(part.body).hexdigest()
    add_if_new(
        connection, t.blobs, sha256=sha256, compressed=zlib.compress(part.body, _COMPRESSION)
    )
    how = {"rendered": part.rendered} | ({ON_COOKIES: True} if part.may_be_on_cookies else {})
    return {"url": part.url, "headers": part.headers, "sha256": sha256, **how}


def store_reading(texts: Texts, snapshot: str, reading: Reading, prepared: Prepared) -> None:
    connection, document = texts.connection, reading.document
    if document:
        texts.remember(document)
        row = {"sha256": document.sha256, "blocks": document.to_json()}
        add_if_new(
            connection,
            t.documents,
            **row,
            language=reading.language,
            fingerprint=prepared.fingerprint,
        )
    values = {
        "state": reading.state,
        "reason": reading.reason,
        "detail": reading.detail,
        "document": document.sha256 if document else None,
        "wording": prepared.wording,
    }
    key = {"snapshot": snapshot, "reader": texts.edition.reader}
    if not add_if_new(connection, t.readings, **key, **values) and document:
        # A scan that could not be read before Tesseract was installed can be now.
        unread = update(t.readings).filter_by(**key, document=None)
        connection.execute(unread, values)
