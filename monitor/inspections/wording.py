"""An observation's evidence as sentences that say what was seen, for pages, mail and letters."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any
from urllib.parse import unquote, urlsplit

from documents.messages import Message
from monitor.inspections.catalogue import CATEGORIES, FIELDS, OBSERVATIONS
from monitor.inspections.judging import NO_LINK, Evidence


def describe(key: str, stored: Iterable[Mapping[str, str]], language: str) -> dict[str, Any]:
    item, evidence = OBSERVATIONS[key], [Evidence(**each) for each in stored]
    by_page = groupby(evidence, lambda each: each.page)
    return {
        "key": key,
        "title": item.title(language),
        "citation": item.citation(language),
        "seen": [
            {"page": page, "text": _sentence(key, list(own), language)} for page, own in by_page
        ],
        "denials": list(dict.fromkeys(each.denial for each in evidence if each.denial)),
        "subjects": sorted({each.subject for each in evidence}),
    }


def _sentence(key: str, evidence: list[Evidence], language: str) -> str:
    first, joined = evidence[0], Message("; ").say(language).join
    if first.kind == NO_LINK:
        return Message("This page has no link that leads to the Arabic policy.").say(language)
    if first.kind in CATEGORIES:
        parties = joined(_party(each, language) for each in evidence)
        said = Message("Before any choice, this page asked the browser to contact: {parties}.")
        return said.say(language, parties=parties)
    fields = joined(f"{FIELDS[each.kind].say(language)} («{each.name}»)" for each in evidence)
    if key != "insecure_form":
        return Message("A form on this page asks for: {fields}.").say(language, fields=fields)
    said = Message("A form on this page is addressed to {address}, and asks for: {fields}.")
    return said.say(language, fields=fields, address=unquote(first.address))


def _party(evidence: Evidence, language: str) -> str:
    category = CATEGORIES[evidence.kind].say(language)
    return f"{category}: {evidence.name} ({urlsplit(evidence.address).hostname})"
