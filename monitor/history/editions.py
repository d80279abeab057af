"""The reader, model and rules that histories are derived with.

A new edition is announced, and comes into force once it has been applied to every site. Meanwhile
all that is written follows it, so a site that changes goes ahead of the rest, whole.
"""

from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, bindparam, func, select

from db import tables as t
from documents.errors import InputError
from documents.messages import Message
from monitor.settings import HistoryRules

_DERIVATION = 3  # raise it when the same records would give another history
_EDITIONS = select(*t.editions.c["reader", "model_id", "rules", "id", "applied"])
_ANNOUNCED = _EDITIONS.order_by(t.editions.c.id.desc()).limit(1)
_IN_FORCE = _ANNOUNCED.where(t.editions.c.applied)
_IN_FORCE_ID = _IN_FORCE.with_only_columns(t.editions.c.id).correlate(None).scalar_subquery()
_OWN_ID = select(t.visits.c.edition_id).filter_by(site_id=bindparam("site")).scalar_subquery()
_OF_SITE = _EDITIONS.where(t.editions.c.id == func.coalesce(_OWN_ID, _IN_FORCE_ID))
_IN_USE = _EDITIONS.where(
    (t.editions.c.id == _IN_FORCE_ID) | t.editions.c.id.in_(select(t.visits.c.edition_id))
).order_by(t.editions.c.id)


@dataclass(frozen=True)
class Edition:
    reader: int
    model_id: str
    rules: dict[str, Any]
    id: int | None = field(default=None, compare=False)  # once it is stored
    applied: bool = field(default=True, compare=False)

    @classmethod
    def of(cls, reader: int, model_id: str, rules: HistoryRules) -> "Edition":
        return cls(reader, model_id, rules.model_dump() | {"derivation": _DERIVATION})

    @property
    def history_rules(self) -> HistoryRules:
        return HistoryRules.model_construct(**self.rules)

    @property
    def is_of_this_release(self) -> bool:
        return self.rules.get("derivation") == _DERIVATION

    @property
    def compares_sentences(self) -> bool:
        """The first release did not, and named no derivation."""
        return "derivation" in self.rules


def stored_edition(connection: Connection) -> Edition | None:
    """The one in force."""
    row = connection.execute(_IN_FORCE).first()
    return Edition(*row) if row else None


def announced_edition(connection: Connection) -> Edition | None:
    """The one that writers follow, whether or not it is in force yet."""
    row = connection.execute(_ANNOUNCED).first()
    return Edition(*row) if row else None


def edition_of_site(connection: Connection, site_id: int) -> Edition | None:
    row = connection.execute(_OF_SITE, {"site": site_id}).first()
    return Edition(*row) if row else None


def editions_in_use(connection: Connection) -> list[Edition]:
    """Oldest first. There are several only during a reassessment."""
    return [Edition(*row) for row in connection.execute(_IN_USE)]


def models_in_use(connection: Connection) -> str:
    return ", ".join(dict.fromkeys(edition.model_id for edition in editions_in_use(connection)))


def require_one_edition(connection: Connection) -> None:
    """For what is kept, and must rest on one model."""
    if len(editions_in_use(connection)) > 1:
        raise InputError(
            Message(
                "the history is being reassessed; try again when that has ended, or run "
                "`marsad reassess` to end it"
            )
        )
