"""`marsad verify`"""

import typer

from monitor.cli.shared import JsonFlag, answer, print_table, progress, store_of


def verify(context: typer.Context, as_json: JsonFlag = False) -> None:
    """Check every hash and link in the history. Exits with 1 if anything is damaged."""
    from dataclasses import asdict

    from monitor.operations import verify as verifying

    found = verifying.verify(store_of(context, must_exist=True), progress)

    def show() -> None:
        if found.ok:
            counted = ("sites", "checks", "versions", "snapshots", "documents")
            print("No damage found in", ", ".join(f"{found.checked[n]} {n}" for n in counted))
            return
        rows = [(d.table, d.key, d.problem, " ".join(d.sites)) for d in found.damage]
        print_table(["Damaged", "Key", "Problem", "Sites"], rows)
        print("`marsad reassess` rebuilds assessments and histories. For the rest, use a backup.")

    answer(context, as_json, asdict(found), show)
    raise typer.Exit(0 if found.ok else 1)
