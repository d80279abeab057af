"""`marsad worker`"""

import typer

from documents.errors import InputError
from monitor.cli.shared import settings_of, store_of, tell, until_stopped


def worker(context: typer.Context) -> None:
    """Check the sites that `run` or `crawl` hands out. Needs PostgreSQL."""
    if settings_of(context).database_url.startswith("sqlite"):
        raise InputError("workers share a PostgreSQL database; see `marsad move --help`")
    store = store_of(context)

    from monitor.pipeline.workers.working import work
    from monitor.runtime.faults import keep_trying

    with until_stopped():
        keep_trying(lambda: work(store, tell), tell)
