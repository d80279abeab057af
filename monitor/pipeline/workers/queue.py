"""Procrastinate's queue. It holds only work under way, so it is no part of a backup."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib.metadata import version
from typing import TYPE_CHECKING

from sqlalchemy import Connection, inspect, text

from db.locks import exclusive
from monitor.store import Store

if TYPE_CHECKING:
    from procrastinate import App

CHECK_BATCH = "check_batch"


@cache
def schema() -> str:
    """Each release of Procrastinate gets a schema of its own, so none needs migrating."""
    return "procrastinate_" + "_".join(version("procrastinate").split(".")[:3])


def live_workers(store: Store) -> int:
    if store.engine.dialect.name == "sqlite":
        return 0
    beating = text(
        f"SELECT count(*) FROM {schema()}.procrastinate_workers "
        "WHERE last_heartbeat > now() - make_interval(secs => :seconds)"
    )
    with store.reading() as connection:
        if not _exists(connection):
            return 0
        seconds = store.settings.workers.stalled_seconds
        return int(connection.execute(beating, {"seconds": seconds}).scalar_one())


def create_queue(store: Store) -> None:
    from procrastinate.schema import SchemaManager

    with exclusive(store.engine, "migrate"), store.writing() as connection:
        if not _exists(connection):
            tables = SchemaManager.get_schema().replace("%", "%%")
            connection.exec_driver_sql(
                f"CREATE SCHEMA {schema()}; SET LOCAL search_path = {schema()}; {tables}"
            )


def _exists(connection: Connection) -> bool:
    return inspect(connection).has_schema(schema())


@asynccontextmanager
async def open_queue(store: Store) -> AsyncIterator["App"]:
    """Its failures come out as `ConnectionError`."""
    from procrastinate import App, PsycopgConnector
    from procrastinate.exceptions import ConnectorException

    url = store.engine.url.set(drivername="postgresql")
    connector = PsycopgConnector(
        conninfo=url.render_as_string(hide_password=False),
        kwargs={"options": f"-c search_path={schema()}"},
        min_size=1,
        max_size=3,
    )
    try:
        async with App(connector=connector).open_async() as queue:
            yield queue
    except ConnectorException as error:
        cause = str(error.__cause__ or error).strip().partition("\n")[0]
        raise ConnectionError(f"the workers' queue says: {cause}") from None
