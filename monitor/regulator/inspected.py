"""The observations that stand on a site, for its letter and its evidence pack."""

from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import unquote

from sqlalchemy import Connection, select

from db import tables as t
from monitor.i18n.formatter import Formatter
from monitor.inspections.catalogue import ADVICE
from monitor.inspections.records import load_inspections
from monitor.rendering.printouts import Block, Fields, Heading, Quote, Text


def seen_on_the_site(
    say: Formatter, standing: Sequence[dict[str, Any]], with_advice: bool = False
) -> Iterator[Block]:
    """`standing` is from `site_observations`."""
    for each in standing:
        yield Heading(say("Seen on the site: {title}", title=each["title"]), 2)
        said = say(
            "We opened the site on {day} as a first-time visitor, and filled in and accepted "
            "nothing. See {citation}.",
            day=say.both_calendars(each["last_seen"]),
            citation=each["citation"],
        )
        yield Text(said, "lead_in")
        for seen in each["seen"]:
            yield Fields([(say("Address"), unquote(seen["page"]))])
            yield Text(seen["text"])
        yield from (Quote(quote, say("The policy says")) for quote in each["denials"])
        if with_advice:
            yield Text(say("Proposed: {remedy}", remedy=ADVICE[each["key"]].say(say.language)))


def inspection_files(connection: Connection, site_id: int) -> Iterator[tuple[str, bytes]]:
    """All that each visit recorded, named by its time in UTC."""
    names = {}
    for visit in load_inspections(connection, site_id):
        names[visit.id] = f"inspections/{visit.at:%Y%m%dT%H%M%SZ}-{visit.id}"
        yield f"{names[visit.id]}.json", visit.seen.encode()
    pictures = select(t.screenshots).where(t.screenshots.c.inspection_id.in_(names))
    yield from ((f"{names[number]}.jpg", jpeg) for number, jpeg in connection.execute(pictures))
