"""`marsad trends`"""

from typing import Annotated, Any, Literal

import typer

from documents.errors import InputError
from monitor.cli.freeze import FreezeOption, history_of
from monitor.cli.shared import JsonFlag, SectorOption, answer, print_table, tell

_COUNTS = ("sites", "assessed", "not_arabic", "no_policy", "unread", "not_observed")


def trends(
    context: typer.Context,
    by: Literal["month", "quarter", "year"] = "month",
    sector: SectorOption = None,
    first: Annotated[str | None, typer.Option("--from", metavar="YYYY-MM")] = None,
    last: Annotated[str | None, typer.Option("--to", metavar="YYYY-MM")] = None,
    panel: Annotated[bool, typer.Option("--panel", help="Only sites read throughout.")] = False,
    unit: Annotated[Literal["site", "organisation"], typer.Option(help="What to count.")] = "site",
    origin: Annotated[
        Literal["all", "live", "imported"], typer.Option(help="Which checks to use.")
    ] = "all",
    reviews: Annotated[bool, typer.Option(help="Follow reviewers' decisions.")] = True,
    key: Annotated[
        list[str] | None,
        typer.Option("--key", metavar="KEY", help="An item to show. Default: the categories."),
    ] = None,
    freeze: FreezeOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Show adoption over time, by sector."""
    from classifier.catalogue import CATEGORIES, ITEMS
    from monitor.history.spans import Lens
    from monitor.trends import adoption
    from monitor.trends.periods import parse_month

    if unknown := [name for name in key or () if name not in ITEMS]:
        raise InputError(f'"{unknown[0]}" is not an item; they are {", ".join(ITEMS)}')
    store = history_of(context, freeze)
    sector = sector and store.sector_key(sector)
    since, until = (parse_month(month) if month else None for month in (first, last))
    scope = adoption.Scope(sector, unit, panel, Lens(origin, reviews))
    points = adoption.trends(store, by, since, until, scope)
    if not points:
        tell("No site had been checked in those periods.")
    elif panel and not any(point["sites"] for point in points):
        tell("No site was read at the end of every period. Narrow them with --from and --to.")
    elif explanation := adoption.why_unread(points, store.settings):
        tell(explanation)
    answer(context, as_json, points, lambda: _show(points, key or list(CATEGORIES)))


def _show(points: list[dict[str, Any]], keys: list[str]) -> None:
    from monitor.i18n.formatter import percentage
    from monitor.trends.adoption import share_of

    def percent(share: float | None, point: dict[str, Any]) -> str | None:
        if share is None:
            return "not assessed" if point["assessed"] else None
        return percentage(share)

    columns = ("period", "sector", *_COUNTS, "mean_score")
    rows = (
        [*(point[column] for column in columns), percent(point["any_concern"], point)]
        + [percent(share_of(point, key)[0], point) for key in keys]
        for point in points
    )
    print_table([*columns, "any_concern", *keys], rows)
    print("Shares are of the assessed. The list is not a random sample. --json has 95% intervals.")
