"""The pages and files of a stored snapshot."""

import json
import zlib

from sqlalchemy import Connection, select

from db import tables as t
from documents.snapshot import Part

ON_COOKIES = "may_be_on_cookies"


def load_parts(connection: Connection, snapshot: str) -> list[Part]:
    listing = connection.execute(
        select(t.snapshots.c.parts).filter_by(sha256=snapshot)
    ).scalar_one()
    return [
        Part(
            part["url"],
            _load_blob(connection, part["sha256"]),
            part["headers"],
            part["rendered"],
            ON_COOKIES in part,
        )
        for part in json.loads(listing)
    ]


def _load_blob(connection: Connection, sha256: str) -> bytes:
    query = select(t.blobs.c.compressed).filter_by(sha256=sha256)
    return zlib.decompress(connection.execute(query).scalar_one())
