"""`marsad backup`, `restore` and `move`"""

import signal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from monitor.cli.crawl import tell_of_waiting
from monitor.cli.shared import JsonFlag, answer, progress, store_of

if TYPE_CHECKING:
    from monitor.operations.backup import Backup


def backup(
    context: typer.Context,
    file: Annotated[
        Path | None, typer.Argument(help="A new file, or a folder. Default: data/backups.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Save the store and the data folder as one ZIP file, even while a pass runs."""
    from monitor.operations.backup import back_up

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that its draft is removed
    done = back_up(store_of(context, must_exist=True), file, progress)
    _answer(context, as_json, done, "Saved {} to {}")


def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="From `marsad backup`.")],
    as_json: JsonFlag = False,
) -> None:
    """Fill an empty store, SQLite or PostgreSQL, from a backup."""
    from monitor.operations import backup as backups

    done = backups.restore(store_of(context), file, progress)
    _answer(context, as_json, done, "Restored {} from {}")


def move(
    context: typer.Context,
    url: Annotated[
        str, typer.Argument(help="postgresql://USER@HOST/DATABASE. PGPASSWORD may hold a password.")
    ],
    as_json: JsonFlag = False,
) -> None:
    """Copy the store into an empty PostgreSQL database. The old one is left as it is."""
    from monitor.operations import moving

    rows = moving.move(store_of(context, must_exist=True), url, progress, tell_of_waiting)
    said = f"Copied {_contents(rows)}. Set database_url to the new address to use it."
    answer(context, as_json, {"rows": rows}, lambda: print(said))


def _answer(context: typer.Context, as_json: bool, done: "Backup", said: str) -> None:
    contents = f"{_contents(done.rows)} and {done.files} files"
    answer(context, as_json, vars(done), lambda: print(said.format(contents, done.file)))


def _contents(rows: dict[str, int]) -> str:
    return ", ".join(f"{rows[table]} {table}" for table in ("sites", "checks", "versions"))
