"""`marsad doctor`"""

import typer

from monitor.cli.shared import JsonFlag, answer, print_table, settings_of


def doctor(context: typer.Context, as_json: JsonFlag = False) -> None:
    """Try the database, model, browser, PDF tools and mail server."""
    from monitor.operations.doctor import examine

    found = list(examine(settings_of(context)))
    listed = [diagnosis._asdict() for diagnosis in found]
    answer(context, as_json, listed, lambda: print_table(["Part", "Health", "Detail"], found))
    if any(diagnosis.health == "failed" for diagnosis in found):
        raise typer.Exit(1)
