"""Telling a site that has moved to another domain from a domain that has changed hands."""

from crawler.discovery.labels import plain
from crawler.discovery.memory import Memory
from crawler.discovery.names import mentions
from crawler.discovery.outcome import Outcome
from crawler.discovery.ownership import Owner
from crawler.urls import domain_of, root_of


def has_left(url: str, memory: Memory, old: Owner, new: Owner, outcome: Outcome) -> bool:
    """`old` is who the site was before this visit, and `new` what its home page says now."""
    was_known = bool(memory.home or memory.text)
    earlier = [url, memory.home or (memory.target.url if memory.target else "")]
    if not (was_known and new.home_url) or domain_of(new.home_url) in map(domain_of, earlier):
        return False
    if memory.has_text_of(outcome) or (outcome.unchanged and new.holds(outcome.url)):
        return False
    document = outcome.reading.document
    before = Owner([root_of(each) for each in earlier if each], old.names, old.owners)
    return not (
        mentions(" | ".join([*new.titles, *new.owners]), [*old.names, *old.owners])
        or before.is_named_by(new.home_url, plain(document.text) if document else "")
    )
