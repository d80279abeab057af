"""What every command has: the settings, `--json`, tables and progress."""

import json
import logging
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date
from getpass import getuser
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from documents.errors import InputError

if TYPE_CHECKING:
    from monitor.settings import Settings
    from monitor.store import Store

_INSIST_SECONDS = 0.5

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else.")]
YesFlag = Annotated[bool, typer.Option("--yes", "-y", help="Go ahead without a question.")]
SectorOption = Annotated[str | None, typer.Option(metavar="S", help="Only this sector.")]
SitesOption = Annotated[list[str] | None, typer.Option(metavar="URL", help="Only this site.")]
PortOption = Annotated[
    int | None, typer.Option(min=0, max=65535, help="The dashboard's port. Default: web.port.")
]
LanguageOption = Annotated[Literal["ar", "en"], typer.Option("--language", "--lang")]
SiteArgument = Annotated[str, typer.Argument(metavar="URL", help="The site's address.")]


@dataclass(frozen=True)
class GlobalOptions:
    config: Path | None
    as_json: bool


def group(description: str | None = None) -> typer.Typer:
    return typer.Typer(
        help=description,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )


def settings_of(context: typer.Context) -> "Settings":
    from monitor.settings import load_settings

    return load_settings(context.obj.config)


def store_of(context: typer.Context, must_exist: bool = False) -> "Store":
    """`must_exist` is for commands that would seem to succeed on a store made by mistake."""
    from monitor.store import Store

    settings = settings_of(context)
    file = settings.database_url.partition("sqlite:///")[2]
    if must_exist and file and not Path(file).exists():
        raise InputError(f"there is no store at {file}; run this where config.yaml is")
    return context.with_resource(Store.open(settings))


def answer(context: typer.Context, as_json: bool, value: object, show: Callable[[], None]) -> None:
    """Print `value` if JSON was asked for, before or after the command's name. Else `show()`."""
    if as_json or context.obj.as_json:
        print(json.dumps(value, ensure_ascii=False, indent=1, default=_json_value))
    else:
        show()


def _json_value(value: object) -> str:
    return value.isoformat() if isinstance(value, date) else str(value)


def plain(value: object) -> str:
    """Crawled text must not reach a terminal as escape codes."""
    text = "-" if value is None else str(value)
    return "".join(c if c >= " " and not "\x7f" <= c <= "\x9f" else " " for c in text)


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    cells = [list(headers), *([plain(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


def can_ask() -> bool:
    """A script is never kept waiting for an answer."""
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stderr.isatty()


def tell(message: str) -> None:
    with suppress(OSError):  # a log on a full disk must not stop the work
        print(plain(message), file=sys.stderr, flush=True)


@contextmanager
def until_stopped() -> Iterator[None]:
    """Ctrl-C and SIGTERM both unwind the work inside, and the command then ends with success."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _interrupt)
    try:
        yield
    except KeyboardInterrupt:
        tell("Stopped.")
    finally:
        if signal.getsignal(signal.SIGALRM) is _interrupt_again:
            signal.setitimer(signal.ITIMER_REAL, 0)
            logging.disable(logging.NOTSET)


def _interrupt(*_: object) -> None:
    """It is repeated, as a library may drop an interrupt or raise its own error instead."""
    sys.unraisablehook = _unless_an_interrupt
    logging.disable(logging.ERROR)  # SQLAlchemy's pool, for one, logs the interrupt as a fault
    signal.signal(signal.SIGALRM, _interrupt_again)
    signal.setitimer(signal.ITIMER_REAL, _INSIST_SECONDS, _INSIST_SECONDS)
    raise KeyboardInterrupt


def _unless_an_interrupt(dropped: "sys.UnraisableHookArgs") -> None:
    """One that lands in a finaliser is dropped by Python itself, and is no fault to report."""
    if dropped.exc_type is not KeyboardInterrupt:
        sys.__unraisablehook__(dropped)


def _interrupt_again(*_: object) -> None:
    """Not while the last one is unwinding, which would cut the cleaning up short."""
    error = sys.exc_info()[1]
    while error is not None:
        if isinstance(error, KeyboardInterrupt):
            return
        error = error.__context__
    raise KeyboardInterrupt


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yield `report(done, total)`: a bar on a terminal, a line for every tenth in a log."""
    if not sys.stderr.isatty():

        def log(done: int, total: int) -> None:
            if done == total or done % max(total // 10, 5) == 0:
                tell(f"{label}: {done}/{total}" if done else label)

        yield log
        return

    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def author() -> str:
    try:
        return getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "command line"
