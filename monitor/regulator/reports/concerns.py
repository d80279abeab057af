"""The sections on the concerns, and on which law the policies name."""

from collections.abc import Iterator

from classifier.catalogue import CONCERNS, ITEMS, MARKERS
from monitor.i18n.formatter import Formatter
from monitor.regulator.reports.figures import Figures
from monitor.regulator.wording import CONCERNS_ARE
from monitor.rendering.printouts import Block, Grid, Heading, Text
from monitor.trends.adoption import share_of


def main_points(say: Formatter, overall: Figures) -> Iterator[str]:
    if overall["any_concern"] is None:
        yield say("The model behind these figures did not assess concerns, or which law is named.")
        return
    if overall["any_concern"]:
        key = max(CONCERNS, key=overall["concerns"].get)
        yield say(
            "{share} of the policies have a clause that appears to be at odds with the law's text. "
            "The commonest is “{item}” ({own}).",
            share=say.percent(overall["any_concern"]),
            item=CONCERNS[key].title(say.language),
            own=say.percent(overall["concerns"][key]),
        )
    else:
        yield say("No clause was found that appears to be at odds with the law's text.")
    yield say(
        "{saudi} of the policies name the Saudi law, and {foreign} name only a foreign one.",
        saudi=say.percent(overall["markers"]["cites_pdpl"]),
        foreign=say.percent(overall["markers"]["foreign_law"]),
    )


def concerns(say: Formatter, figures: Figures) -> Iterator[Block]:
    overall = figures["overall"]
    if overall["any_concern"] is None:
        return
    if found := [key for key in CONCERNS if overall["concerns"][key]]:
        yield Heading(say("Concerns"))
        yield Text(CONCERNS_ARE.say(say.language), "lead_in")
        yield _shares(say, overall, sorted(found, key=lambda key: -overall["concerns"][key]))
    yield Heading(say("Which law the policies name"))
    yield _shares(say, overall, list(MARKERS))


def _shares(say: Formatter, overall: Figures, keys: list[str]) -> Grid:
    headers = [
        *(say("Item"), say("Source", context="in the law"), say("Policies")),
        *(say("Share"), say("95% interval", context="column heading")),
    ]
    rows = []
    for key in keys:
        item, (share, interval) = ITEMS[key], share_of(overall, key)
        counted = [say.number((share or 0) * overall["assessed"]), say.percent(share)]
        described = [item.title(say.language), item.citation(say.language)]
        rows.append([*described, *counted, say.interval(interval)])
    return Grid(headers, rows, (6, 7, 2, 2, 2))


def named_concerns(say: Formatter, figures: Figures) -> Iterator[Block]:
    rows = [
        [
            site["name"],
            "\n".join([ITEMS[key].title(say.language), *ITEMS[key].citations(say.language)]),
            quote,
        ]
        for site in figures["named_sites"] or ()
        for key, quote in (site["concerns"] or {}).items()
    ]
    if rows:
        yield Heading(say("Annex: clauses to be read"))
        yield Text(CONCERNS_ARE.say(say.language), "lead_in")
        headers = [say("Site"), say("Item"), say("The policy's words")]
        yield Grid(headers, rows, (4, 7, 10), figures=False)
