"""`marsad sweeps`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal
from urllib.parse import urlencode

import typer

from documents.errors import InputError
from monitor.cli.cases import DEADLINE, Gaps, Owner, refuse_to_overwrite
from monitor.cli.shared import (
    JsonFlag,
    LanguageOption,
    SectorOption,
    answer,
    author,
    group,
    plain,
    print_table,
    progress,
    store_of,
)

if TYPE_CHECKING:
    from monitor.regulator.cases.sweeps import Aim
    from monitor.store import Store

sweeps = group("Open cases on a whole list of sites, write their letters, and see how they went.")
Number = Annotated[int, typer.Argument(metavar="SWEEP", help="The sweep's number.")]
_FILTERS = typer.Argument(
    metavar="[FILTER]...",
    help="The worklist's filters, like missing=storage, or the address of a filtered list.",
)


@sweeps.command("open")
def open_(
    context: typer.Context,
    deadline: Annotated[str, DEADLINE],
    filters: Annotated[list[str] | None, _FILTERS] = None,
    sector: SectorOption = None,
    every: Annotated[
        bool, typer.Option("--all", help="Filter all sites, not those that need attention.")
    ] = False,
    name: Annotated[str, typer.Option(help="Default: today's date.")] = "",
    owner: Owner = None,
    reference: Annotated[str | None, typer.Option(help="Each case adds /1, /2… to it.")] = None,
    gap: Gaps = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what it opens.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Open a case on each organisation whose sites meet the filters."""
    from monitor.i18n.typed_dates import parse_day
    from monitor.regulator.cases.actions import Details
    from monitor.regulator.cases.sweeps import open_sweep
    from monitor.web.app_state import AppState
    from monitor.web.sweep_aim import aim_of
    from monitor.web.view import Outlook

    store, details = store_of(context), Details(owner, reference, parse_day(deadline))
    address = _address([*(filters or ()), *([f"sector={sector}"] if sector else ())], every)
    aim = aim_of(Outlook(AppState(store)), address)._replace(keys=gap or ())
    if dry_run:
        _preview(context, as_json, store, aim)
    else:
        _answer(context, as_json, store, open_sweep(store, aim, name, details, author()))


@sweeps.command("list")
def list_(context: typer.Context, as_json: JsonFlag = False) -> None:
    """List the sweeps, newest first."""
    from monitor.i18n.typed_dates import day_of
    from monitor.regulator.cases.sweeps import list_sweeps

    with store_of(context).reading() as connection:
        found = list_sweeps(connection)
    rows = ([s["id"], day_of(s["opened_at"]), s["cases"], s["name"]] for s in found)
    answer(context, as_json, found, lambda: print_table(["id", "opened", "cases", "name"], rows))


@sweeps.command()
def show(context: typer.Context, number: Number, as_json: JsonFlag = False) -> None:
    """Show how a sweep went: fixed, overdue and time to fix, by sector."""
    _answer(context, as_json, store_of(context), number)


@sweeps.command()
def letters(
    context: typer.Context,
    number: Number,
    file: Annotated[Path | None, typer.Argument(help="Default: named by sweep and day.")] = None,
    language: LanguageOption = "ar",
    file_format: Annotated[Literal["docx", "pdf"], typer.Option("--format")] = "docx",
    as_json: JsonFlag = False,
) -> None:
    """Write one ZIP file of the letters, each with its evidence. Marsad never sends them."""
    from monitor.regulator.cases.bundle import bundle_name, write_bundle

    store = store_of(context)
    file = file or Path(bundle_name(store, number, language))
    if file.suffix.lower() != ".zip":
        raise InputError(f"{file} must end in .zip")
    refuse_to_overwrite(file)
    made = write_bundle(store, number, file, language, file_format, progress)
    said = (
        f"Letters for {made.letters} of {made.cases} cases written to {file}\n"
        "A person must review each before it is sent; index.csv names the findings in doubt.\n"
        f"Record its SHA-256 elsewhere: {made.sha256}"
    )
    answer(context, as_json, {"file": file} | made._asdict(), lambda: print(said))


@sweeps.command()
def close(
    context: typer.Context, number: Number, reason: str = "", as_json: JsonFlag = False
) -> None:
    """Close all of a sweep's cases that are under way."""
    from monitor.regulator.cases.sweeps import close_sweep

    close_sweep(store := store_of(context), number, author(), reason)
    _answer(context, as_json, store, number)


def _address(filters: list[str], every: bool) -> str:
    address, pairs = "/sites" if every else "/worklist", []
    for each in filters:
        name, _, value = each.partition("=")
        if each.startswith(("/", "http://", "https://")):
            address = each.partition("#")[0]
        elif value:
            pairs.append((name, value))
        else:
            raise InputError(f'"{each}" is not a filter like missing=storage')
    return address + ("&" if "?" in address else "?") + urlencode(pairs)


def _preview(context: typer.Context, as_json: bool, store: "Store", aim: "Aim") -> None:
    from monitor.regulator.cases.opening import keys_of
    from monitor.regulator.cases.sweeps import plan_sweep

    with store.reading() as connection:
        plan = plan_sweep(connection, aim)
    cases = [
        {"organisation": name, "gaps": list(dict.fromkeys(keys_of(gaps)))}
        for name, gaps in plan.cases
    ]

    def show_plan() -> None:
        print_table(["gaps", "organisation"], ([len(c["gaps"]), c["organisation"]] for c in cases))
        print(f"\nCases to open: {len(cases)}. Sites followed up already: {plan.sites_followed}.")
        print(f"Sites with no such gap on record: {plan.sites_without_gaps}.")

    answer(context, as_json, plan._asdict() | {"cases": cases}, show_plan)


def _answer(context: typer.Context, as_json: bool, store: "Store", number: int) -> None:
    from monitor.regulator.cases.progress import sweep_view

    sweep = sweep_view(store, number)
    answer(context, as_json, sweep, lambda: _show(sweep))


def _show(sweep: dict[str, Any]) -> None:
    def table(rows: list[dict[str, Any]], columns: list[str]) -> None:
        cells = ([row[column] for column in columns] for row in rows)
        shown = ([f"{c:.1f}" if isinstance(c, float) else c for c in row] for row in cells)
        print()
        print_table([column.replace("_", " ") for column in columns], shown)

    print(plain(f"Sweep {sweep['id']}: {sweep['name']}"))
    table(sweep["sectors"], list(sweep["sectors"][0]))
    table(
        sweep["cases"], ["id", "progress", "gaps_left", "days_to_fix", "reference", "organisation"]
    )
