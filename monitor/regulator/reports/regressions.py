"""The section on regressions."""

from collections.abc import Iterator

from classifier.catalogue import REGRESSIONS
from documents.kinds import title_of_kind
from monitor.i18n.formatter import Formatter
from monitor.regulator.reports.figures import Figures
from monitor.regulator.wording import with_document
from monitor.rendering.printouts import Block, Grid, Heading, Text

_COUNTS = ("count", "restored", "earlier", "open", "doubtful")


def main_point(say: Formatter, figures: Figures) -> str:
    total = {name: say.number(sum(r[name] for r in figures["regressions"])) for name in _COUNTS}
    return say(
        "Regressions first seen in this period: {count}. Open at its end: {open}, of which "
        "{earlier} began before it.",
        **total,
    )


def regressions(say: Formatter, figures: Figures) -> Iterator[Block]:
    yield Heading(say("Regressions"))
    if not figures["regressions"]:
        yield Text(say("None was seen in this period, and none was open at its end."))
        return
    meaning = say(
        "A regression is a change for the worse in a policy's text. Those that a reviewer "
        "dismissed are left out. “For review” counts doubtful changes that no person has "
        "confirmed, which are in no other figure here."
    )
    said = [meaning, main_point(say, figures)]
    if elsewhere := figures["regressions_in_other_documents"]:
        said.append(
            say(
                "Those in a document other than a site's main one, such as its app's policy: {n}.",
                n=say.number(elsewhere),
            )
        )
    yield Text(" ".join(said), "lead_in")
    headers = [
        *(say("Item"), say("Source", context="in the law"), say("Seen")),
        *(say("Of those, restored"), say("Open from before")),
        *(say("Open at the end"), say("For review")),
    ]
    rows = [
        [
            REGRESSIONS[row["key"]].title(say.language),
            "\n".join(REGRESSIONS[row["key"]].citations(say.language)),
            *(say.number(row[count]) for count in _COUNTS),
        ]
        for row in figures["regressions"]
    ]
    yield Grid(headers, rows, (5, 6, 2, 2, 2, 2, 2))
    if figures["named_regressions"]:
        yield Heading(say("By site"), 2)
        yield _by_name(say, figures["named_regressions"])


def _by_name(say: Formatter, named: list[Figures]) -> Grid:
    headers = [
        *(say("Site"), say("Item")),
        *(say("Last seen as it was"), say("First seen", context="a change")),
        say("At the period's end"),
    ]
    rows = [
        [
            *(_named(say, each), REGRESSIONS[each["key"]].title(say.language)),
            *(say.day(each["last_seen_old"]), say.day(each["first_seen_new"])),
            _standing(say, each),
        ]
        for each in named
    ]
    return Grid(headers, rows, (6, 6, 5, 5, 3))


def _standing(say: Formatter, regression: Figures) -> str:
    if regression["open"]:
        return say("Open", context="regression, in a report")
    return say("Restored") if regression["restored"] else say("No longer published")


def _named(say: Formatter, regression: Figures) -> str:
    kind = regression["side_kind"]
    return with_document(regression["name"], kind and title_of_kind(kind, None).say(say.language))
