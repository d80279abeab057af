"""Fetching a policy's frames and sub-pages, and reading them with it as one document."""

import string
from dataclasses import replace

from crawler.discovery import tasks
from crawler.discovery.answers import by_destination, by_status
from crawler.discovery.kinds import kind_of, kind_of_text
from crawler.discovery.outcome import Known, Look, Outcome, Survey, digest_of, is_failure
from crawler.jobs import Step
from crawler.reasons import Failure
from crawler.urls import identity, path_of, root_of
from crawler.web import Page, Web
from documents.kinds import Kind
from documents.snapshot import Reading, State

_MOST_CHAPTERS = 12  # a page that links to more is the index of a whole section of the site
_MOST_PAGES = 20
_DEAD = ("not_found", "soft_404", "redirected_home", "redirected_to_error")
_NEVER_SHOWN = (
    *("login_wall", "forbidden", "robots_disallowed", "address_refused"),
    *("unsupported_format", "needs_browser"),
)


async def join_pages(web: Web, first: Outcome, known: Known, trail: list[Step]) -> Outcome:
    """Raises `Failure` rather than let a policy be read with a page missing."""
    waiting = list(first.survey.further)
    is_index = len({path_of(url).rstrip(string.digits) for url in waiting}) > _MOST_CHAPTERS
    if not waiting or is_index or (first.is_failure and first.reading.reason != "half_rendered"):
        return first
    parts, digests, seen = list(first.parts), [first.digest], {identity(first.url)}
    missing, look = dict(first.missing), first.look
    for url in waiting:  # grows as each page links to the next
        if identity(url) in seen:
            continue
        if len(seen) > _MOST_PAGES:
            raise Failure("over_limit", f"more than {_MOST_PAGES} pages")
        seen.add(identity(url))
        page, found, reading = await _further_page(web, url, first)
        if _is_a_document_apart(reading, first) and identity(url) not in known.parts:
            continue
        usable = not (reading.reason in _DEAD or is_failure(reading))
        trail.append(Step(url, "sub_page", "joined" if usable else reading.reason))
        if not usable:
            _insist_on(url, reading, first, known)
        elif page and found.digest not in digests:
            parts.append(page.as_part())
            digests.append(found.digest)
            waiting += [*found.further, *page.onward]
            missing |= page.missing
            look = Look.NOT_YET if found.has_scripts and not page.rendered else look
    if len(parts) == 1:
        return first
    reading = await web.compute(tasks.read_policy, parts)
    return replace(
        first,
        reading=reading,
        parts=tuple(parts),
        digest=digest_of(*digests),
        look=look,
        missing=missing,
    )


def _is_a_document_apart(reading: Reading, first: Outcome) -> bool:
    """An app's or applicants' policy under the same address is no chapter of the customers'."""
    kind = kind_of_text(reading.document) if reading.document else None
    return kind in (Kind.APP, Kind.APPLICANTS) and kind is not kind_of(first, first.url)


async def _further_page(web: Web, url: str, first: Outcome) -> tuple[Page | None, Survey, Reading]:
    """It is read in full if the first page was."""
    first_url, in_full = first.url, first.page is not None and first.page.rendered
    try:
        page = await web.fetch(url)
        found = await web.compute(tasks.survey_sub_page, page.as_part(), first_url)
        is_shell = found.reading is not None and found.reading.reason == "script_shell"
        is_open = found.reading is not None and found.reading.state is not State.BLOCKED
        if page.status == 200 and (is_shell or (in_full and is_open and found.has_scripts)):
            page = await web.render(page, in_full=True)
            found = await web.compute(tasks.survey_sub_page, page.as_part(), first_url)
    except Failure as failure:
        return None, Survey(), failure.reading
    assert found.reading
    reading = by_status(page, found.reading) or found.reading
    return page, found, by_destination(url, page, [root_of(first_url)], reading)


def _insist_on(url: str, reading: Reading, first: Outcome, known: Known) -> None:
    """A page that visitors never see is no part of the policy; one that is down may be."""
    was_part = identity(url) in known.required_parts
    if reading.reason in _DEAD:
        if was_part:
            raise Failure("part_missing", url)
    elif was_part or not first.is_policy or reading.reason not in _NEVER_SHOWN:
        raise Failure(reading.reason, reading.detail)
