"""Bringing a store to this program's format."""

import glob
import re
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from sqlalchemy import Connection, Engine, inspect, text

from db.engine import WRITE_WAIT_SECONDS, reading, sqlite_file
from db.locks import exclusive

MIGRATIONS = Path(__file__).parent / "migrations"
_BESIDE = re.compile(r"|-wal|-shm|\.format-\d+\.backup")


class NewerStoreError(Exception):
    pass


def formats(migrations: Path = MIGRATIONS) -> list[str]:
    """Each migration's file starts with its format number, which spares loading Alembic."""
    return sorted(file.name[:4] for file in migrations.glob("versions/[0-9]*.py"))


def stored_format(engine: Engine) -> str | None:
    with reading(engine) as connection:
        if not inspect(connection).has_table("alembic_version"):
            return None
        number: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
        return number


def migrate(engine: Engine, migrations: Path = MIGRATIONS) -> None:
    known = formats(migrations)
    file = sqlite_file(engine)
    if file:
        make_private(file)
    # A new file is first opened under the lock: two processes cannot both switch it to WAL.
    is_new = file and not (file.exists() and file.stat().st_size)
    if not is_new and stored_format(engine) == known[-1]:
        return
    with exclusive(engine, "migrate"):
        stored = stored_format(engine)
        if stored == known[-1]:
            return
        if stored and stored not in known:
            raise NewerStoreError(
                f"This database has format {stored}, and this Marsad knows formats up to "
                f"{known[-1]}. Upgrade Marsad. The database was not changed."
            )
        if stored and file:
            copy_sqlite(file, file.with_name(f"{file.name}.format-{stored}.backup"))
        _upgrade(engine, migrations)


def make_private(file: Path) -> None:
    """It holds password hashes. SQLite gives the files that it adds beside it the same rights."""
    with suppress(FileExistsError):  # never opened twice: closing it would drop SQLite's locks
        file.touch(0o600, exist_ok=False)
    for each in (file, *file.parent.glob(f"{glob.escape(file.name)}[-.]*")):
        with suppress(OSError):  # it is gone, or another user's
            mode = each.stat().st_mode
            if mode & stat.S_IRWXO and _BESIDE.fullmatch(each.name.removeprefix(file.name)):
                each.chmod(mode & stat.S_IRWXU)


def copy_sqlite(source: Path, target: Path) -> None:
    """A consistent copy, even while another process writes."""
    connect = partial(sqlite3.connect, timeout=WRITE_WAIT_SECONDS)
    make_private(target)
    try:
        with closing(connect(source)) as old, closing(connect(target)) as new:
            old.backup(new)
    except sqlite3.Error as error:
        raise OSError(f"cannot copy {source} to {target}: {error}") from None


def _upgrade(engine: Engine, migrations: Path) -> None:
    from alembic import command
    from alembic.config import Config

    with _altering(engine) as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(migrations).replace("%", "%%"))
        command.upgrade(config, "head")


@contextmanager
def _altering(engine: Engine) -> Iterator[Connection]:
    """SQLite alters a table by copying it, and dropping the old one must not touch its links."""
    with engine.begin() as connection:
        if engine.dialect.name != "sqlite":
            yield connection
            return
        connection.detach()  # so that no other work gets a connection that ignores links
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield connection
        if broken := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise RuntimeError(f"the upgrade would leave a broken link in {broken.table}")
