"""`marsad report` and `marsad evidence`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from documents.errors import InputError
from monitor.cli.freeze import FreezeOption, history_of
from monitor.cli.shared import (
    JsonFlag,
    LanguageOption,
    SectorOption,
    answer,
    store_of,
)

if TYPE_CHECKING:
    from monitor.rendering.printouts.formats import Format


def report(
    context: typer.Context,
    file: Annotated[
        Path | None, typer.Argument(help="A .pdf, .docx or .html file. Default: named by period.")
    ] = None,
    period: Annotated[
        str | None,
        typer.Option(
            "--period", "--quarter", help="2025-Q1, 2025-03 or 2025. Default: the last quarter."
        ),
    ] = None,
    first: Annotated[str | None, typer.Option("--from", metavar="DATE")] = None,
    last: Annotated[str | None, typer.Option("--to", metavar="DATE")] = None,
    sector: SectorOption = None,
    language: LanguageOption = "ar",
    file_format: Annotated[
        Literal["pdf", "docx", "html"] | None,
        typer.Option("--format", help="Default: the file's ending, else PDF."),
    ] = None,
    names: Annotated[bool, typer.Option("--names", help="Name the sites.")] = False,
    origin: Annotated[
        Literal["all", "live", "imported"], typer.Option(help="Which checks to use.")
    ] = "all",
    freeze: FreezeOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Write a report on a quarter or any period, for one sector or all."""
    from monitor.regulator.reports.building import build_report
    from monitor.regulator.reports.figures import Request
    from monitor.runtime.files import save

    chosen = format_of(file, (file_format,) if file_format else ("pdf", "docx", "html"))
    request = Request(period, first, last, sector, names, origin)
    built = build_report(history_of(context, freeze), request, language, chosen)
    file = file or Path(built.file_name)
    save(file, built.content)
    answer(context, as_json, {"file": file} | built.figures, lambda: print(f"Written to {file}"))


def format_of(file: Path | None, formats: tuple["Format", ...]) -> "Format":
    """By the file's ending. Without a file, the first."""
    if file is None:
        return formats[0]
    for each in formats:
        if file.suffix.lower() == f".{each}":
            return each
    raise InputError(f"{file} must end in .{' or .'.join(formats)}")


def evidence(
    context: typer.Context,
    url: Annotated[str, typer.Argument(metavar="SITE", help="Its address, or part of its name.")],
    file: Annotated[
        Path | None, typer.Argument(help="A .zip file. Default: named by site.")
    ] = None,
    language: LanguageOption = "ar",
    as_json: JsonFlag = False,
) -> None:
    """Write a site's evidence pack: findings, diffs, snapshots as WARC, and their hashes."""
    from monitor.regulator.evidence.pack import pack_name, write_pack
    from monitor.regulator.subjects import site_named

    store = store_of(context)
    with store.reading() as connection:
        site = site_named(connection, url)
    file = file or Path(pack_name(store, site.url))
    sha256 = write_pack(store, site.id, file, language)
    said = f"Written to {file}\nRecord its SHA-256 elsewhere: {sha256}"
    answer(context, as_json, {"file": file, "sha256": sha256}, lambda: print(said))
