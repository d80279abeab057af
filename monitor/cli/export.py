"""`marsad export`"""

from pathlib import Path
from typing import Annotated, Literal

import typer

from monitor.cli.freeze import FreezeOption, history_of
from monitor.cli.shared import JsonFlag, SectorOption, answer, print_table, progress


def export(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(help="Where the files go.")] = Path("export"),
    file_format: Annotated[
        Literal["csv", "xlsx", "jsonl", "parquet"], typer.Option("--format")
    ] = "csv",
    table: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this table. Default: all.")
    ] = None,
    sector: SectorOption = None,
    origin: Annotated[
        Literal["all", "live", "imported"],
        typer.Option(help="Which checks the trends and adoption tables use."),
    ] = "all",
    freeze: FreezeOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Write sites, checks, versions, findings, changes and more, with a data dictionary."""
    import sys

    from monitor.research.exports import dataset
    from monitor.runtime.progress import silent

    selection = dataset.Selection(sector, origin)
    bars = progress if sys.stderr.isatty() else silent
    store = history_of(context, freeze)
    rows = dataset.export(store, folder, file_format, table or (), selection, bars)

    def show() -> None:
        print_table(["Table", "Rows"], rows.items())
        print(f"Written to {folder}")

    answer(context, as_json, {"folder": folder, "format": file_format, "rows": rows}, show)
