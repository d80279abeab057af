"""Moving a store to another database."""

from collections.abc import Callable

from sqlalchemy import Connection, func, select

from db.copying import copy_store, count_rows, is_empty
from db.engine import address_of
from db.locks import exclusive
from documents.errors import InputError
from monitor.history.views import IS_SITE
from monitor.runtime.progress import Progress, silent
from monitor.settings import Settings
from monitor.store import Store


def move(
    store: Store, url: str, progress: Progress = silent, on_wait: Callable[[], None] = lambda: None
) -> dict[str, int]:
    """Returns the rows in each table. The old store is left as it is."""
    with open_at(store.settings, url) as target:
        require_empty(target)
        with exclusive(store.engine, "pass", on_wait):
            return fill(target, store, progress)


def open_at(settings: Settings, url: str) -> Store:
    try:
        url = Settings.supported_database(url)
    except ValueError as error:
        raise InputError(f"the database's address {error}") from None
    return Store.open(settings.model_copy(update={"database_url": url}))


def require_empty(store: Store) -> None:
    if not is_empty(store.engine):
        raise InputError(
            f"{address_of(store.engine)} holds data already, and nothing is ever overwritten; "
            "use an empty database"
        )


def fill(target: Store, source: Store, progress: Progress) -> dict[str, int]:
    """Returns the rows in each table."""
    with progress("Copying tables") as report:
        copy_store(source.engine, target.engine, report)
    with target.reading() as connection:
        return contents(connection)


def contents(connection: Connection) -> dict[str, int]:
    """The rows in each table. A site's further documents are not counted as sites."""
    sites = connection.execute(select(func.count()).where(IS_SITE)).scalar_one()
    return count_rows(connection) | {"sites": sites}
