"""`marsad run`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from monitor.cli.crawl import summary, tell_of_waiting
from monitor.cli.shared import PortOption, progress, store_of, tell, until_stopped
from monitor.cli.sites import import_file

if TYPE_CHECKING:
    from monitor.pipeline.passes import PassReport
    from monitor.store import Store


def run(
    context: typer.Context,
    sites: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Import this site list first.")
    ] = None,
    starter: Annotated[
        bool, typer.Option("--starter", help="Import the starter list of Saudi sites first.")
    ] = False,
    port: PortOption = None,
) -> None:
    """Check sites as they come due, send alerts and serve the dashboard."""
    from monitor.runtime.faults import keep_trying
    from monitor.sites.importing import STARTER_LIST
    from monitor.web.server import serving

    store = store_of(context)
    for file in filter(None, (STARTER_LIST if starter else None, sites)):
        tell(str(import_file(store, file)))
    with until_stopped(), serving(store, port) as address:
        tell(f"Dashboard: {address}  (Ctrl-C stops Marsad)")
        keep_trying(lambda: _lead(store), tell)


def _lead(store: "Store") -> None:
    """A database that is restarting ends this, and it is called again."""
    from db.locks import exclusive
    from monitor.operations.jobs import Console, recurring_jobs
    from monitor.operations.scheduler import Scheduler
    from monitor.pipeline.schedule import apply_schedule

    console = Console(tell, progress, tell_of_waiting, _tell_of_pass)
    with exclusive(store.engine, "scheduler", _tell_of_standing_by):
        apply_schedule(store)
        Scheduler(recurring_jobs(store, console), tell).run()


def _tell_of_pass(report: "PassReport") -> None:
    for line in summary(report):
        tell(line)


def _tell_of_standing_by() -> None:
    tell("Another scheduler leads. This one takes over if it stops.")
