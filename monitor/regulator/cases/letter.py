"""The letter to an organisation, as things stand today. A person reviews it, and sends it."""

import io
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import groupby
from pathlib import Path
from typing import Any

from sqlalchemy import select

from classifier.catalogue import Item, cite
from db import tables as t
from documents.errors import InputError
from documents.messages import Message
from monitor.history.case_log import ACTIVE
from monitor.history.changes import ARABIC_GONE, GONE
from monitor.history.gaps import ITEMS
from monitor.history.timeline import LIVE
from monitor.i18n.formatter import Formatter
from monitor.i18n.typed_dates import day_of
from monitor.inspections.catalogue import OBSERVATIONS
from monitor.inspections.views import STANDS, site_observations
from monitor.laws.citations import look_up
from monitor.laws.library import stored_laws
from monitor.regulator.cases.observations import Gap, observations
from monitor.regulator.cases.views import case_view
from monitor.regulator.inspected import seen_on_the_site
from monitor.rendering.printouts import Block, Fields, Heading, Letterhead, Printout, Quote, Text
from monitor.store import Store

Case = dict[str, Any]
_LOGO_PIXELS = (800, 320)


def gaps_to_raise(case: Case) -> list[Gap]:
    """Nothing that is fixed, dismissed or unconfirmed, and nothing once the case has ended."""
    return [gap for gap in case["gaps"] if gap["now"] == "remains" and case["status"] in ACTIVE]


def doubts_in(case: Case) -> list[Gap]:
    """For the person who reviews the letter. The letter itself does not speak of them."""
    return [gap for gap in gaps_to_raise(case) if gap["in_doubt"]]


def draft_letter(store: Store, case_id: int, language: str) -> Printout:
    return LetterWriter(store, language).letter(case_view(store, case_id, language))


class LetterWriter:
    def __init__(self, store: Store, language: str) -> None:
        self._say = Formatter(store.settings, language)
        self._store = store
        self._now = store.clock.now()
        self._laws = stored_laws(store)
        self._options = options = store.settings.letters
        logo = _logo(options.logo) if options.logo else None
        self._head = Letterhead(options.authority.in_language(language), logo)

    def letter(self, case: Case) -> Printout:
        say = self._say
        if case["status"] not in ACTIVE:
            raise InputError(Message("case {number} has ended already", number=case["id"]))
        if not (gaps := gaps_to_raise(case)):
            raise InputError(
                Message(
                    "no gap of case {number} remains, so there is nothing to write about",
                    number=case["id"],
                )
            )
        title = say("Observations on your privacy policy")
        blocks = list(self._opening(case, title))
        cited: list[Item] = []
        for site_id, of_site in groupby(gaps, lambda gap: gap["side_of"] or gap["site_id"]):
            for _, of_document in groupby(of_site, lambda gap: gap["site_id"]):
                blocks += self._of_a_document(case, list(of_document))
            with self._store.reading() as connection:
                seen = site_observations(connection, site_id, say.language, STANDS)
            blocks += seen_on_the_site(say, seen, with_advice=True)
            cited += [OBSERVATIONS[each["key"]] for each in seen]
        blocks += [*self._closing(case), *self._articles(gaps, cited)]
        footer = self._head.sender or title
        return Printout(say.language, title, "", footer, day_of(self._now), blocks, self._head)

    def _of_a_document(self, case: Case, gaps: Sequence[Gap]) -> Iterator[Block]:
        site_id, read_at = gaps[0]["site_id"], gaps[0]["read_at"]
        markers = {m["key"]: m["quotes"] for m in case["markers"] if m["site_id"] == site_id}
        then = t.checks.c.at.between(read_at, read_at + timedelta(seconds=1))
        with self._store.reading() as connection:
            origins = connection.scalars(
                select(t.checks.c.origin).filter_by(site_id=site_id).where(then)
            ).all()
        return observations(self._say, gaps, markers, bool(origins) and LIVE not in origins)

    def _opening(self, case: Case, title: str) -> Iterator[Block]:
        say = self._say
        reference = case["reference"] or str(case["id"])
        yield Fields(
            [
                (say("Reference", context="letter"), reference),
                (say("Date", context="letter"), say.both_calendars(self._now)),
            ]
        )
        yield Text(say("To: {name}", name=case["organisation"]), "strong")
        if addressee := self._options.addressee.in_language(say.language):
            yield Text(say("For the attention of: {position}", position=addressee))
        yield Text(say("Dear Sir or Madam,"))
        yield Text(say("Subject: {title}", title=title), "strong")
        yield Text(
            say(
                "As part of our monitoring of privacy policies, we have looked at what you "
                "publish, in the light of the Personal Data Protection Law and its Implementing "
                "Regulation. We draw your attention to the following."
            )
        )

    def _closing(self, case: Case) -> Iterator[Block]:
        say, options = self._say, self._options
        day = say.both_calendars(case["deadline"])
        if case["deadline"] < self._now:
            request = say(
                "The period set for these observations ended on {day}. Please consider them "
                "without delay, and tell us what you have done.",
                day=day,
            )
        else:
            request = say(
                "Please consider these observations and update what you publish by {day}, after "
                "which we will look again.",
                day=day,
            )
        yield Heading(say("What we ask of you"))
        yield Text(request, "strong")
        yield Text(
            say(
                "The examples are for guidance, and should be fitted to what you really do. If "
                "something is already published, please tell us where. This letter reports what "
                "was found in the text, and is not a legal judgement."
            ),
            "lead_in",
        )
        if contact := options.contact.in_language(say.language):
            yield Fields([(say("Reply to"), contact)])
        yield Text(say("Yours faithfully,"), "lead_in")
        signed = (options.signatory, options.signatory_title, options.authority)
        lines = filter(None, (line.in_language(say.language) for line in signed))
        yield Text("\n\n" + "\n".join(lines), "strong")

    def _articles(self, gaps: Sequence[Gap], cited: Sequence[Item]) -> Iterator[Block]:
        """Those of the laws that are stored. No article asks for Arabic."""
        say = self._say
        keys = {GONE if gap["without_policy"] else gap["key"] for gap in gaps} - {ARABIC_GONE}
        items = [*(ITEMS[key] for key in keys), *cited]
        sources = {s.partition("(")[0] for item in items for s in item.sources.split()}
        quotes = [
            Quote(found.article.text, cite(source, say.language))
            for source in sorted(sources, key=lambda source: (source[0], int(source[1:])))
            if (found := look_up(source, self._laws, say.language))
        ]
        if quotes:
            yield Heading(say("Annex: the articles cited"), new_page=True)
            yield from quotes


def _logo(file: Path) -> bytes:
    """As a small PNG, which Word and a browser both take."""
    from PIL import Image, ImageOps

    try:
        with Image.open(file) as opened:
            image = ImageOps.exif_transpose(opened).convert("RGBA")
    except (OSError, Image.DecompressionBombError):
        raise InputError(
            Message(
                "letters.logo in the settings, {file}, is missing or is no PNG or JPEG picture",
                file=file,
            )
        ) from None
    image.thumbnail(_LOGO_PIXELS)
    image.save(png := io.BytesIO(), "PNG")
    return png.getvalue()
