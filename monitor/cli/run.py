"""`marsad run`"""

from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from monitor.cli.crawl import summary, tell_of_waiting
from monitor.cli.shared import PortOption, progress, store_of, tell, until_stopped
from monitor.cli.sites import import_file

if TYPE_CHECKING:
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
    """A full disk or a database that is restarting ends this, and it is called again."""
    from db.locks import exclusive
    from monitor.pipeline import schedule

    def step() -> timedelta:
        report = schedule.run_what_is_due(store, progress, tell_of_waiting)
        for line in summary(report) if report else ():
            tell(line)
        return schedule.time_to_wait(store)

    with exclusive(store.engine, "scheduler", _tell_of_standing_by):
        schedule.apply_schedule(store)
        schedule.repeat(step)


def _tell_of_standing_by() -> None:
    tell("Another scheduler leads. This one takes over if it stops.")
