"""Addresses that no page linked to."""

import html
import re
import zlib
from collections.abc import Iterator
from urllib.parse import urldefrag, urlsplit

from crawler.discovery import labels
from crawler.discovery.leads import Lead, Rank, Target
from crawler.platforms import PLATFORMS, platforms_in
from crawler.urls import absolute, is_file, label_of_domain, looks_arabic
from crawler.web import Page

_USUAL = ("privacy", "ar/privacy", "سياسة-الخصوصية")
_USUAL_ELSEWHERE = (
    "ar/Pages/PrivacyPolicy.aspx",
    "policies/privacy-policy",
    "pages/privacy-policy",
)
_ENGLISH = re.compile(r"(?<![a-z0-9])(?:english|eng|en)(?:([-_])(?:us|gb))?(?![a-z0-9])", re.I)
_LOCATION = re.compile(r"<(?:\w+:)?loc>\s*(?:<!\[CDATA\[)?\s*([^<\]]{1,2000})")
_MOST_LISTED = 10_000
_SITEMAP_BYTES = 20_000_000


def usual_paths(home: Page, root: str) -> Iterator[Lead]:
    """Likeliest first, in the style of the site's own addresses."""
    suffix = ".html" if re.search(rb"""href=["'][^"':]*\.html["'#]""", home.body) else ""
    suffix = suffix or (
        ".php" if re.search(rb"""href=["'][\w/.-]*\w\.php["']""", home.body) else ""
    )
    likely = [path for name in platforms_in(home) for path in PLATFORMS[name].paths]
    likely += [f"ar/privacy-policy{suffix}", f"privacy-policy{suffix}"]
    if looks_arabic(urlsplit(home.url).path) and (beside := absolute(home.url, likely[-1])):
        likely.insert(-2, beside)
    usual = [path + suffix for path in _USUAL]
    usual += ["privacy-policy"] if suffix else []
    usual += [] if len(likely) > 3 else [*_USUAL_ELSEWHERE, "privacy-policy.html", "privacy.html"]
    for rank, paths in ((Rank.LIKELY_PATH, likely), (Rank.USUAL_PATH, usual)):
        for path in paths:
            yield Lead(rank, Target(absolute(root, path) or root), "usual_path")


def other_name(url: str) -> str | None:
    scheme, _, rest = url.partition("://")
    if rest.startswith("www."):
        return f"{scheme}://{rest[4:]}"
    return f"{scheme}://www.{rest}" if label_of_domain(url) else None


def other_scheme(url: str) -> str:
    scheme, _, rest = url.partition("://")
    return f"{'http' if scheme == 'https' else 'https'}://{rest}"


def arabic_twins(url: str, root: str) -> Iterator[Lead]:
    """Where the Arabic version of a page in another language usually is."""
    url = urldefrag(url).url
    root = root if url.startswith(root) else absolute(url, "/") or root
    rest = url.removeprefix(root)
    path, mark, query = rest.partition("?")
    if _ENGLISH.search(rest):
        twins = [_ENGLISH.sub(_in_arabic, rest), _ENGLISH.sub("", rest).lstrip("/")]
    elif looks_arabic(rest):
        twins = []
    else:
        dashed, lined = (re.sub(r"(\.\w+|/)?$", rf"{j}ar\1", path, count=1) for j in "-_")
        twins = [f"ar/{rest}", dashed + mark + query, *([lined] if "." in path else [])]
        twins += [] if is_file(url) else [f"{rest}{'&' if mark else '?'}lang=ar"]
    for twin in twins:
        yield Lead(Rank.TWIN, Target(root + twin), "arabic_twin")


def _in_arabic(english: re.Match[str]) -> str:
    if english[1]:
        return f"ar{english[1]}{'SA' if english[0][-1].isupper() else 'sa'}"
    arabic = "arabic" if len(english[0]) > 3 else "ar"
    return (
        arabic.upper()
        if english[0].isupper()
        else arabic.title()
        if english[0].istitle()
        else arabic
    )


def sitemap_leads(body: bytes, url: str) -> list[Lead]:
    if body.startswith(b"\x1f\x8b"):
        try:
            body = zlib.decompressobj(31).decompress(body, _SITEMAP_BYTES)
        except zlib.error:
            return []
    text = body.decode(errors="replace")
    listed = _LOCATION.findall(text) or re.findall(r"^https?://\S+", text, re.M)
    is_index = "<sitemapindex" in text[:2000]
    if not is_index:
        listed = [
            each for each in listed if re.search(r"priv|protect|%d8|[\u0621-\u064a]", each, re.I)
        ]
    addresses = list(
        filter(None, (absolute(url, html.unescape(each)) for each in listed[:_MOST_LISTED]))
    )
    if is_index:
        addresses.sort(
            key=lambda each: (not re.search("page|static|polic", each), "product" in each)
        )
        return [
            Lead(Rank.SITEMAP, Target(each), "sitemap", to_policy=False) for each in addresses[:2]
        ]
    named = [each for each in addresses if labels.address_rank(each) >= Rank.LINKED]
    named.sort(key=lambda each: (not looks_arabic(each), len(each), each))
    return [Lead(Rank.IN_SITEMAP, Target(each), "in_sitemap") for each in named[:3]]
