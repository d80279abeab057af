"""Reading a page together with the file or pictures in which it shows its policy."""

from dataclasses import replace

from crawler.discovery import tasks
from crawler.discovery.answers import by_status
from crawler.discovery.outcome import Known, Look, Outcome, digest_of
from crawler.jobs import Step
from crawler.reasons import Failure
from crawler.web import Page, Web


async def with_attachments(web: Web, first: Outcome, known: Known, trail: list[Step]) -> Outcome:
    """A flip-book's PDF, a scan's pages, or an online editor's export."""
    if not (first.page and first.parts):
        return first
    try:
        pages = first.page.files[:1] or [await _get(web, url) for url in first.survey.attachments]
    except Failure as failure:
        is_all_there_is = not first.is_policy and failure.reason != "not_found"
        return replace(first, reading=failure.reading) if is_all_there_is else first
    if not pages:
        return first
    digest = digest_of(first.digest, *(page.body for page in pages))
    if digest == known.digest:
        return replace(first, reading=known.reading, digest=digest, unchanged=True)
    parts = (*first.parts, *(page.as_part() for page in pages))
    reading = await web.compute(tasks.read_policy, parts)
    whole = replace(first, reading=reading, parts=parts, digest=digest, look=Look.DONE)
    is_fuller = whole.length > first.length
    trail += [
        Step(page.url, "download", "joined" if is_fuller else "not_a_policy") for page in pages
    ]
    return whole if is_fuller or (whole.is_failure and not first.is_policy) else first


async def _get(web: Web, url: str) -> Page:
    page = await web.fetch(url)
    if refusal := by_status(page):
        raise Failure(refusal.reason, refusal.detail)
    return page
