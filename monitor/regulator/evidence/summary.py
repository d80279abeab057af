"""The page of an evidence pack that a person reads."""

from collections.abc import Iterator
from typing import Any

from classifier.catalogue import FINDINGS, REGRESSIONS
from documents.messages import Message
from monitor.history.comparison import compare
from monitor.history.texts import Texts
from monitor.history.views import load_version, site_versions
from monitor.i18n.formatter import Formatter
from monitor.i18n.states import ORIGINS, explain_reason
from monitor.i18n.typed_dates import day_of
from monitor.rendering.printouts import Block, Grid, Heading, Printout, Quote, Redline, Text
from monitor.sites.registry import Site

_QUOTES = 2
_KINDS = {
    "regression": Message("Regression"),
    "weakened": Message("Weakened, for review", context="evidence pack"),
    "improvement": Message("Improvement"),
    "restored": Message("Restored", context="evidence pack"),
    "suspected": Message("Not confirmed by a second fetch"),
    "dismissed": Message("Dismissed by a reviewer"),
}


def summary_printout(texts: Texts, site: Site, language: str) -> Printout:
    """`site` is a row of `select_status`."""
    settings, now = texts.store.settings, texts.store.clock.now()
    say = Formatter(settings, language)
    versions = list(site_versions(settings, texts.connection, site.id))
    blocks = list(_standing(say, site, versions))
    if versions:
        blocks += _findings(say, texts, site.id, len(versions))
    for number in range(len(versions), 1, -1):
        blocks += _difference(say, compare(texts, site.id, (number - 1, number)))
    title = say("Evidence: {name}", name=site.name)
    footer = say("Marsad, {day}", day=say.day(now))
    return Printout(language, title, say.address(site.url), footer, day_of(now), blocks)


def _standing(say: Formatter, site: Site, versions: list[dict[str, Any]]) -> Iterator[Block]:
    yield Text(
        say(
            "Latest check, {day}: {reason}.",
            day=say.day(site.checked_at),
            reason=explain_reason(site.reason, site.detail, say.language),
        )
    )
    yield Text(
        say(
            "A model read the policy, and this says what it found in the text. That is not a legal "
            "judgement. README.txt says how to check the files of this pack."
        ),
        "note",
    )
    if not versions:
        return
    yield Heading(say("Versions"))
    headers = [
        *(say("Version"), say("First seen"), say("Last seen")),
        *(say("Origin"), say("Score"), say("Address")),
    ]
    rows = [
        [
            *(str(each["version"]), say.day(each["first_seen"]), say.day(each["last_seen"])),
            ORIGINS[each["origin"]].say(say.language),
            *(say.number(each["score"], 1), say.address(each["policy_url"])),
        ]
        for each in versions
    ]
    yield Grid(headers, rows, (2, 4, 4, 3, 2, 6))


def _findings(say: Formatter, texts: Texts, site_id: int, number: int) -> Iterator[Block]:
    if not (assessment := load_version(texts, site_id, number).effective):
        return
    yield Heading(say("Findings in version {n}", n=number))
    rows = []
    for key, item in FINDINGS.items():
        finding = assessment.findings[key]
        verdict = say("Found") if finding.present else say("Not found", context="evidence pack")
        if finding.reviewed:
            verdict += say("\n(reviewed)")
        elif finding.needs_review:
            verdict += say("\n(in doubt)")
        quotes = "\n".join(finding.evidence[:_QUOTES] if finding.present else ())
        rows.append([item.title(say.language), item.citation(say.language), verdict, quotes])
    headers = [say("Item"), say("Source", context="in the law"), say("Finding")]
    yield Grid([*headers, say("The policy's words")], rows, (4, 4, 3, 10))


def _difference(say: Formatter, found: dict[str, Any]) -> Iterator[Block]:
    old, new = found["from"], found["to"]
    numbers = {"a": old["version"], "b": new["version"]}
    yield Heading(say("From version {a} to {b}", **numbers))
    days = {"a": say.day(old["last_seen"]), "b": say.day(new["first_seen"])}
    yield Text(say("It changed between {a} and {b}.", **days))
    for change in found["changes"]:
        kind = _KINDS[
            change["status"] if change["status"] in ("suspected", "dismissed") else change["kind"]
        ]
        title = REGRESSIONS[change["key"]].title(say.language)
        yield Heading(f"{kind.say(say.language)}: {title}", 2)
        yield from (Quote(q, say("It said")) for q in change["before"][:1])
        yield from (
            Quote(q, say("It then said", context="evidence pack")) for q in change["after"][:1]
        )
    yield Heading(say("Word by word", context="evidence pack"), 2)
    yield Redline([(piece["kind"], piece["text"]) for piece in found["diff"]])
