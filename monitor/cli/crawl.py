"""`marsad crawl`"""

from collections import Counter
from typing import TYPE_CHECKING, Annotated, Any

import typer

from documents.errors import InputError
from monitor.cli.shared import (
    JsonFlag,
    SectorOption,
    SitesOption,
    answer,
    plain,
    progress,
    store_of,
    tell,
)

if TYPE_CHECKING:
    from monitor.pipeline.passes import PassReport
    from monitor.store import Store


def crawl(
    context: typer.Context,
    sector: SectorOption = None,
    site: SitesOption = None,
    explain: Annotated[bool, typer.Option("--explain", help="Show each step taken.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Check sites now, due or not, then send alerts."""
    from dataclasses import asdict

    from monitor.pipeline.editions import bring_up_to_date
    from monitor.pipeline.passes import run_pass
    from monitor.sites.registry import choose_sites

    store = store_of(context)
    chosen = choose_sites(store, sector, site or ())
    report = run_pass(store, chosen, progress, on_wait=tell_of_waiting)
    if report is None:
        raise InputError("there is no such site to check; see `marsad sites list`")
    trails = _trails(store, report.id) if explain else []
    bring_up_to_date(store, progress)  # last, so that no check or alert waits for it

    def show() -> None:
        for line in [line for trail in trails for line in _trail_lines(trail)] + summary(report):
            print(plain(line))

    answer(context, as_json, asdict(report) | ({"trails": trails} if explain else {}), show)


def tell_of_waiting() -> None:
    tell("Another pass is running. Waiting for it to end.")


def summary(report: "PassReport") -> list[str]:
    states = ", ".join(f"{count} {state}" for state, count in report.states.items())
    lines = [
        f"Sites checked: {report.sites} ({states})",
        f"New versions: {report.new_versions}. Sites with new regressions: {report.regressions}. "
        f"Emails sent: {report.mail.sent}.",
        f"Requests: {report.requests}. Retries: {_by_reason(report.retries)}. "
        f"Failed checks: {_by_reason(report.failures)}.",
    ]
    if report.mail.waiting:
        lines.append(f"Emails waiting in the outbox: {report.mail.waiting} ({report.mail.error})")
    if report.mail.refused:
        lines.append(f"Emails refused: {report.mail.refused}. See `marsad outbox list`.")
    if report.outage:
        lines.append("Most sites failed, so the fault is probably ours. Run `marsad doctor`.")
    return lines + [
        f"Needs a browser (see `marsad doctor`): {url}" for url in report.needed_a_browser
    ]


def _by_reason(counts: dict[str, int]) -> str:
    each = ", ".join(f"{count} {reason}" for reason, count in Counter(counts).most_common())
    return f"{sum(counts.values())} ({each})" if counts else "0"


def _trails(store: "Store", pass_id: int) -> list[dict[str, Any]]:
    from db import tables as t
    from monitor.history.views import select_status, status_of
    from monitor.i18n.states import explain_trail

    query = select_status(t.visits.c.pass_id == pass_id).add_columns(t.visits.c.trail)
    with store.reading() as connection:
        rows = connection.execute(query.join(t.visits, t.visits.c.site_id == t.sites.c.id)).all()
    return [
        status_of(store.settings, row) | {"steps": explain_trail(row.trail, "en")} for row in rows
    ]


def _trail_lines(site: dict[str, Any]) -> list[str]:
    lines = [f"{site['name']} ({site['url']})"]
    for number, step in enumerate(site["steps"], 1):
        lines += [f"  {number}. {step['url']}", f"     {step['via']} → {step['outcome']}"]
    return [*lines, f"  {site['state']}: {site['reason']}", ""]
