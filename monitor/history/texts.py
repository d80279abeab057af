"""The stored documents and their assessments, each loaded once in a transaction."""

from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, bindparam, select

from classifier.findings import Assessment, Comparison
from db import tables as t
from db.engine import add_if_new
from documents.document import Document
from documents.errors import InputError
from documents.messages import Message
from monitor.history.timeline import Check
from monitor.runtime.clock import RIYADH
from monitor.store import Store

_EDITION = (
    select(t.editions.c.reader, t.editions.c.model_id, t.editions.c.rules)
    .order_by(t.editions.c.id.desc())
    .limit(1)
)
_BLOCKS = select(t.documents.c.blocks).where(t.documents.c.sha256 == bindparam("document"))
_ASSESSMENT = select(t.assessments.c.body).where(
    t.assessments.c.document == bindparam("document"),
    t.assessments.c.model_id == bindparam("model_id"),
)
_DATELESS = select(t.dateless_wordings.c.wording).where(
    t.dateless_wordings.c.document == bindparam("document"),
    t.dateless_wordings.c.day == bindparam("day"),
)


class Edition(NamedTuple):
    """The reader, model and rules that the whole history is derived with."""

    reader: int
    model_id: str
    rules: dict[str, Any]


def stored_edition(connection: Connection) -> Edition | None:
    row = connection.execute(_EDITION).first()
    return Edition(*row) if row else None


class Texts:
    """The model is never run from here: `monitor.pipeline.assessing` does that first."""

    def __init__(
        self, store: Store, connection: Connection, edition: Edition | None = None
    ) -> None:
        self.store = store
        self.connection = connection
        self._edition = edition
        self._documents: dict[str, Document] = {}
        self._assessments: dict[str, Assessment] = {}

    @cached_property
    def edition(self) -> Edition:
        nothing_stored_yet = Edition(0, "", self.store.settings.history.model_dump())
        return self._edition or stored_edition(self.connection) or nothing_stored_yet

    def remember(self, document: Document) -> None:
        self._documents[document.sha256] = document

    def document(self, sha256: str) -> Document:
        if sha256 not in self._documents:
            blocks = self.connection.execute(_BLOCKS, {"document": sha256}).scalar_one()
            self._documents[sha256] = Document.from_json(blocks)
        return self._documents[sha256]

    def assessment(self, sha256: str) -> Assessment:
        """The model's own findings, without reviews."""
        if not self.is_assessed(sha256):
            raise InputError(Message("a version's assessment is missing; run `marsad reassess`"))
        return self._assessments[sha256]

    def is_assessed(self, sha256: str) -> bool:
        key = {"document": sha256, "model_id": self.edition.model_id}
        if sha256 not in self._assessments and (body := self.connection.scalar(_ASSESSMENT, key)):
            self._assessments[sha256] = Assessment.from_json(body)
        return sha256 in self._assessments

    def add_assessment(self, sha256: str, assessment: Assessment) -> None:
        self._assessments[sha256] = assessment
        row = {"document": sha256, "model_id": assessment.model_id, "body": assessment.to_json()}
        self._keep(t.assessments, **row)

    def comparison(self, old: Document, new: Document) -> Comparison:
        was, now = self.assessment(old.sha256), self.assessment(new.sha256)
        return self.store.model.compare(old, was, new, now)

    def same_wording(self, old: Check, new: Check) -> bool:
        if old.wording == new.wording:
            return True
        dateless = self._dateless(old)
        return dateless is not None and dateless == self._dateless(new)

    def _dateless(self, check: Check) -> str | None:
        from documents.wording import wording_without_today

        day: date = check.at.astimezone(RIYADH).date()
        key = {"document": check.document, "day": day}
        if known := self.connection.execute(_DATELESS, key).first():
            return known.wording and str(known.wording)
        masked = wording_without_today(self.document(check.document or ""), day)
        self._keep(t.dateless_wordings, **key, wording=masked)
        return masked

    def _keep(self, table: Table, **row: object) -> None:
        add_if_new(self.connection, table, **row)


class ReadOnlyTexts(Texts):
    """A wording that is worked out here is not stored."""

    def _keep(self, table: Table, **row: object) -> None:
        pass
