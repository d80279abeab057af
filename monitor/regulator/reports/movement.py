"""The section on what changed in the period, on the same sites."""

from collections.abc import Iterator

from classifier.catalogue import ARTICLE_12, CATEGORIES, CONCERNS, ITEMS, MARKERS
from monitor.i18n.formatter import NOTHING, Formatter
from monitor.regulator.reports.figures import Figures
from monitor.rendering.charts import Lines, Series
from monitor.rendering.printouts import Block, ChartBlock, Grid, Heading, Text
from monitor.research.analyses.change import SHOWS

_QUARTERS_FOR_A_CHART = 3
_SIGNIFICANT = 0.05


def headline_change(say: Formatter, figures: Figures) -> str:
    same = figures["same_sites"]
    if same.get("withheld"):
        return say(
            "The change on the same sites is not given, as one or two sites' figures could be "
            "worked out from it."
        )
    if not same["sites"]:
        return say(
            "No site was assessed both on {day} and at this period's end, so no change is given.",
            day=say.day(same["since"]),
        )
    met, concern = same["article_12"], same["any_concern"]
    said = say(
        "Among the sites also assessed on {day} ({sites}), the mean number of Article 12 "
        "disclosures was {before} then and {after} at this period's end.",
        day=say.day(same["since"]),
        sites=say.number(same["sites"]),
        **{side: say.number(met[side], 1) for side in ("before", "after")},
    )
    if concern["before"] is None:
        return said
    sides = {side: say.percent(concern[side]) for side in ("before", "after")}
    return said + say(
        " The share with a concern was {before} then, and {after} at the end.", **sides
    )


def same_sites(say: Formatter, figures: Figures) -> Iterator[Block]:
    same = figures["same_sites"]
    yield Heading(say("Change on the same sites"))
    yield Text(headline_change(say, figures), "lead_in" if same["sites"] else "body")
    if same["sites"]:
        headers = [
            *(say("Item"), say("Before"), say("After"), say("Change", context="column heading")),
            say("95% interval", context="column heading"),
            *(say("Sites where it rose"), say("Sites where it fell")),
        ]
        yield Grid(headers, list(_rows(say, same)), (12, 4, 4, 4, 7, 4, 4))
        marked = say(
            "The test is paired, and allows for sites that share an organisation or a template. "
            "* marks a change that is unlikely to be chance, even with so many items tested. Too "
            "few unrelated sites give no interval."
        )
        units = say("A share's change is in percentage points.")
        yield Text(f"{units} {marked} {SHOWS.say(say.language)}", "note")
    yield from _over_time(say, figures["quarters"])


def _rows(say: Formatter, same: Figures) -> Iterator[list[str]]:
    items = same["findings"] | same["markers"] | same["concerns"]
    found = [key for key in CONCERNS if items[key]["before"] or items[key]["after"]]
    yield _row(say, say("Article 12 disclosures, of 12"), same["article_12"], is_share=False)
    yield _row(say, say("With a concern"), same["any_concern"])
    yield _row(say, say("Mean score"), same["score"], is_share=False)
    for key in (*found, *MARKERS, *ARTICLE_12, *CATEGORIES):
        if items[key]["before"] is not None:
            yield _row(say, ITEMS[key].title(say.language), items[key])


def _row(say: Formatter, title: str, found: Figures, is_share: bool = True) -> list[str]:
    if found["before"] is None:
        return [title, *[NOTHING] * 6]
    sides, points = (found["before"], found["after"]), 100 if is_share else 1
    is_clear = found["p_adjusted"] is not None and found["p_adjusted"] < _SIGNIFICANT
    bounds = [say.change(points * bound) for bound in found["interval"] or ()]
    return [
        title,
        *(say.percent(side) if is_share else say.number(side, 1) for side in sides),
        say.change(points * found["change"]) + "*" * is_clear,
        say("{a} to {b}", context="numbers", a=bounds[0], b=bounds[1]) if bounds else NOTHING,
        *(say.number(found["up"]), say.number(found["down"])),
    ]


def _over_time(say: Formatter, quarters: list[Figures]) -> Iterator[Block]:
    if sum(bool(point["assessed"]) for point in quarters) < _QUARTERS_FOR_A_CHART:
        return

    def series(name: str, measure: str, most: int) -> Series:
        return Series(name, [point[measure] and 100 * point[measure] / most for point in quarters])

    lines = [
        series(say("Article 12 disclosures found"), "mean_article_12", len(ARTICLE_12)),
        series(say("With a concern"), "any_concern", 1),
    ]
    note = say(
        "Each quarter has all the policies assessed in it, so the sites differ between quarters."
    )
    title = say("Article 12 and concerns, by quarter")
    assessed = [each for each in lines if any(value is not None for value in each.values)]
    yield ChartBlock(Lines(title, [point["period"] for point in quarters], assessed, note=note))
