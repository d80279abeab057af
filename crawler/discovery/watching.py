"""Noticing cheaply that a site's links to its policy have changed, while the old page stays up."""

import re
from collections.abc import Iterator
from contextlib import suppress

from crawler.discovery.outcome import digest_of
from crawler.reasons import Failure
from crawler.urls import absolute, domain_of, identity
from crawler.web import Page, Web

_ARABIC_WORDS = ("خصوصي", "سرية", "حماية البيانات")
_WORDS = (
    b"privacy",
    b"%d8%ae%d8%b5%d9%88%d8%b5",
    b"&#x62e;&#x635;&#x648;&#x635;",
    b"&#1582;&#1589;&#1608;&#1589;",
    *(word.encode(encoding) for word in _ARABIC_WORDS for encoding in ("utf-8", "cp1256")),
)
_ANCHOR_BYTES = 600
_MOST_MENTIONS = 40
_HREF = re.compile(rb"""\shref\s*=\s*["']?([^"'>\s]+)""", re.I)
_BUNDLE = re.compile(rb"""src=["']?([^"'>\s]{0,200}\.js)\b""")
_SHELL_LINKS = 3

Watched = dict[str, list[str]]  # each page's address, to its ETag and the digest of its links


def mark_of(page: Page) -> list[str]:
    """From the bytes alone: parsing every home page at every check would double a pass's cost."""
    body = page.body.lower()
    links = {absolute(page.url, each.decode(errors="replace")) for each in _links_in(body)}
    named = sorted(identity(link).partition("/!ut/")[0] for link in links if link)
    # An application's links are in its scripts, whose names change with each release.
    is_shell = not named and body.count(b"<a ") < _SHELL_LINKS
    digest = digest_of(domain_of(page.url), *named, *(_BUNDLE.findall(body) if is_shell else ()))
    etag = page.headers.get("etag", "")
    return [etag if etag.isprintable() else "", digest[:16]]


async def marks_now(web: Web, watched: Watched) -> Watched:
    """A page that fails says nothing, so it keeps its mark."""
    marks = dict(watched)
    for url, (etag, _) in watched.items():
        with suppress(Failure):
            page = await web.fetch(url, {"if-none-match": etag} if etag else None)
            if page.status in (200, 404, 410):
                marks[url] = mark_of(page)
    return marks


def have_changed(before: Watched, after: Watched) -> bool:
    return any(before[url][1] != after[url][1] for url in before)


def _links_in(body: bytes) -> Iterator[bytes]:
    for word in _WORDS:
        place = len(body)
        for _ in range(_MOST_MENTIONS):  # from the foot of the page
            if (place := body.rfind(word, 0, place)) < 0:
                break
            start = body.rfind(b"<a ", max(place - _ANCHOR_BYTES, 0), place)
            is_inside = start >= 0 and body.find(b"</a", start, place) < 0
            if is_inside and (href := _HREF.search(body, start, start + _ANCHOR_BYTES)):
                yield href[1]
