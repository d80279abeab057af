"""A report's figures in words, tables and charts."""

from collections.abc import Iterator

from classifier.catalogue import ARTICLE_12
from monitor.i18n.formatter import Formatter
from monitor.i18n.typed_dates import day_of
from monitor.regulator.reports import findings, method, movement
from monitor.regulator.reports.figures import Figures
from monitor.rendering.printouts import Block, Bullets, Heading, KeyFigures, Printout
from monitor.settings import Settings

_SECTIONS = (
    findings.adoption,
    movement.same_sites,
    findings.gaps,
    movement.regressions,
    method.coverage,
    method.method,
    findings.every_item,
    findings.named_sites,
)


def report_printout(settings: Settings, figures: Figures, language: str) -> Printout:
    say, period = Formatter(settings, language), figures["period"]
    days = say("{a} to {b}", a=say.day(period["start"]), b=say.day(period["end"]))
    source = say("Marsad, data as of {day}", day=say.day(figures["as_of"]))
    if name := figures["freeze"]:
        source += say(", freeze {name}", name=say.ltr(name))
    return Printout(
        language,
        say("Privacy policies and the Personal Data Protection Law"),
        f"{say.sector(figures['sector'])}{say(',')} {days}",
        source,
        day_of(figures["as_of"]),
        [block for section in (_summary, *_SECTIONS) for block in section(say, figures)],
    )


def _summary(say: Formatter, figures: Figures) -> Iterator[Block]:
    overall = figures["overall"]
    yield KeyFigures(
        [
            (say.number(overall["sites"]), say("Sites listed")),
            (say.number(overall["assessed"]), say("Policies assessed")),
            (say.number(overall["mean_score"], 1), say("Mean score of 100")),
            (
                say.number(figures["sites_with_regressions"]),
                say("Sites with a regression"),
            ),
        ]
    )
    yield Heading(say("Summary"))
    yield Bullets(list(_main_points(say, figures)))


def _main_points(say: Formatter, figures: Figures) -> Iterator[str]:
    overall = figures["overall"]
    if overall["has_policy"] is not None:
        yield say(
            "A privacy policy was found on {share} of the sites that could be read ({read} of "
            "{sites} listed).",
            share=say.percent(overall["has_policy"]),
            read=say.number(overall["assessed"] + overall["not_arabic"] + overall["no_policy"]),
            sites=say.number(overall["sites"]),
        )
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
    yield movement.score_change(say, figures)
    yield say(
        "A model read the policies. The report says what was found in their text, which is not a "
        "legal judgement on any organisation."
    )
