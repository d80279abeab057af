"""What a response's status and final address say, whatever its text."""

import re
from urllib.parse import urlsplit

from crawler.reasons import because
from crawler.urls import identity, is_home
from crawler.web import Page
from documents.snapshot import Reading, State

_BY_STATUS = {
    401: "login_wall",
    403: "forbidden",
    404: "not_found",
    406: "forbidden",
    410: "not_found",
    429: "rate_limited",
    451: "forbidden",
}
_NAMED_BY_TEXT = (
    *("bot_challenge", "firewall", "waiting_room"),
    *("maintenance", "parked_domain", "provider_notice"),
)
_DESTINATIONS = {
    "redirected_to_error": re.compile(r"\b404\b|not[-_]?found", re.I),
    "maintenance": re.compile(r"maintenance|coming[-_]?soon|/password$", re.I),
    "error_page": re.compile(r"error|\b50[0-4]\b", re.I),
    "login_wall": re.compile(r"log[-_]?[io]n|sign[-_]?in|authenticate|\bsso\b|/auth\b", re.I),
}


def by_status(page: Page, read: Reading | None = None) -> Reading | None:
    """None for a page that was delivered. `read` is what its text says, which may be more exact."""
    if page.headers.get("cf-mitigated") == "challenge" or "x-amzn-waf-action" in page.headers:
        return because("bot_challenge")
    if page.status == 206:
        return because("cut_off")
    if page.status in (200, 203):
        return None
    reason = read.reason if read and read.reason in _NAMED_BY_TEXT else None
    return because(reason or _BY_STATUS.get(page.status, "http_error"), f"HTTP {page.status}")


def by_destination(asked: str, page: Page, roots: list[str], read: Reading) -> Reading:
    """Names a redirect that ended somewhere other than a policy."""
    if identity(asked) == identity(page.url):
        return read
    if read.state is State.NO_POLICY:
        for reason, pattern in _DESTINATIONS.items():
            if pattern.search(urlsplit(page.url).path):
                return because(reason)
    went_home = any(is_home(page.url, root) and not is_home(asked, root) for root in roots)
    no_policy = read.state is State.NO_POLICY or read.reason == "policy_section"
    return because("redirected_home") if went_home and no_policy and "#" not in page.url else read
