"""The page of an evidence pack that a person reads."""

from collections.abc import Iterable, Iterator
from typing import Any

from classifier.catalogue import ARTICLE_12, CONCERNS, FINDINGS, ITEMS, MARKERS, REGRESSIONS
from classifier.findings import Assessment
from documents.messages import Message
from monitor.history.comparison import compare
from monitor.history.side_documents import side_title
from monitor.history.texts import Texts
from monitor.history.views import load_version, site_versions
from monitor.i18n.formatter import Formatter
from monitor.i18n.states import ORIGINS, explain_reason, explain_trail
from monitor.i18n.typed_dates import day_of
from monitor.inspections.views import STANDS, site_observations
from monitor.regulator.evidence.fruitless import Search
from monitor.regulator.inspected import seen_on_the_site
from monitor.regulator.wording import CONCERNS_ARE, concern_titles, with_document
from monitor.rendering.printouts import (
    Block,
    Grid,
    Heading,
    KeyFigures,
    Picture,
    Printout,
    Quote,
    Redline,
    Text,
)
from monitor.sites.registry import Site

_QUOTES = 2
_KINDS = {
    "regression": Message("Regression"),
    "weakened": Message("Weakened, for review", context="evidence pack"),
    "improvement": Message("Improvement"),
    "restored": Message("Restored", context="evidence pack"),
    "suspected": Message("Not confirmed by a second fetch"),
    "unconfirmed": Message("Missing, but not on the next fetch"),
    "doubtful": Message("Doubtful, and not confirmed by a person"),
    "reworded": Message("Reworded, and still standing"),
    "baseline": Message("Differs because another page or model was used"),
    "dismissed": Message("Dismissed by a reviewer"),
}


def summary_printout(texts: Texts, site: Site, search: Search | None, language: str) -> Printout:
    """`site` is a row of `select_any_status`."""
    settings, now = texts.store.settings, texts.store.clock.now()
    say = Formatter(settings, language)
    versions = list(site_versions(settings, texts.connection, site.id))
    blocks = list(_standing(say, site))
    if search:
        blocks += _search(say, search)
    if versions:
        blocks += _version_table(say, versions)
        blocks += _assessment(say, texts, site.id, len(versions))
    if seen := site_observations(texts.connection, site.id, language, STANDS):
        blocks += [Heading(say("Inspection")), *seen_on_the_site(say, seen)]
    for number in range(len(versions), 1, -1):
        blocks += _difference(say, compare(texts, site.id, (number - 1, number)))
    title = say("Evidence: {name}", name=with_document(site.name, side_title(site, language)))
    footer = say("Marsad, {day}", day=say.day(now))
    return Printout(language, title, say.address(site.url), footer, day_of(now), blocks)


def _standing(say: Formatter, site: Site) -> Iterator[Block]:
    yield Text(
        say(
            "Latest check, {day}: {reason}.",
            day=say.day(site.checked_at),
            reason=explain_reason(site.reason, site.detail, say.language),
        )
    )
    how = say("README.txt says how to check the files of this pack.")
    limit = say("This says what a program found, which is not a legal judgement.")
    yield Text(f"{limit} {how}", "note")


def _version_table(say: Formatter, versions: list[dict[str, Any]]) -> Iterator[Block]:
    yield Heading(say("Versions"))
    headers = [
        *(say("Version"), say("First seen"), say("Last seen")),
        *(say("Origin"), say("Article 12"), say("Concerns"), say("Score"), say("Address")),
    ]
    rows = [
        [
            *(str(each["version"]), say.day(each["first_seen"]), say.day(each["last_seen"])),
            ORIGINS[each["origin"]].say(say.language),
            *(say.number(each["article_12"]), concern_titles(say, each["concerns"])),
            *(say.number(each["score"], 1), say.address(each["policy_url"])),
        ]
        for each in versions
    ]
    yield Grid(headers, rows, (2, 4, 4, 3, 2, 5, 2, 6))


def _assessment(say: Formatter, texts: Texts, site_id: int, number: int) -> Iterator[Block]:
    if not (assessment := load_version(texts, site_id, number).effective):
        return
    yield Heading(say("Findings in version {n}", n=number))
    concerns = [key for key in CONCERNS if key in assessment.present]
    met = len(assessment.present.intersection(ARTICLE_12))
    yield KeyFigures(
        [
            (say.ltr(f"{met}/{len(ARTICLE_12)}"), say("Article 12 disclosures")),
            (
                say.number(
                    len(concerns) if CONCERNS.keys() <= assessment.findings.keys() else None
                ),
                say("Concerns"),
            ),
        ]
    )
    if concerns:
        yield Heading(say("Concerns"), 2)
        yield Text(CONCERNS_ARE.say(say.language), "lead_in")
        yield _items(say, assessment, concerns)
    yield Heading(say("Topics and disclosures"), 2)
    yield _items(say, assessment, FINDINGS)
    if markers := [key for key in MARKERS if key in assessment.findings]:
        yield Heading(say("Which law it names"), 2)
        yield _items(say, assessment, markers)


def _items(say: Formatter, assessment: Assessment, keys: Iterable[str]) -> Grid:
    rows = []
    for key in keys:
        item, finding = ITEMS[key], assessment.findings[key]
        verdict = say("Found") if finding.present else say("Not found", context="evidence pack")
        if finding.reviewed:
            verdict += say("\n(reviewed)")
        elif finding.needs_review:
            verdict += say("\n(in doubt)")
        quotes = "\n".join(finding.evidence[:_QUOTES] if finding.present else ())
        rows.append([item.title(say.language), item.citation(say.language), verdict, quotes])
    headers = [say("Item"), say("Source", context="in the law"), say("Finding")]
    return Grid([*headers, say("The policy's words")], rows, (4, 6, 3, 10))


def _search(say: Formatter, search: Search) -> Iterator[Block]:
    yield Heading(say("Addresses tried on {day}", day=say.day(search.at)))
    steps = explain_trail(search.trail, say.language)
    rows = [[say.address(step["url"]), step["via"], step["outcome"]] for step in steps]
    headers = [say("Address"), say("Why it was tried"), say("Its answer")]
    yield Grid(headers, rows, (1, 1, 1), figures=False)
    yield Heading(title := say("The home page"))
    if not search.home:
        yield Text(say("It was not kept. Check the site again, and make a new pack."))
    elif search.screenshot and search.screenshot_at:
        said = say(
            "The page as it was received on {day}. A browser drew it on {drawn}, with the "
            "styles, scripts and pictures that the site served then.",
            day=say.day(search.at),
            drawn=say.day(search.screenshot_at),
        )
        yield Text(said, "lead_in")
        yield Picture(search.screenshot, title)
    else:
        yield Text(say("It is in this pack, but no browser could take its screenshot."))


def _difference(say: Formatter, found: dict[str, Any]) -> Iterator[Block]:
    old, new = found["from"], found["to"]
    numbers = {"a": old["version"], "b": new["version"]}
    yield Heading(say("From version {a} to {b}", **numbers))
    days = {"a": say.day(old["last_seen"]), "b": say.day(new["first_seen"])}
    ours = say(
        "Marsad changed what it reads between these two versions, which is no change by the site."
    )
    yield Text(ours if found["new_baseline"] else say("It changed between {a} and {b}.", **days))
    for change in found["changes"]:
        is_unsettled = change["status"] in ("suspected", "doubtful", "dismissed")
        kind = _KINDS[change["status" if is_unsettled else "kind"]]
        title = REGRESSIONS[change["key"]].title(say.language)
        yield Heading(f"{kind.say(say.language)}: {title}", 2)
        yield from (Quote(q, say("It said")) for q in change["before"][:1])
        yield from (
            Quote(q, say("It then said", context="evidence pack")) for q in change["after"][:1]
        )
    yield Heading(say("Word by word", context="evidence pack"), 2)
    yield Redline([(piece["kind"], piece["text"]) for piece in found["diff"]])
