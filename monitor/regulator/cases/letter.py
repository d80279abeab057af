"""A draft of the letter to an organisation, for a person to review, edit and send."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from classifier.catalogue import FINDINGS, LEVELS, SOURCES
from documents.errors import InputError
from documents.messages import Message
from monitor.history.changes import GONE
from monitor.history.gaps import ITEMS
from monitor.i18n.formatter import Formatter
from monitor.i18n.typed_dates import day_of
from monitor.laws.citations import look_up
from monitor.laws.library import StoredLaw, stored_laws
from monitor.regulator.cases.views import case_view
from monitor.rendering.printouts import Block, Grid, Heading, Printout, Quote, Text
from monitor.store import Store

Gap = dict[str, Any]


def draft_letter(store: Store, case_id: int, language: str) -> Printout:
    """It leaves out the gaps that have since been put right."""
    say, now = Formatter(store.settings, language), store.clock.now()
    with store.reading() as connection:
        case = case_view(connection, case_id, language)
    if not (gaps := [gap for gap in case["gaps"] if gap["now"] != "fixed"]):
        raise InputError(
            Message(
                "no gap of case {number} remains, so there is nothing to write about",
                number=case_id,
            )
        )
    blocks = list(_opening(say, case, gaps))
    for _, own in groupby(gaps, lambda gap: gap["site_id"]):
        blocks += _site(say, list(own))
    blocks += [*_closing(say, case), *_articles(say, gaps, stored_laws(store))]
    subtitle = say(
        "Date: {day}    Reference: {reference}",
        day=say.both_calendars(now),
        reference=case["reference"] or say("[reference]"),
    )
    title = say("Observations on your privacy policy")
    footer = say("Draft, to be reviewed by a person")
    return Printout(language, title, subtitle, footer, day_of(now), blocks)


def _opening(say: Formatter, case: dict[str, Any], gaps: Sequence[Gap]) -> Iterator[Block]:
    yield Text(
        say(
            "DRAFT. A person must review this letter before it is sent; Marsad never sends it. A "
            "model made the findings and can be wrong, so check each against the policy. Then fill "
            "in the square brackets, and delete this notice and the one in the footer."
        ),
        "warning",
    )
    if doubts := dict.fromkeys(gap["title"] for gap in gaps if gap["in_doubt"]):
        lead = say("The model is in doubt about: ")
        yield Text(lead + say("; ").join(doubts), "warning")
    yield Text(say("To: {name}", name=case["organisation"]))
    yield Text(say("Dear Sir or Madam,"))
    yield Text(
        say(
            "As part of its monitoring of privacy policies, [name of the authority] has looked at "
            "what you publish, in the light of the Personal Data Protection Law and its "
            "Implementing Regulation. We draw your attention to the following."
        )
    )


def _site(say: Formatter, gaps: Sequence[Gap]) -> Iterator[Block]:
    first = gaps[0]
    yield Heading(first["site"], 2)
    yield Text(
        say(
            "As seen on {day} at {url}",
            day=say.day(first["seen_at"]),
            url=say.address(
                first["url"] if first["key"] == GONE else first["policy_url"] or first["url"]
            ),
        ),
        "lead_in",
    )
    headers = [say("Item"), say("Observation"), say("Level")]
    levels = {gap["key"]: LEVELS[ITEMS[gap["key"]].level].say(say.language) for gap in gaps}
    rows = [[g["title"], _observation(say, g), levels[g["key"]], g["citation"]] for g in gaps]
    yield Grid([*headers, say("Source", context="in the law")], rows, (1, 1, 1, 1))
    yield from _quotes(say, gaps)


def _quotes(say: Formatter, gaps: Sequence[Gap]) -> Iterator[Block]:
    """Each once, as one sentence often bears on several gaps."""
    quoted: dict[tuple[str, str], list[str]] = {}
    for gap in (gap for gap in gaps if gap["old_quotes"] or gap["new_quotes"]):
        old, new = ("\n".join(gap[side][:2]) for side in ("old_quotes", "new_quotes"))
        quoted.setdefault((old, new), []).append(gap["title"])
    for (old, new), titles in quoted.items():
        about = say("; ").join(titles)
        if old:
            yield Quote(old, about + say(": the policy used to say"))
        if new:
            yield Quote(new, about + say(": it now says"))


def _observation(say: Formatter, gap: Gap) -> str:
    if gap["key"] == GONE:
        return say("Not found on the site")
    if gap["new_quotes"] or gap["key"] not in FINDINGS:
        return say("The wording has changed")
    if gap["old_quotes"]:
        return say("No longer found in the policy")
    return say("Not found in the policy", context="letter")


def _closing(say: Formatter, case: dict[str, Any]) -> Iterator[Block]:
    yield Text(
        say(
            "Please consider these observations and update what you publish by {day}, after which "
            "we will look again. If this information is already published, please tell us where. "
            "This letter reports what was found in the text, and is not a legal judgement.",
            day=say.both_calendars(case["deadline"]),
        )
    )
    yield Text(say("Yours faithfully,"), "lead_in")
    name = case["owner"] or say("[name]")
    yield Text(name + say("\n[position and signature]"))


def _articles(say: Formatter, gaps: Sequence[Gap], laws: Sequence[StoredLaw]) -> Iterator[Block]:
    sources = {source.partition("(")[0] for g in gaps for source in ITEMS[g["key"]].sources.split()}
    cited = sorted((s for s in sources if s[0] != "G"), key=lambda s: (s[0], int(s[1:])))
    texts = {source: look_up(source, laws, say.language) for source in cited}
    yield Heading(say("Annex: the articles cited"), new_page=True)
    if not all(texts.values()):
        yield Text(
            say(
                "Paste in the missing texts. Once the law is stored (marsad laws add), Marsad "
                "quotes them itself."
            ),
            "warning",
        )
    for source, found in texts.items():
        text = found.article.text if found else say("[the article's text]")
        yield Quote(text, SOURCES[source[0]].say(say.language, number=source[1:]))
