"""A report's figures in words, tables and charts."""

from collections.abc import Iterator
from dataclasses import replace

from classifier.catalogue import ARTICLE_12
from monitor.i18n.formatter import Formatter
from monitor.i18n.typed_dates import day_of
from monitor.regulator.reports import concerns, findings, method, movement, regressions
from monitor.regulator.reports.figures import Figures
from monitor.regulator.reports.period import period_title
from monitor.rendering.printouts import (
    Block,
    Bullets,
    ChartBlock,
    Heading,
    KeyFigures,
    Printout,
    Text,
)
from monitor.store import Store
from monitor.trends.periods import Period

_SECTIONS = (
    findings.adoption,
    concerns.concerns,
    movement.same_sites,
    findings.gaps,
    regressions.regressions,
    method.coverage,
    method.method,
    findings.every_item,
    findings.named_sites,
    concerns.named_concerns,
)


def report_printout(store: Store, figures: Figures, language: str) -> Printout:
    say, period = Formatter(store.settings, language), Period(**figures["period"])
    days = say("{a} to {b}", a=say.both_calendars(period.start), b=say.both_calendars(period.end))
    about = filter(None, [period_title(say, period), say.sector(figures["sector"])])
    source = say("Marsad, data as of {day}", day=say.both_calendars(figures["as_of"]))
    blocks = [block for section in (_summary, *_SECTIONS) for block in section(say, figures)]
    if store.freeze:
        source += say(", freeze {name}", name=say.ltr(store.freeze.name))
        blocks = list(_citing(blocks, store.freeze.citation.say(language)))
    return Printout(
        language,
        say("Privacy policies and the Personal Data Protection Law"),
        f"{say(', ').join(about)}\n{days}",
        source,
        day_of(figures["as_of"]),
        blocks,
    )


def _citing(blocks: list[Block], citation: str) -> Iterator[Block]:
    """Charts have it too, as they are copied out of reports."""
    yield Text(citation, "note")
    for block in blocks:
        if isinstance(block, ChartBlock):
            yield ChartBlock(replace(block.chart, note=f"{block.chart.note}\n{citation}"))
        else:
            yield block


def _summary(say: Formatter, figures: Figures) -> Iterator[Block]:
    overall = figures["overall"]
    yield KeyFigures(
        [
            (say.number(overall["assessed"]), say("Policies assessed")),
            (say.number(overall["mean_article_12"], 1), say("Article 12 disclosures, of 12")),
            (say.percent(overall["any_concern"]), say("With a concern")),
            (
                say.number(figures["sites_with_open_regressions"]),
                say("Sites with an open regression"),
            ),
        ]
    )
    yield Heading(say("Summary"))
    yield Bullets(list(_main_points(say, figures)))


def _main_points(say: Formatter, figures: Figures) -> Iterator[str]:
    overall = figures["overall"]
    if overall["has_policy"] is not None:
        found = overall["assessed"] + overall["not_arabic"]
        yield say(
            "Of the sites listed ({sites}), {read} could be read. A privacy policy was found on "
            "{found} of those, or {share}.",
            sites=say.number(overall["sites"]),
            read=say.number(found + overall["no_policy"]),
            found=say.number(found),
            share=say.percent(overall["has_policy"]),
        )
    if overall["not_observed"]:
        unvisited = say.number(overall["not_observed"])
        yield say("Of the sites listed, {n} had not been checked by the period's end.", n=unvisited)
    if overall["assessed"]:
        yield say(
            "On average, {met} of the {n} disclosure that Article 12 asks for was found"
            " in an Arabic policy.",
            plural="On average, {met} of the {n} disclosures that Article 12 asks for were "
            "found in an Arabic policy.",
            met=say.number(overall["mean_article_12"], 1),
            n=len(ARTICLE_12),
        )
        yield from findings.commonest_gap(say, figures)
        yield from concerns.main_points(say, overall)
    yield movement.headline_change(say, figures)
    yield regressions.main_point(say, figures)
    yield say(
        "A model read the policies. The report says what was found in their text, which is not a "
        "legal judgement on any organisation."
    )
