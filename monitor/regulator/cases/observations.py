"""What a letter says about one site: each gap, the words that show it, and what to do."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import unquote

from classifier.catalogue import CONCERNS, FINDINGS, LEVELS, MARKERS
from classifier.remedies import REMEDIES
from monitor.history.changes import ARABIC_GONE, GONE
from monitor.history.gaps import ITEMS
from monitor.i18n.formatter import Formatter
from monitor.regulator.wording import with_document
from monitor.rendering.printouts import Block, Fields, Grid, Heading, Quote, Text

Gap = dict[str, Any]  # of `case_view`
_MOST_QUOTES = 2


def observations(
    say: Formatter, gaps: Sequence[Gap], markers: Mapping[str, Sequence[str]], is_a_copy: bool
) -> Iterator[Block]:
    first = gaps[0]
    is_gone = first["without_policy"]
    address = first["url"] if is_gone else first["policy_url"] or first["url"]
    yield Heading(with_document(first["site"], first["side_document"]))
    dated = say("From a copy dated") if is_a_copy else say("Looked at on")
    yield Fields(
        [(say("Address"), unquote(address)), (dated, say.both_calendars(first["read_at"]))]
    )
    if is_gone or first["key"] == ARABIC_GONE:
        yield from _without_text(say, GONE if is_gone else ARABIC_GONE)
        return
    for gap in (gap for gap in gaps if gap["key"] in CONCERNS):
        yield from _concern(say, gap)
    if others := [gap for gap in gaps if gap["key"] not in CONCERNS]:
        yield Heading(say("What was not found, or has changed"), 2)
        headers = [say("Item"), say("Observation"), say("What to add or change")]
        yield Grid(headers, [_row(say, gap) for gap in others], (8, 5, 10), figures=False)
        yield from _quotes(say, others)
    if foreign := markers.get("foreign_law"):
        yield Heading(say("The law that the policy names"), 2)
        said = say(
            "We also note that the policy refers to another country's law, and we found no "
            "mention of the Personal Data Protection Law, whose scope is set by {citation}:",
            citation=MARKERS["foreign_law"].citation(say.language),
        )
        yield Text(said, "lead_in")
        yield Quote(foreign[0])


def _without_text(say: Formatter, key: str) -> Iterator[Block]:
    if key == GONE:
        said = say(
            "We found no privacy policy on the site. See {citation}.",
            citation=ITEMS[key].citation(say.language),
        )
    else:
        said = say(
            "We found the privacy policy only in a language other than Arabic, and did not assess "
            "its content. The following is a recommendation."
        )
    yield Text(said, "lead_in")
    yield _proposal(say, key)


def _concern(say: Formatter, gap: Gap) -> Iterator[Block]:
    yield Heading(say("A clause to review: {title}", title=gap["title"]), 2)
    yield Text(
        say(
            "Please read this clause beside {citation}, with which it appears to be at odds:",
            citation=gap["citation"],
        ),
        "lead_in",
    )
    yield from map(Quote, gap["new_quotes"][:_MOST_QUOTES])
    yield _proposal(say, gap["key"])


def _row(say: Formatter, gap: Gap) -> list[str]:
    item = ITEMS[gap["key"]]
    observed = [_observation(say, gap)]
    if gap["key"] in FINDINGS and item.level != "category":
        observed.append(f"({LEVELS[item.level].say(say.language)})")
    named = "\n".join([gap["title"], *item.citations(say.language)])
    return [named, "\n".join(observed), _remedy(say, gap["key"])]


def _observation(say: Formatter, gap: Gap) -> str:
    if gap["new_quotes"] or gap["key"] not in FINDINGS:
        return say("The wording has changed")
    if gap["old_quotes"]:
        return say("No longer found in the policy")
    return say("Not found in the policy", context="letter")


def _proposal(say: Formatter, key: str) -> Text:
    return Text(say("Proposed: {remedy}", remedy=_remedy(say, key)))


def _remedy(say: Formatter, key: str) -> str:
    advice, example = REMEDIES[key]
    worded = say("For example: “{example}”", example=example)
    return f"{advice.say(say.language)}\n{worded}"


def _quotes(say: Formatter, gaps: Sequence[Gap]) -> Iterator[Block]:
    """Each once, as one sentence often bears on several gaps."""
    quoted: dict[tuple[str, str], list[str]] = {}
    for gap in (gap for gap in gaps if gap["old_quotes"] or gap["new_quotes"]):
        old, new = ("\n".join(gap[side][:_MOST_QUOTES]) for side in ("old_quotes", "new_quotes"))
        quoted.setdefault((old, new), []).append(gap["title"])
    for (old, new), titles in quoted.items():
        about = say("; ").join(titles)
        if old:
            yield Quote(old, about + say(": the policy used to say"))
        if new:
            yield Quote(new, about + say(": it now says"))
