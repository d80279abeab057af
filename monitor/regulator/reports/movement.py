"""The sections on what changed in the period."""

from collections.abc import Iterator

from classifier.catalogue import ARTICLE_12, CATEGORIES, FINDINGS, REGRESSIONS
from monitor.i18n.formatter import Formatter
from monitor.regulator.reports.figures import Figures
from monitor.rendering.charts import Lines, Series
from monitor.rendering.printouts import Block, ChartBlock, Grid, Heading, Text

_QUARTERS_FOR_A_CHART = 3


def score_change(say: Formatter, figures: Figures) -> str:
    same = figures["same_sites"]
    if not same["sites"]:
        return say(
            "No site was assessed both on {day} and at this period's end, so no change is given.",
            day=say.day(same["since"]),
        )
    score = same["score"]
    return say(
        "Among the sites also assessed on {day} ({sites}), the mean score was {before} then and "
        "{after} at this period's end. It rose on {up} and fell on {down}.",
        day=say.day(same["since"]),
        sites=say.number(same["sites"]),
        **{side: say.number(score[side], 1) for side in ("before", "after")},
        **{way: say.number(score[way]) for way in ("up", "down")},
    )


def same_sites(say: Formatter, figures: Figures) -> Iterator[Block]:
    same = figures["same_sites"]
    yield Heading(say("Change on the same sites"))
    yield Text(score_change(say, figures), "lead_in" if same["sites"] else "body")
    if same["sites"]:
        headers = [
            *(say("Item"), say("Before"), say("After")),
            say("Change, in points"),
            *(
                say("Sites that gained it"),
                say("Sites that lost it"),
            ),
        ]
        rows = [_compared(say, key, same["findings"][key]) for key in (*CATEGORIES, *ARTICLE_12)]
        yield Grid(headers, rows, (5, 2, 2, 2, 2, 2))
    yield from _over_time(say, figures["quarters"])


def _compared(say: Formatter, key: str, found: Figures) -> list[str]:
    return [
        FINDINGS[key].title(say.language),
        *(say.percent(found["before"]), say.percent(found["after"])),
        say.change(100 * (found["after"] - found["before"])),
        *(say.number(found["up"]), say.number(found["down"])),
    ]


def _over_time(say: Formatter, quarters: list[Figures]) -> Iterator[Block]:
    if sum(bool(point["assessed"]) for point in quarters) < _QUARTERS_FOR_A_CHART:
        return
    scores = Series(
        say("Mean score, with its 95% interval"),
        [point["mean_score"] for point in quarters],
        [point["mean_score_interval"] for point in quarters],
    )
    note = say(
        "Each quarter has all the policies assessed in it, so the sites differ between quarters."
    )
    title = say("Mean score by quarter")
    labels = [point["period"] for point in quarters]
    yield ChartBlock(Lines(title, labels, [scores], percent=False, note=note))


def regressions(say: Formatter, figures: Figures) -> Iterator[Block]:
    counts = figures["regressions"]
    yield Heading(say("Regressions"))
    if not counts:
        yield Text(say("None was seen in this period."))
        return
    yield Text(
        say(
            "A regression is a change for the worse in a policy's text. Regressions first seen in "
            "this period: {count}. Sites concerned: {sites}. Those that a reviewer dismissed are "
            "left out; “for review” counts wording that was weakened, which no person has yet "
            "read.",
            count=say.number(sum(row["count"] for row in counts)),
            sites=say.number(figures["sites_with_regressions"]),
        ),
        "lead_in",
    )
    headers = [
        *(say("Item"), say("Source", context="in the law"), say("Seen")),
        *(say("Restored in the period"), say("For review")),
    ]
    rows = [
        [
            REGRESSIONS[row["key"]].title(say.language),
            REGRESSIONS[row["key"]].citation(say.language),
            *(say.number(row[count]) for count in ("count", "restored", "doubtful")),
        ]
        for row in counts
    ]
    yield Grid(headers, rows, (5, 6, 2, 2, 2))
    if figures["named_regressions"]:
        yield Heading(say("By site"), 2)
        yield _by_name(say, figures["named_regressions"])


def _by_name(say: Formatter, named: list[Figures]) -> Grid:
    def standing(each: Figures) -> str:
        if each["restored"]:
            return say("Restored")
        return (
            say("For review")
            if each["unreviewed_doubt"]
            else say("Open", context="regression, in a report")
        )

    headers = [
        *(say("Site"), say("Item")),
        *(say("Last seen as it was"), say("First seen", context="a change")),
        say("At the period's end"),
    ]
    rows = [
        [
            *(each["name"], REGRESSIONS[each["key"]].title(say.language)),
            *(say.day(each["last_seen_old"]), say.day(each["first_seen_new"]), standing(each)),
        ]
        for each in named
    ]
    return Grid(headers, rows, (6, 6, 5, 5, 3))
