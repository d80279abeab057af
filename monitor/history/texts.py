"""The stored documents and what the model made of them, each loaded once in a transaction."""

from datetime import date
from functools import cached_property

from sqlalchemy import Connection, Table, bindparam, select

from classifier.catalogue import ITEMS
from classifier.findings import Assessment, Comparison
from db import tables as t
from db.engine import add_if_new
from documents.document import Document
from monitor.history.differences import Gap, gaps
from monitor.history.editions import Edition, edition_of_site, stored_edition
from monitor.history.judgements import Judgements, Unjudged, Wanted
from monitor.history.timeline import Check
from monitor.store import Store

_BLOCKS = select(t.documents.c.blocks).where(t.documents.c.sha256 == bindparam("document"))
_ASSESSMENT = select(t.assessments.c.body).where(
    t.assessments.c.document == bindparam("document"),
    t.assessments.c.model_id == bindparam("model_id"),
)
_COMPARISON = select(t.comparisons.c.body).filter_by(
    old=bindparam("old"), new=bindparam("new"), model_id=bindparam("model_id")
)
_DATELESS = select(t.dateless_wordings.c.wording).where(
    t.dateless_wordings.c.document == bindparam("document"),
    t.dateless_wordings.c.day == bindparam("day"),
)


def assessed_keys(connection: Connection) -> frozenset[str]:
    """What the history's model answers. Early models knew no markers or concerns."""
    edition = stored_edition(connection)
    any_one = select(t.assessments.c.body).filter_by(model_id=edition.model_id if edition else "")
    body = connection.scalar(any_one.limit(1))
    return frozenset(Assessment.from_json(body).findings if body else ITEMS)


class Texts:
    """The model is never run from here: `monitor.pipeline.assessing` does that first."""

    def __init__(
        self,
        store: Store,
        connection: Connection,
        edition: Edition | None = None,
        made: Judgements | None = None,
    ) -> None:
        self.store = store
        self.connection = connection
        self._edition = edition
        self._documents: dict[str, Document] = {}
        self._assessments: dict[str, Assessment] = {}
        self._comparisons: dict[tuple[str, str], Comparison] = {}
        self._masked: dict[tuple[str | None, date], str | None] = {}
        self._gaps: dict[tuple[Check, Check], list[Gap]] = {}
        # Whoever passes `made` catches `Unjudged`, runs the model and begins the transaction again.
        self.is_tried_again = made is not None
        self.made = made or Judgements()

    @cached_property
    def edition(self) -> Edition:
        nothing_stored_yet = Edition.of(0, "", self.store.settings.history)
        return self._edition or stored_edition(self.connection) or nothing_stored_yet

    def afresh(self) -> "Texts":
        """The same, less all that it has loaded."""
        made = self.made if self.is_tried_again else None
        return type(self)(self.store, self.connection, self.edition, made)

    def of_site(self, site_id: int) -> "Texts":
        """For what is stored of one site, which may be ahead of the rest in a reassessment."""
        own = edition_of_site(self.connection, site_id)
        return self if own in (None, self.edition) else type(self)(self.store, self.connection, own)

    def remember(self, document: Document) -> None:
        self._documents[document.sha256] = document

    def document(self, sha256: str) -> Document:
        if sha256 not in self._documents:
            blocks = self.connection.execute(_BLOCKS, {"document": sha256}).scalar_one()
            self._documents[sha256] = Document.from_json(blocks, sha256)
        return self._documents[sha256]

    def assessment(self, sha256: str) -> Assessment:
        """The model's own findings, without reviews."""
        if not self.is_assessed(sha256):
            raise Unjudged([self.wanted(sha256)])
        return self._assessments[sha256]

    def is_assessed(self, sha256: str) -> bool:
        if sha256 not in self._assessments:
            key = {"document": sha256, "model_id": self.edition.model_id}
            if body := self.connection.scalar(_ASSESSMENT, key):
                self._assessments[sha256] = Assessment.from_json(body)
            elif made := self.made.assessments.get((sha256, self.edition.model_id)):
                self._assessments[sha256] = made
                self._keep(t.assessments, **key, body=made.to_json())
        return sha256 in self._assessments

    def comparison(self, old: Document, new: Document) -> Comparison:
        if not self.is_compared(old.sha256, new.sha256):
            raise Unjudged([self.wanted(old.sha256, new.sha256)])
        return self._comparisons[old.sha256, new.sha256]

    def is_compared(self, old: str, new: str) -> bool:
        if old == new:
            self._comparisons[old, new] = Comparison()
        elif (old, new) not in self._comparisons:
            key = {"old": old, "new": new, "model_id": self.edition.model_id}
            if body := self.connection.scalar(_COMPARISON, key):
                self._comparisons[old, new] = Comparison.from_json(body)
            elif made := self.made.comparisons.get((old, new, self.edition.model_id)):
                self._comparisons[old, new] = made
                self._keep(t.comparisons, **key, body=made.to_json())
        return (old, new) in self._comparisons

    def wanted(self, *documents: str) -> Wanted:
        return [(self.document(sha256), self._assessments.get(sha256)) for sha256 in documents]

    def gaps(self, old: Check, new: Check) -> list[Gap]:
        if self.same_wording(old, new):
            return []
        if (old, new) not in self._gaps:
            was, now = (self.document(check.document or "") for check in (old, new))
            self._gaps[old, new] = gaps(was, old.day, now, new.day)
        return self._gaps[old, new]

    def same_wording(self, old: Check, new: Check) -> bool:
        if old.wording == new.wording:
            return True
        dateless = self._dateless(old)
        return dateless is not None and dateless == self._dateless(new)

    def _dateless(self, check: Check) -> str | None:
        if (key := (check.document, check.day)) not in self._masked:
            self._masked[key] = self._load_dateless(check)
        return self._masked[key]

    def _load_dateless(self, check: Check) -> str | None:
        from documents.wording import wording_without_today

        key = {"document": check.document, "day": check.day}
        if known := self.connection.execute(_DATELESS, key).first():
            return known.wording and str(known.wording)
        masked = wording_without_today(self.document(check.document or ""), check.day)
        self._keep(t.dateless_wordings, **key, wording=masked)
        return masked

    def _keep(self, table: Table, **row: object) -> None:
        add_if_new(self.connection, table, **row)


class ReadOnlyTexts(Texts):
    """A wording that is worked out here is not stored."""

    def _keep(self, table: Table, **row: object) -> None:
        pass
