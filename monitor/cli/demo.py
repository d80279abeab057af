"""`marsad demo`"""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from documents.errors import InputError
from monitor.cli.shared import JsonFlag, PortOption, answer, progress, tell, until_stopped

if TYPE_CHECKING:
    from monitor.settings import Settings


def demo(
    context: typer.Context,
    port: PortOption = None,
    dashboard: Annotated[bool, typer.Option(help="Open the dashboard afterwards.")] = True,
    keep: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Keep the result in this new folder.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Replay two years of fictional local sites, offline. Touches no real data."""
    from tempfile import TemporaryDirectory

    from monitor.demo.hosting import FictionalWeb
    from monitor.demo.replay import demo_settings, replay
    from monitor.runtime.clock import Clock

    with until_stopped(), ExitStack() as stack:
        folder = _new(keep) if keep else Path(stack.enter_context(TemporaryDirectory()))
        settings, web = demo_settings(folder), stack.enter_context(FictionalWeb())
        passes = replay(settings, web, Clock().now(), progress)
        totals = {
            "sites": len(web.addresses),
            "passes": len(passes),
            "versions": sum(each.new_versions for each in passes),
            "regressions": sum(each.regressions for each in passes),
            "emails": passes[-1].mail.waiting,
        }
        said = ", ".join(f"{count} {name}" for name, count in totals.items())
        answer(context, as_json, totals, lambda: print(f"{said} (in the outbox)"))
        sys.stdout.flush()
        if dashboard:
            _show(settings, port)


def _new(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True)
    except OSError as error:
        raise InputError(f"cannot make a new folder {folder}: {error.strerror}") from None
    return folder.resolve()


def _show(settings: "Settings", port: int | None) -> None:
    import threading
    import webbrowser

    from monitor.store import Store
    from monitor.web.server import serving

    with Store.open(settings) as store, serving(store, port) as address:
        tell(f"Dashboard: {address}  (Ctrl-C ends the demo)")
        if sys.stdout.isatty():
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        threading.Event().wait()
