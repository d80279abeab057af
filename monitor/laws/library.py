"""The laws in the database."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import delete, insert, select

from classifier.laws.law import Law
from db.tables import laws
from documents.errors import InputError
from documents.messages import Message
from monitor.store import Store

LONGEST_NAME = 100


class StoredLaw(NamedTuple):
    name: str
    cited_as: str | None
    added_at: datetime
    law: Law

    def summary(self) -> dict[str, object]:
        return {
            "name": self.name,
            "language": self.law.language,
            "articles": len(self.law.articles),
            "cited_as": self.cited_as,
        }


def stored_laws(store: Store) -> list[StoredLaw]:
    """Oldest first."""
    with store.reading() as connection:
        rows = connection.execute(select(laws).order_by(laws.c.added_at, laws.c.name))
        return [StoredLaw(r.name, r.cited_as, r.added_at, Law.from_json(r.content)) for r in rows]


def stored_law(store: Store, name: str) -> StoredLaw:
    everything = stored_laws(store)
    for stored in everything:
        if stored.name == name:
            return stored
    names = ", ".join(stored.name for stored in everything) or "none"
    raise InputError(
        Message(
            "No file or stored law is called {name!r}. Stored laws: {names}", name=name, names=names
        )
    )


def cited_roles(store: Store) -> set[str | None]:
    with store.reading() as connection:
        return set(connection.scalars(select(laws.c.cited_as)))


def add_law(store: Store, name: str, law: Law, cited_as: str | None, replace: bool = False) -> None:
    """Adding the same law again is harmless. Another law takes its name only with `replace`."""
    if not name.strip() or len(name) > LONGEST_NAME or not name.isprintable():
        raise InputError(
            Message(
                "A law's name must be 1 to {n} printable character",
                plural="A law's name must be 1 to {n} printable characters",
                n=LONGEST_NAME,
            )
        )
    content, named = law.to_json(), laws.c.name == name
    with store.writing() as connection:
        if (
            connection.scalar(select(laws.c.content).where(named)) not in (None, content)
            and not replace
        ):
            raise InputError(
                Message(
                    "Another law is stored as {name!r}: choose another name, or remove that law"
                    " (on the command line, give --replace)",
                    name=name,
                )
            )
        connection.execute(delete(laws).where(named))
        row = {
            "name": name,
            "cited_as": cited_as,
            "added_at": store.clock.now(),
            "content": content,
        }
        connection.execute(insert(laws), row)


def remove_law(store: Store, name: str) -> None:
    with store.writing() as connection:
        if not connection.execute(delete(laws).where(laws.c.name == name)).rowcount:
            raise InputError(Message("No stored law is called {name!r}", name=name))
