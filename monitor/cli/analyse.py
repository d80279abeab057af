"""`marsad analyse`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from documents.errors import InputError
from monitor.cli.freeze import FreezeOption, history_of
from monitor.cli.shared import JsonFlag, LanguageOption, SectorOption, answer, print_table

if TYPE_CHECKING:
    from monitor.research.analyses.question import Question
    from monitor.store import Store

Name = Literal["change", "interruption", "adoption", "shares", "corrected", "templates"]


def _day_option(name: str, about: str) -> Any:
    return typer.Option(name, metavar="DATE", help=about)


def analyse(
    context: typer.Context,
    name: Annotated[Name, typer.Argument(help="The analysis.")],
    key: Annotated[
        list[str] | None,
        typer.Option("--key", metavar="KEY", help="An item, score, article_12 or any_concern."),
    ] = None,
    first: Annotated[
        str | None, _day_option("--from", "change, templates. Default: the first reading.")
    ] = None,
    last: Annotated[str | None, _day_option("--to", "change, templates. Default: today.")] = None,
    at: Annotated[
        str | None, _day_option("--at", "interruption (default: 2023-09-14), shares, adoption.")
    ] = None,
    months: Annotated[
        int | None, typer.Option(help="interruption: on each side. Default: 12.")
    ] = None,
    at_least: Annotated[
        float | None, typer.Option(help="adoption: what a score must reach. Default: 50.")
    ] = None,
    audit: Annotated[
        str | None, typer.Option(metavar="NAME", help="corrected. Default: the latest.")
    ] = None,
    sector: SectorOption = None,
    ties: Annotated[
        Literal["both", "organisation", "template", "none"],
        typer.Option(help="What makes sites one cluster."),
    ] = "both",
    origin: Annotated[
        Literal["all", "live", "imported"], typer.Option(help="Which checks to use.")
    ] = "all",
    reviews: Annotated[bool, typer.Option(help="Follow reviewers' decisions.")] = True,
    freeze: FreezeOption = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw it in a .png or .svg file.")
    ] = None,
    language: LanguageOption = "en",
    as_json: JsonFlag = False,
) -> None:
    """Test a change, an interruption or the spread of templates; estimate shares or adoption."""
    from monitor.history.spans import Lens
    from monitor.i18n.typed_dates import parse_day
    from monitor.research.analyses import analyse as analyses
    from monitor.research.analyses.study import Study, Ties
    from monitor.trends.observations import observe

    def study_of(lens: Lens, ties: Ties) -> Study:
        with store.reading() as connection:
            return Study(store, observe(connection, store.settings, lens), ties)

    days = {
        field: parse_day(day) for field, day in {"from": first, "to": last, "at": at}.items() if day
    }
    own = days | {"key": key, "months": months, "at_least": at_least, "audit": audit}
    asked = _question(name, own, sector=sector, ties=ties, origin=origin, reviews=reviews)
    if plot and plot.suffix.lower() not in (".png", ".svg"):
        raise InputError(f"{plot} must end in .png or .svg")
    store = history_of(context, freeze)
    result, chart = analyses.analyse(name, asked, store, study_of, language)
    if plot:
        from monitor.rendering.charts.drawing import draw
        from monitor.research.citing import cited_chart

        image: Literal["png", "svg"] = "png" if plot.suffix.lower() == ".png" else "svg"
        plot.parent.mkdir(parents=True, exist_ok=True)
        plot.write_bytes(draw(cited_chart(chart, store, language), language, image))
    answer(context, as_json, result, lambda: _show(result, chart.title, store, language))


def _question(name: str, own: dict[str, Any], **common: Any) -> "Question":
    from pydantic import ValidationError

    from monitor.research.analyses.analyse import ANALYSES
    from monitor.research.analyses.question import Question

    given = {field: value for field, value in own.items() if value is not None}
    if unused := [field for field in given if field not in ANALYSES[name].fields]:
        raise InputError(f"`analyse {name}` does not take --{unused[0].replace('_', '-')}")
    try:
        return Question.model_validate(given | common)
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"--{str(fault['loc'][0]).replace('_', '-')}: {fault['msg']}") from None


def _show(result: dict[str, Any], title: str, store: "Store", language: str) -> None:
    from monitor.i18n.formatter import Formatter
    from monitor.research.analyses.tables import tables_in_words

    print(title)
    for table in tables_in_words(result, Formatter(store.settings, language)):
        print()
        print_table(table.headers, table.rows)
    cited = [store.freeze.citation.say(language)] if store.freeze else []
    print("", *result["notes"], result["shows"], *cited, sep="\n")
