"""Build a large store in bulk: `python -m benchmarks.large_store FOLDER [SITES] [WEEKS]`.

A hundred sites go through the real reader, model and history. The rest copy their rows. Each
copy's latest version is a document of its own, one line longer, with its original's assessment;
four in five get a random fingerprint, so that they count as unrelated texts.
"""

import hashlib
import json
import random
import sys
import zlib
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from html import escape
from itertools import pairwise
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Table, bindparam, case, insert, literal, select, update

from classifier.labelled import written_policies
from db import tables as t
from documents.document import Block, Document
from documents.reading import read_policy
from documents.snapshot import Part
from documents.wording import wording
from monitor.history.parts import load_parts
from monitor.history.texts import Texts
from monitor.pipeline.editions import bring_up_to_date
from monitor.pipeline.rebuild import rebuild
from monitor.pipeline.snapshots import store_snapshot
from monitor.settings import Settings
from monitor.sites.registry import Entry, Registry
from monitor.store import Store

ORIGINALS = 100
WORDS = 1500  # in a policy at its fullest
_MISHAPS = [("unreachable", "maintenance"), ("blocked", "challenge"), ("no_policy", "soft_404")]
_TAGS = {"heading": "h2", "item": "li"}
Section = Sequence[Block]
Values = dict[str, Any]


def open_store(folder: Path) -> Store:
    data = folder.resolve() / "data"  # where `marsad` looks when it is run in `folder`
    return Store.open(Settings(database_url=f"sqlite:///{data}/marsad.db", data_folder=data))


def build(store: Store, sites: int = 10_000, weeks: int = 156) -> None:
    bring_up_to_date(store)
    chance, sections = random.Random(1), list(_sections())
    times = [store.clock.now() - timedelta(weeks=n, hours=1) for n in reversed(range(weeks))]
    with store.writing() as connection:
        _list_sites(store, connection, sites, chance)
        for original in range(1, min(sites, ORIGINALS) + 1):
            texts = Texts(store, connection)
            story = _story(texts, original, times, sections, chance)
            connection.execute(insert(t.checks), list(story))
            rebuild(texts, original)
            copies = range(original + ORIGINALS, sites + 1, ORIGINALS)
            _copy(connection, original, copies, chance)
        passes = [{"started_at": at, "finished_at": at, "sites": sites} for at in times]
        connection.execute(insert(t.passes), passes)
        connection.execute(update(t.visits), {"due_at": times[-1] + timedelta(weeks=1)})


def _list_sites(store: Store, connection: Connection, count: int, chance: random.Random) -> None:
    registry = Registry(store, connection)
    for n in range(1, count + 1):
        sector = chance.choice(list(store.settings.sectors))
        names = (f"https://site{n}.example", f"الجهة رقم {n}", sector, f"مجموعة {n // 3}")
        registry.save(Entry(*names, tags={"region": chance.choice(["riyadh", "makkah", "asir"])}))


def _sections() -> Iterator[Section]:
    for policy in written_policies():
        blocks = policy.document.blocks
        starts = [n for n, block in enumerate(blocks) if n and block.kind == "heading"]
        if policy.is_whole:
            yield from (blocks[start:end] for start, end in pairwise(starts))


def _story(
    texts: Texts, site_id: int, times: list[datetime], pool: list[Section], chance: random.Random
) -> Iterator[Values]:
    """About five versions, mostly fuller each time, and now and then a spell of failures."""
    fullest: list[Section] = []
    while sum(len(block.text.split()) for section in fullest for block in section) < WORDS:
        fullest.append(chance.choice(pool))
    kept, url = chance.randint(5, len(fullest)), f"https://site{site_id}.example/privacy"
    read, mishap, weeks_left = None, _MISHAPS[0], 0
    for at in times[chance.choice([0, 0, 0, len(times) // 3]) :]:
        if read is None or chance.random() < 4 / len(times):
            kept = min(max(kept + chance.choice([-6, 4, 8, 12]), 5), len(fullest))
            parts = [_page(url, fullest[:kept], at)]
            reading = read_policy(parts)
            read = (reading.state, reading.reason, url, store_snapshot(texts, parts, reading))
        if (weeks_left := weeks_left - 1) < 0 and chance.random() < 0.015:
            mishap, weeks_left = chance.choice(_MISHAPS), chance.choice([1, 1, 4, 20])
        outcome = (*mishap, None, None) if weeks_left > 0 else read
        row = dict(zip(("state", "reason", "policy_url", "snapshot"), outcome, strict=True))
        yield row | {"site_id": site_id, "at": at, "origin": "live", "detail": ""}


def _page(url: str, sections: Sequence[Section], at: datetime) -> Part:
    body = "".join(
        "<{0}>{1}</{0}>".format(_TAGS.get(block.kind, "p"), escape(block.text))
        for section in sections
        for block in section
    )
    html = f"<main><h1>سياسة الخصوصية</h1>{body}<p>الإصدار رقم {at:%y%j} من السياسة.</p></main>"
    return Part(url, html.encode(), {"content-type": "text/html; charset=utf-8"})


def _copy(connection: Connection, original: int, copies: range, chance: random.Random) -> None:
    versions = select(t.versions).filter_by(site_id=original).order_by(t.versions.c.number.desc())
    latest = connection.execute(versions).first()
    if not (latest and copies):
        return
    own = list(own_documents(connection, latest, copies, chance))
    for table in (t.checks, t.versions, t.changes, t.spans, t.summaries):
        copy_rows(connection, table, original, own, latest)


def copy_rows(
    connection: Connection, table: Table, original: int, to: list[Values], latest: Any = None
) -> None:
    """To each site that is named as `copy`. With `latest`, each has its own text in its place."""
    columns = [column for column in table.c if column.name != "id"]
    values = [_copied(column, latest) for column in columns]
    rows = select(*values).where(table.c.site_id == literal(original))
    connection.execute(insert(table).from_select(columns, rows), to)


def _copied(column: Any, latest: Any) -> Any:
    name = column.name.removeprefix("settled_")
    if name == "site_id":
        return bindparam("copy", type_=column.type)
    if latest and name in ("snapshot", "document", "wording"):
        return case((column == getattr(latest, name), bindparam(f"own_{name}")), else_=column)
    return column


def own_documents(
    connection: Connection, latest: Any, copies: Sequence[int], chance: random.Random
) -> Iterator[Values]:
    def stored(table: Table, **key: str) -> Values:
        return connection.execute(select(table).filter_by(**key)).one()._asdict()

    document = stored(t.documents, sha256=latest.document)
    assessment = stored(t.assessments, document=latest.document)
    reading = stored(t.readings, snapshot=latest.snapshot)
    blocks = Document.from_json(document["blocks"]).blocks
    (page,) = load_parts(connection, latest.snapshot)
    for copy in copies:
        line = f"صدرت هذه السياسة عن الجهة رقم {copy}."
        own = Document((*blocks, Block(line)))
        body = page.body.replace(b"</main>", f"<p>{line}</p></main>".encode())
        part = {"url": page.url, "headers": page.headers, "rendered": False, "sha256": _hash(body)}
        parts = json.dumps([part], sort_keys=True)
        snapshot, named = _hash(parts.encode()), {"document": own.sha256}
        worded = wording(own)
        unlike = {"fingerprint": chance.randbytes(len(document["fingerprint"]))}
        text = {"sha256": own.sha256, "blocks": own.to_json()}
        for table, row in {
            t.blobs: {"sha256": part["sha256"], "compressed": zlib.compress(body, 1)},
            t.snapshots: {"sha256": snapshot, "parts": parts},
            t.documents: document | text | (unlike if chance.random() < 0.8 else {}),
            t.readings: reading | named | {"snapshot": snapshot, "wording": worded},
            t.assessments: assessment | named,
        }.items():
            connection.execute(insert(table), row)
        yield {
            "copy": copy,
            "own_snapshot": snapshot,
            "own_document": own.sha256,
            "own_wording": worded,
        }


def _hash(body: bytes) -> str:
    return hashlib.sha256(body).hexdigest()


if __name__ == "__main__":
    with open_store(Path(sys.argv[1])) as large:
        build(large, *map(int, sys.argv[2:]))
