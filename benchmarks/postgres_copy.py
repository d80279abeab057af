"""A SQLite store's rows in a PostgreSQL server on loopback, whose files are kept beside it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import func, select

from db import tables as t
from monitor.operations.moving import open_at
from monitor.store import Store
from tests.support.postgres import Postgres


@contextmanager
def in_postgres(source: Store, folder: Path) -> Iterator[tuple[Store, int]]:
    """The store, and the server's process id. The rows are copied only if `folder` is new."""
    is_new = not folder.exists()
    folder.mkdir(exist_ok=True)
    server = Postgres(folder.resolve())
    server.start()
    try:
        url = f"postgresql://marsad@127.0.0.1:{server.port}/postgres"
        with open_at(source.settings, url) as store:
            if is_new:
                _copy(source, store)
            yield store, int((folder / "data/postmaster.pid").read_text().split()[0])
    finally:
        with store.engine.connect() as connection:  # or the next start would replay the log
            connection.exec_driver_sql("CHECKPOINT")
        server.stop()


def _copy(source: Store, target: Store) -> None:
    """With COPY and no checks of links, which is several times as quick as `marsad move`."""
    with source.reading() as old, target.writing() as new:
        new.exec_driver_sql("SET LOCAL session_replication_role = replica")
        for table in t.metadata.sorted_tables:
            columns = ", ".join(f'"{column.name}"' for column in table.c)
            with new.connection.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in old.connection.execute(f"SELECT {columns} FROM {table}"):
                    copy.write_row(row)
            if (number := table.autoincrement_column) is not None:
                sequence = func.pg_get_serial_sequence(table.name, number.name)
                new.execute(select(func.setval(sequence, func.max(number))))
    with target.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        connection.exec_driver_sql("VACUUM ANALYZE")
