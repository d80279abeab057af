"""`marsad outbox`"""

from dataclasses import asdict
from typing import Annotated

import typer

from documents.errors import InputError
from monitor.cli.shared import JsonFlag, answer, group, plain, print_table, store_of

outbox = group("See, send and cancel the emails that have not gone out.")
_NUMBER = typer.Argument(min=1, max=2**31 - 1, help="From `marsad outbox list`.")


@outbox.command("list")
def list_(context: typer.Context, as_json: JsonFlag = False) -> None:
    """List the emails that wait, were refused or were cancelled."""
    from monitor.alerts.waiting import HEADINGS, describe

    with store_of(context).reading() as connection:
        unsent = connection.execute(HEADINGS.filter_by(sent_at=None).order_by("id"))
        messages = [describe(mail) for mail in unsent]
    shown = {
        "id": "Number",
        "recipient": "To",
        "subject": "Subject",
        "state": "State",
        "cause": "Cause",
    }
    rows = [[mail[key] for key in shown] for mail in messages]
    answer(context, as_json, messages, lambda: print_table([*shown.values()], rows))


@outbox.command()
def send(
    context: typer.Context, number: Annotated[int | None, _NUMBER] = None, as_json: JsonFlag = False
) -> None:
    """Try now all that waits. Given its number, a refused or cancelled email is tried too."""
    from monitor.alerts.outbox import send_waiting
    from monitor.alerts.waiting import put_back

    store = store_of(context)
    if number:
        put_back(store, number)
    posted = send_waiting(store)
    answer(context, as_json, asdict(posted), lambda: print(plain(posted)))
    if posted.error:
        raise typer.Exit(1)


@outbox.command()
def cancel(
    context: typer.Context,
    number: Annotated[int | None, _NUMBER] = None,
    every: Annotated[bool, typer.Option("--all", help="All that waits.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Stop a waiting email from being sent."""
    from monitor.alerts import waiting

    if bool(number) == every:
        raise InputError("give either an email's number or --all")
    count = waiting.cancel(store_of(context), number)
    answer(context, as_json, {"cancelled": count}, lambda: print(f"Emails cancelled: {count}"))
