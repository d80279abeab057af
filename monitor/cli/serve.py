"""`marsad serve`"""

import threading

import typer

from monitor.cli.freeze import FreezeOption, history_of
from monitor.cli.shared import PortOption, store_of, tell, until_stopped


def serve(context: typer.Context, port: PortOption = None, freeze: FreezeOption = None) -> None:
    """Serve the dashboard and the API, without checking sites on a schedule."""
    from monitor.web.server import serving

    frozen = history_of(context, freeze) if freeze else None
    with until_stopped(), serving(store_of(context), port, frozen) as address:
        tell(f"Dashboard: {address}  (Ctrl-C stops it)")
        threading.Event().wait()
