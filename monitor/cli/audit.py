"""`marsad audit`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from monitor.cli.shared import (
    JsonFlag,
    LanguageOption,
    answer,
    group,
    print_table,
    store_of,
)
from monitor.runtime.files import read_file

audit = group("Measure the model's error rate on your own sites, with blind labels.")
Name = Annotated[str, typer.Argument(help="The audit's name.")]


@audit.command()
def draw(
    context: typer.Context,
    name: Name,
    per_sector: Annotated[int, typer.Option(min=1, help="Findings from each sector.")] = 30,
    seed: Annotated[int | None, typer.Option(min=0, max=2**31, help="Default: random.")] = None,
    key: Annotated[
        list[str] | None,
        typer.Option("--key", metavar="KEY", help="Only this item. Default: the findings."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Draw a random sample of the findings in force."""
    from monitor.research.audits.sampling import draw_audit

    items = draw_audit(store_of(context), name, per_sector, seed, key or ())
    said = f"Findings drawn: {items}. Label them on the dashboard, or with `marsad audit sheet`."
    answer(context, as_json, {"name": name, "items": items}, lambda: print(said))


@audit.command()
def sheet(
    context: typer.Context,
    name: Name,
    file: Annotated[Path, typer.Argument(help="An .xlsx or .csv file to write.")],
    language: LanguageOption = "ar",
    as_json: JsonFlag = False,
) -> None:
    """Write the sample for a reviewer, without the model's verdicts."""
    from monitor.research.audits.sheets import write_sheet

    write_sheet(store_of(context), name, file, language)
    said = f'Written to {file}. Put yes or no under "present", then run `marsad audit label`.'
    answer(context, as_json, {"file": file}, lambda: print(said))


@audit.command()
def label(
    context: typer.Context,
    name: Name,
    file: Annotated[Path, typer.Argument(help="A sheet that a reviewer has filled in.")],
    reviewer: Annotated[str, typer.Option(metavar="NAME")],
    as_json: JsonFlag = False,
) -> None:
    """Take in one reviewer's labels."""
    from monitor.research.audits.labelling import add_labels
    from monitor.research.audits.sheets import MOST_BYTES, read_labels

    labels = read_labels(read_file(file, MOST_BYTES))
    add_labels(store_of(context), name, reviewer, labels, file.name)
    answer(context, as_json, {"labels": len(labels)}, lambda: print(f"Labels: {len(labels)}"))


@audit.command()
def log(context: typer.Context, name: Name, as_json: JsonFlag = False) -> None:
    """List the sheets and labels taken in, and those withdrawn, newest first."""
    from monitor.research.audits.labelling import entry_log
    from monitor.research.audits.sampling import find_audit
    from monitor.runtime.clock import on_screen

    with store_of(context).reading() as connection:
        entries = entry_log(connection, find_audit(connection, name).id)
    headers = ["entry", "time", "reviewer", "sheet", "labels", "not withdrawn", "withdraws", "by"]
    rows = (
        [
            e["id"],
            on_screen(e["at"]),
            e["reviewer"],
            e["sheet"],
            len(e["items"]),
            len(e["standing"]),
            e["withdraws"],
            e["author"],
        ]
        for e in entries
    )
    answer(context, as_json, entries, lambda: print_table(headers, rows))


@audit.command()
def withdraw(
    context: typer.Context,
    name: Name,
    entry: Annotated[int, typer.Argument(help="Its number in `marsad audit log`.")],
    by: Annotated[str, typer.Option(metavar="NAME", help="Who withdraws it.")],
    item: Annotated[int | None, typer.Option(help="Only this item's label.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Take back a sheet or a label. The labels that it replaced count again."""
    from monitor.research.audits.labelling import withdraw_entry

    count = withdraw_entry(store_of(context), name, entry, by, item)
    answer(context, as_json, {"withdrawn": count}, lambda: print(f"Labels withdrawn: {count}"))


@audit.command()
def results(context: typer.Context, name: Name, as_json: JsonFlag = False) -> None:
    """Show the model's error rate by sector, and κ between reviewers."""
    from monitor.research.audits.results import audit_results

    with store_of(context).reading() as connection:
        found = audit_results(connection, name)
    answer(context, as_json, found, lambda: _show(found))


@audit.command("list")
def list_(context: typer.Context, as_json: JsonFlag = False) -> None:
    """List the audits, newest first."""
    from monitor.research.audits.sampling import list_audits

    with store_of(context).reading() as connection:
        audits = list_audits(connection)
    columns = ["name", "model_id", "seed", "items", "labelled", "reviewers"]
    rows = ([each[column] for column in columns] for each in audits)
    answer(context, as_json, audits, lambda: print_table(columns, rows))


def _show(found: dict[str, Any]) -> None:
    def rate(row: dict[str, Any]) -> str | None:
        return row["interval"] and "{:.1%} ({:.1%} to {:.1%})".format(
            row["error_rate"], *row["interval"]
        )

    counts = ["sector", "items", "labelled", "wrongly_found", "missed", "disputed"]
    rows = ([*(row[count] for count in counts), rate(row)] for row in found["sectors"])
    print_table([*counts, "error rate (95% interval)"], rows)
    print()
    pairs = (
        [", ".join(p["reviewers"]), p["items"], p["agreement"], p["kappa"]] for p in found["pairs"]
    )
    if found["pairs"]:
        print_table(["reviewers", "items", "agreement", "κ"], pairs)
    else:
        print("κ needs two reviewers to label the same items.")
