"""Working a site's history out under an edition that is not yet in force, with no write lock."""

import pickle
import zlib
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Table

from db import tables as t
from db.engine import add_if_new
from monitor.history.derive import History
from monitor.history.editions import Edition
from monitor.history.storing import Values, derived_rows
from monitor.history.texts import Texts
from monitor.pipeline.answer_cache import cached_answers
from monitor.pipeline.assessing import assess_versions
from monitor.store import Store

Made = list[tuple[str, dict[str, Any]]]  # new assessments and the like, each with its table's name


@dataclass(frozen=True)
class Draft:
    """It holds while the site's revision stays the same."""

    revision: int
    packed: bytes  # as every site's is in memory at once

    @property
    def rows(self) -> tuple[list[Values], ...]:
        rows: tuple[list[Values], ...] = pickle.loads(zlib.decompress(self.packed))
        return rows


class _CollectingTexts(Texts):
    def __init__(self, store: Store, connection: Connection, edition: Edition) -> None:
        super().__init__(store, connection, edition)
        self.unstored: Made = []

    def _keep(self, table: Table, **row: object) -> None:
        self.unstored.append((table.name, row))


def draft_history(edition: Edition, store: Store, site: tuple[int, int]) -> tuple[Draft, Made]:
    """`site` is its id and revision."""
    site_id, revision = site
    with store.reading() as connection:
        texts = _CollectingTexts(store, connection, edition)
        history = History.load(texts, site_id)
        with cached_answers(store.settings.data_folder):
            assess_versions(history)
        packed = zlib.compress(pickle.dumps(derived_rows(history)), 1)
    return Draft(revision, packed), texts.unstored


def store_made(store: Store, made: Made) -> None:
    if made:
        with store.writing(flush=False) as connection:
            for table, row in made:
                add_if_new(connection, t.metadata.tables[table], **row)
