"""`marsad backfill`"""

import signal
from pathlib import Path
from typing import Annotated

import typer

from documents.errors import InputError
from monitor.cli.shared import (
    JsonFlag,
    SectorOption,
    SiteArgument,
    SitesOption,
    answer,
    author,
    can_ask,
    group,
    print_table,
    progress,
    store_of,
    tell,
)
from monitor.runtime.files import read_file

backfill = group("Add history from before Marsad. No import raises an alert.")
_OneSite = Annotated[str | None, typer.Option(metavar="URL", help="Only this site.")]


@backfill.command()
def file(
    context: typer.Context,
    url: SiteArgument,
    file: Annotated[Path, typer.Argument(help="The policy: HTML, PDF, DOCX, Markdown or text.")],
    at: Annotated[str, typer.Option(metavar="DATE", help="When it read so. May have a time.")],
    no_policy: Annotated[
        bool, typer.Option("--no-policy", help="The file shows that the site had no policy then.")
    ] = False,
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="The date is right, though unlikely.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Add one dated copy of a site's policy."""
    from dataclasses import asdict, replace
    from functools import partial

    from documents.limits import FILE_BYTES
    from monitor.backfill.dating import UnlikelyDate
    from monitor.backfill.files import TIE, import_file
    from monitor.i18n.typed_dates import parse_moment
    from monitor.sites.registry import find_site

    store = store_of(context)
    with store.reading() as connection:
        site = find_site(connection, url)
    moment = parse_moment(at, store.clock.now())
    part = replace(read_file(file, FILE_BYTES), url=file.name)
    importing = partial(import_file, store, site.id, part, moment, no_policy, author=author())
    try:
        done = importing(date_is_right=yes)
    except UnlikelyDate as doubt:
        if not can_ask():
            raise InputError(f"{doubt} with --yes") from None
        typer.confirm(f"Careful: {doubt}. Is it right?", abort=True, err=True)
        done = importing(date_is_right=True)
    if done.added:
        tell(f"To take it back: marsad backfill withdraw {done.number}")
    if done.tied:
        tell(TIE)
    said = "Imported" if done.added else "Already imported"
    outcome = f"version {done.version}" if done.version else done.state
    answer(context, as_json, asdict(done), lambda: print(f"{said}: {outcome}"))


@backfill.command()
def manifest(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="CSV or XLSX with the columns site, file and date.")],
    folder: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where the paths start. Default: beside the manifest."),
    ] = None,
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="The dates are right, though some are unlikely.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Add all the dated copies that a manifest lists."""
    from dataclasses import asdict

    from monitor.backfill.batches import import_folder
    from monitor.backfill.folders import on_disk

    store = store_of(context)
    copies = on_disk(file, folder)
    done = import_folder(store, copies, progress, author=author(), dates_are_right=yes)
    for remark in done.remarks:
        tell(remark)
    if done.number:
        tell(f"To take it back: marsad backfill withdraw {done.number}")
    answer(context, as_json, asdict(done), lambda: print(done.message))
    if done.refused:
        tell("Correct the refused rows and run it again. --yes confirms unlikely dates.")
        raise typer.Exit(2)


@backfill.command()
def warc(
    context: typer.Context,
    files: Annotated[list[Path], typer.Argument(help="Name the files of one crawl together.")],
    as_json: JsonFlag = False,
) -> None:
    """Add the listed sites' policies from WARC files."""
    from dataclasses import asdict

    from monitor.backfill.warc import import_warcs

    try:
        opened = [(str(file), context.with_resource(file.open("rb"))) for file in files]
    except OSError as error:
        raise InputError(f"cannot read {error.filename}: {error.strerror}") from None
    totals = import_warcs(store_of(context), opened, progress, author())
    answer(context, as_json, asdict(totals), lambda: print(totals))


@backfill.command()
def wayback(
    context: typer.Context,
    sector: SectorOption = None,
    site: SitesOption = None,
    first: Annotated[str, typer.Option("--from", metavar="YYYY-MM")] = "2021-01",
    last: Annotated[str | None, typer.Option("--to", metavar="YYYY-MM")] = None,
    again: Annotated[bool, typer.Option("--again", help="Repeat earlier searches.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Add the listed sites' policies from the Wayback Machine. Run it again to resume."""
    from dataclasses import asdict

    from monitor.backfill.client import Watcher
    from monitor.backfill.wayback import import_wayback
    from monitor.sites.registry import choose_sites
    from monitor.trends.periods import parse_month

    store = store_of(context)
    chosen = choose_sites(store, sector, site or ())
    months = parse_month(first), parse_month(last) if last else None
    watcher = Watcher(tell=tell)
    # Discovery runs an event loop, which would hold Ctrl-C back until the archive answered.
    before = signal.signal(signal.SIGINT, lambda *_: watcher.stop())
    context.call_on_close(lambda: signal.signal(signal.SIGINT, before))
    totals = import_wayback(store, chosen, *months, again, progress, author(), watcher)
    for url in totals.excluded:
        tell(f"The archive withholds pages of {url}")
    answer(context, as_json, asdict(totals), lambda: print(totals))
    if totals.faults:
        for line in [*totals.faults, "Not finished. Run the same command again to resume."]:
            tell(line)
        raise typer.Exit(1)


@backfill.command("list")
def list_(context: typer.Context, site: _OneSite = None, as_json: JsonFlag = False) -> None:
    """List the imports, newest first, with those that were withdrawn."""
    from monitor.backfill.withdrawing import list_imports
    from monitor.i18n.typed_dates import day_of
    from monitor.sites.registry import find_site

    with store_of(context).reading() as connection:
        imports = list_imports(connection, find_site(connection, site).id if site else None)
    headers = ["Number", "Origin", "Files", "Sites", "Checks", "From", "To", "Withdrawn by"]
    rows = [
        [
            *(each["id"], each["origin"], each["source"], each["site"] or each["sites"]),
            *(each["checks"], day_of(each["first"]), day_of(each["last"]), each["withdrawn_by"]),
        ]
        for each in imports
    ]
    answer(context, as_json, imports, lambda: print_table(headers, rows))


@backfill.command()
def withdraw(
    context: typer.Context,
    number: Annotated[int, typer.Argument(min=1, max=2**31 - 1, help="From `backfill list`.")],
    site: _OneSite = None,
    note: Annotated[str, typer.Option(help="Why, for the record.")] = "",
    as_json: JsonFlag = False,
) -> None:
    """Take an import back. The history is worked out again as if it had never been made."""
    from monitor.backfill.withdrawing import withdraw_import
    from monitor.sites.registry import find_site

    store = store_of(context)
    with store.reading() as connection:
        site_id = find_site(connection, site).id if site else None
    count = withdraw_import(store, number, author(), note, site_id)
    answer(context, as_json, {"checks": count}, lambda: print(f"Checks withdrawn: {count}"))


@backfill.command()
def coverage(
    context: typer.Context, sector: SectorOption = None, as_json: JsonFlag = False
) -> None:
    """Show what the imports cover, by year and sector."""
    from monitor.backfill import coverage
    from monitor.settings.sectors import ALL
    from monitor.sites.registry import in_sector

    store = store_of(context)
    with store.reading() as connection:
        rows = coverage.coverage(connection, in_sector(store, sector))
    rows = [row for row in rows if not sector or (row["sector"] == ALL) == (sector == ALL)]
    headers = ["year", "sector", "sites", *coverage.COVERAGE]
    answer(context, as_json, rows, lambda: print_table(headers, (list(r.values()) for r in rows)))
