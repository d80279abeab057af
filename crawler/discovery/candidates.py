"""The documents that a search saw beside a site's main one."""

from collections.abc import Iterator
from urllib.parse import urldefrag

from crawler.discovery.kinds import kind_of, kind_of_link
from crawler.discovery.memory import Memory
from crawler.discovery.outcome import Mention, Outcome
from crawler.discovery.ownership import Owner
from crawler.jobs import Sibling
from crawler.urls import identity, is_file, is_route, looks_arabic
from documents.arabic import has_arabic
from documents.kinds import Kind
from documents.snapshot import State

_MOST = 8


def siblings_of(
    main: Outcome | None, seen: list[Outcome], memory: Memory, owner: Owner
) -> tuple[Sibling, ...]:
    """`seen` is all that a search opened, and `memory` already describes `main`."""
    own = {*memory.addresses, identity(main.target.url)} if main else set()
    found: dict[object, Sibling] = {}
    for sibling in _candidates(seen, memory, owner.roots[-1]):
        address = identity(sibling.url)
        if address not in own and owner.may_publish_at(sibling.url):
            own.add(address)
            found.setdefault(
                (sibling.edition, sibling.kind) if sibling.edition else address, sibling
            )
    return tuple(sorted(found.values(), key=lambda each: not each.edition)[:_MOST])


def _candidates(seen: list[Outcome], memory: Memory, home: str) -> Iterator[Sibling]:
    """The surest English edition comes first."""
    main_kind = Kind(memory.kind) if memory.kind and memory.language == "ar" else None
    opened = {identity(each.target.url): each for each in seen if each.is_policy}
    for outcome in opened.values():
        if outcome.reading.state is State.NOT_ARABIC and kind_of(outcome, home) is main_kind:
            yield Sibling(outcome.url, memory.kind, "en")
    on_its_page = [Mention(*each) for each in memory.mentions]
    around = [each for outcome in seen if _lists(outcome) for each in outcome.survey.mentions]
    for mention in [each for each in (*around, *on_its_page) if not each.is_edition]:
        if sibling := _sibling(mention, opened.get(identity(mention.url)), main_kind, home):
            yield sibling
    if main_kind:
        yield from (Sibling(each.url, main_kind, "en") for each in on_its_page if each.is_edition)


def _lists(outcome: Outcome) -> bool:
    return not (outcome.is_policy and outcome.lead.to_policy)


def _sibling(
    mention: Mention, opened: Outcome | None, main_kind: Kind | None, home: str
) -> Sibling | None:
    url, label = mention.url, mention.label
    url = url if is_route(url) else urldefrag(url).url
    kind = kind_of(opened, home) if opened else kind_of_link(label, url, home) or Kind.GENERAL
    if kind is not Kind.GENERAL:
        return Sibling(url, kind, "", label)
    if not main_kind:
        return None
    if not (has_arabic(label) or looks_arabic(url)):
        return Sibling(url, main_kind if main_kind.breadth else kind, "en")
    # A file under a plain title is the main policy once more, for printing.
    if is_file(url):
        return None
    return Sibling(url, Kind.OTHER if main_kind is kind else kind, "", label)
