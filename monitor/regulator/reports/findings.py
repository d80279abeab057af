"""The sections on what policies said as the period ended."""

from collections.abc import Iterator

from classifier.catalogue import ARTICLE_12, CATEGORIES, DISCLOSURES, FINDINGS, LEVELS
from monitor.i18n.formatter import NOTHING, Formatter
from monitor.regulator.reports.figures import Figures
from monitor.regulator.reports.method import STANDINGS, row_title
from monitor.regulator.wording import concern_titles
from monitor.rendering.charts import Bars
from monitor.rendering.printouts import Block, ChartBlock, Grid, Heading, Text

_GAPS_SHOWN = 10


def adoption(say: Formatter, figures: Figures) -> Iterator[Block]:
    overall = figures["overall"]
    yield Heading(say("What the policies cover"))
    if not overall["assessed"]:
        yield Text(say("No Arabic policy could be assessed."))
        return
    keys = sorted(CATEGORIES, key=lambda key: -overall["adoption"][key])
    intervals = (overall["intervals"][key] for key in keys)
    yield ChartBlock(
        Bars(
            say("Policies in which each topic was found"),
            [CATEGORIES[key].title(say.language) for key in keys],
            [100 * overall["adoption"][key] for key in keys],
            [(100 * low, 100 * high) for low, high in intervals],
            say(
                "Policies assessed: {count}. The lines are 95% intervals.",
                count=say.number(overall["assessed"]),
            ),
        )
    )
    if figures["sectors"]:
        yield _by_sector(say, [*figures["sectors"], overall])


def _by_sector(say: Formatter, points: list[Figures]) -> Grid:
    headers = [
        say("Sector"),
        say("Has a policy"),
        say("Policies assessed"),
        say("Article 12 disclosures, of 12"),
        say("With a concern"),
        say("Mean score"),
    ]
    rows = [
        [
            row_title(say, point),
            say.percent(point["has_policy"]),
            say.number(point["assessed"]),
            say.number(point["mean_article_12"], 1),
            say.percent(point["any_concern"]),
            say.number(point["mean_score"], 1),
        ]
        for point in points
    ]
    return Grid(headers, rows, (3, 2, 2, 2, 2, 2), ends_in_total=True)


def _gap_keys(overall: Figures) -> list[str]:
    """Commonest first. What is only advised is no gap."""
    owed = (key for key, item in DISCLOSURES.items() if item.level != "advised")
    shares = overall["adoption"]
    return sorted((key for key in owed if shares[key] < 1), key=shares.get)


def commonest_gap(say: Formatter, figures: Figures) -> Iterator[str]:
    for key in [key for key in _gap_keys(figures["overall"]) if key in ARTICLE_12][:1]:
        yield say(
            "The commonest gap among these was “{item}”, not found in {share} of the policies.",
            item=FINDINGS[key].title(say.language),
            share=say.percent(1 - figures["overall"]["adoption"][key]),
        )


def gaps(say: Formatter, figures: Figures) -> Iterator[Block]:
    overall = figures["overall"]
    if not (overall["assessed"] and (keys := _gap_keys(overall)[:_GAPS_SHOWN])):
        return
    yield Heading(say("The commonest gaps"))
    yield Text(
        say(
            "The disclosures most often not found in the policy. One that is owed at collection "
            "may be given elsewhere, such as on a form."
        ),
        "lead_in",
    )
    headers = [
        *(say("Disclosure"), say("Level"), say("Source", context="in the law")),
        *(say("Not found in"), say("Share")),
    ]
    missing = {key: 1 - overall["adoption"][key] for key in keys}
    rows = [
        [*_described(say, key), say.number(share * overall["assessed"]), say.percent(share)]
        for key, share in missing.items()
    ]
    yield Grid(headers, rows, (5, 4, 7, 2, 2))


def every_item(say: Formatter, figures: Figures) -> Iterator[Block]:
    overall = figures["overall"]
    if not overall["assessed"]:
        return
    yield Heading(say("Annex: every item"), new_page=True)
    headers = [
        *(say("Item"), say("Level"), say("Source", context="in the law")),
        *(say("Found in"), say("95% interval", context="column heading")),
    ]
    shares, intervals = overall["adoption"], overall["intervals"]
    rows = [
        [*_described(say, key), say.percent(shares[key]), say.interval(intervals[key])]
        for key in FINDINGS
    ]
    yield Grid(headers, rows, (5, 4, 7, 2, 2))


def _described(say: Formatter, key: str) -> list[str]:
    item, language = FINDINGS[key], say.language
    return [item.title(language), LEVELS[item.level].say(language), item.citation(language)]


def named_sites(say: Formatter, figures: Figures) -> Iterator[Block]:
    if not figures["named_sites"]:
        return
    yield Heading(say("Annex: the sites"))
    headers = [
        *(say("Site"), say("Sector"), say("Standing")),
        *(say("Article 12"), say("Concerns"), say("Score")),
    ]
    rows = [
        [
            f"{site['name']}\n{say.address(site['url'])}",
            say.sector(site["sector"]),
            STANDINGS[site["standing"]].say(say.language),
            NOTHING if site["article_12"] is None else say.ltr(f"{site['article_12']}/12"),
            _concerns_of(say, site),
            say.number(site["score"], 1),
        ]
        for site in figures["named_sites"]
    ]
    yield Grid(headers, rows, (7, 4, 4, 2, 5, 2))


def _concerns_of(say: Formatter, site: Figures) -> str:
    if site["concerns"] is None and site["score"] is not None:
        return say("Not assessed", context="concerns")
    return concern_titles(say, site["concerns"] or ())
