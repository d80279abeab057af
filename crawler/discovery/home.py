"""Opening a site's home page, at the other spellings of its address if need be."""

from collections.abc import Iterator

from crawler.discovery.guesses import other_name, other_scheme
from crawler.discovery.leads import Lead, Rank, Target
from crawler.discovery.opener import Opener
from crawler.discovery.outcome import Outcome
from crawler.reasons import because

_NO_SERVER = ("connection_failed", "timeout", "proxy_failed")
_MISSING = ("not_found", "soft_404")
_NO_SITE = (
    *_NO_SERVER,
    *_MISSING,
    *("dns_failed", "tls_failed", "http_error", "robots_unavailable", "forbidden"),
    *("too_many_redirects", "parked_domain", "error_page"),
)


async def open_home(opener: Opener, url: str, was_secure: bool) -> Outcome:
    """Many domains answer only with www. or only without, and some only on http.

    If none answers, the fault at the given address is the one reported.
    """
    tried = [await _open(opener, url)]
    for other in _other_spellings(url, tried, was_secure):
        tried.append(home := await _open(opener, other))
        if home.parts and home.reading.reason not in _NO_SITE:
            return home
    if (home := tried[0]).reading.reason in _MISSING:
        home.reading = because("home_missing", home.reading.detail)
    return home


def _other_spellings(url: str, tried: list[Outcome], was_secure: bool) -> Iterator[str]:
    """`tried` grows as each is opened. A site once read over https is never read over http."""
    if tried[0].reading.reason not in _NO_SITE:
        return
    if other := other_name(url):
        yield other
    if not (was_secure and url.startswith("https:")) and not any(map(_has_bad_certificate, tried)):
        yield from [other_scheme(each.target.url) for each in tried if _has_no_server(each)]


def _has_no_server(home: Outcome) -> bool:
    return home.reading.reason in (*_NO_SERVER, "tls_failed")


def _has_bad_certificate(home: Outcome) -> bool:
    return home.reading.reason == "tls_failed" and home.reading.detail.startswith("certificate")


async def _open(opener: Opener, url: str) -> Outcome:
    return await opener.open(Lead(Rank.KNOWN, Target(url), "home", to_policy=False))
