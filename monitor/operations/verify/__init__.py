"""Checking every hash and link in the store, without changing it."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import Connection
from sqlalchemy.exc import DatabaseError, OperationalError

from documents.errors import InputError
from monitor.operations.moving import contents
from monitor.operations.verify.damage import Damage, with_sites
from monitor.operations.verify.hashes import wrong_hashes
from monitor.operations.verify.histories import wrong_histories
from monitor.operations.verify.links import broken_links
from monitor.research.freezes import freezes_folder, open_freeze
from monitor.runtime.faults import cause_of
from monitor.runtime.progress import Progress, silent
from monitor.store import Store


@dataclass(frozen=True)
class Verification:
    ok: bool
    checked: dict[str, int]  # rows, by table
    damage: list[Damage]


def verify(store: Store, progress: Progress = silent) -> Verification:
    """Each part is checked as it stood at one moment, so a pass may be running."""
    damage, checked = list(_altered_freezes(store)), {}
    with store.reading() as connection:
        try:
            damage += _torn_pages(connection)
            checked = contents(connection)
            damage += with_sites(connection, [*broken_links(connection), *wrong_hashes(connection)])
            damage += wrong_histories(store, connection, progress)
        except DatabaseError as error:
            if isinstance(error, OperationalError):
                raise
            damage.append(Damage("database", "", f"cannot be read through: {cause_of(error)}"))
    return Verification(not damage, checked, damage)


def _torn_pages(connection: Connection) -> Iterator[Damage]:
    if connection.dialect.name == "sqlite":
        for said in connection.exec_driver_sql("PRAGMA integrity_check").scalars():
            if said != "ok":
                yield Damage("database", "", said)


def _altered_freezes(store: Store) -> Iterator[Damage]:
    for folder in sorted(freezes_folder(store.settings).glob("[!.]*/")):
        try:
            with open_freeze(store.settings, folder.name):
                pass
        except InputError as error:
            yield Damage("freezes", folder.name, str(error))
