"""How every paper speaks of concerns."""

from collections.abc import Iterable

from classifier.catalogue import CONCERNS
from documents.messages import Message
from monitor.i18n.formatter import NOTHING, Formatter

CONCERNS_ARE = Message(
    "A concern is a clause that appears to be at odds with the article beside it. It is shown so "
    "that a person reads it, and is no ruling."
)


def concern_titles(say: Formatter, keys: Iterable[str] | None) -> str:
    if keys is None:
        return say("Not assessed", context="concerns")
    return "\n".join(CONCERNS[key].title(say.language) for key in keys) or NOTHING


def with_document(site: str, side_document: str | None) -> str:
    return f"{site}: {side_document}" if side_document else site
