"""Why a visit ended as it did and why each page was tried, in words for people."""

from documents import reasons as of_documents
from documents.messages import Message
from documents.snapshot import Reading, State

_BY_STATE: dict[State, dict[str, Message]] = {
    State.NOT_ARABIC: {
        "language_flip": Message(
            "The policy was in Arabic, but came in another language this time"
        ),
    },
    State.NO_POLICY: {
        "none_found": Message(
            "No privacy policy was found in the site's links, sitemap or usual addresses"
        ),
        "not_found": Message("The page does not exist"),
        "redirected_home": Message("The address leads back to the home page"),
        "redirected_to_error": Message("The address leads to a “not found” page"),
        "not_separate": Message("The address gives the site's main policy, and no other document"),
        "another_company": Message("The policy is another company's"),
    },
    State.BLOCKED: {
        "robots_disallowed": Message("The site's robots.txt forbids the visit"),
        "forbidden": Message("The site refused the visit"),
        "rate_limited": Message("The site asked Marsad to come back later"),
        "long_crawl_delay": Message(
            "The pauses that the site asks for do not fit in crawl.site_seconds"
        ),
        "address_refused": Message("The address is outside crawl.allow_networks"),
    },
    State.UNREACHABLE: {
        "bad_address": Message("The address is not a valid http or https one"),
        "dns_failed": Message("The domain name was not found"),
        "connection_failed": Message("The connection failed"),
        "tls_failed": Message("A verified secure connection could not be made"),
        "proxy_failed": Message("The outbound proxy failed"),
        "timeout": Message("The site did not answer in time"),
        "http_error": Message("The site answered with an error"),
        "stand_in": Message("One short page answers for both the home page and the policy"),
        "home_missing": Message("The home page does not exist"),
        "robots_unavailable": Message(
            "The site answered robots.txt with an error, so it may not be visited"
        ),
        "too_many_redirects": Message("The redirects do not end"),
        "not_archived": Message("The archive has no copy of a page that may hold the policy"),
        "pinned_broken": Message(
            "The pinned address holds no policy, but the site has one elsewhere"
        ),
        "site_left": Message(
            "The address now leads to another site. "
            "If the organisation has moved there, change the site's address"
        ),
        "site_deadline": Message("The site used up the time allowed for it"),
        "request_budget": Message("The site used up the requests allowed for it"),
        "pass_deadline": Message("The pass ran out of time before this site was done"),
        "crawler_failed": Message("Marsad failed while visiting; the fault is not the site's"),
    },
    State.UNREADABLE: {
        "needs_browser": Message(
            "The site needs a browser, and none is installed or crawl.browser is “never”"
        ),
        "browser_failed": Message("The browser could not show the page"),
        "collapsed": Message(
            "A few lines stand in the policy's place. They count as a new version if they stay"
        ),
        "owner_unconfirmed": Message(
            "The linked policy is on another domain and does not name this site. "
            "Pin it if it is the organisation's"
        ),
        "part_missing": Message("One of the policy's pages is missing"),
    },
}

_TRAIL = {
    "home": Message("The home page"),
    "pinned": Message("The pinned address"),
    "remembered": Message("Where the policy was last found"),
    "link": Message("A link that names a privacy policy"),
    "button": Message("A button that names a privacy policy"),
    "download": Message("A file offered as the policy"),
    "hreflang": Message("The page's declared Arabic version"),
    "language_switch": Message("The switch to Arabic"),
    "arabic_twin": Message("A likely address of the Arabic version"),
    "arabic_home": Message("The usual address of an Arabic site"),
    "hub": Message("A page that may list policies"),
    "terms": Message("The terms, which may hold the policy"),
    "frame": Message("A frame of the page"),
    "sitemap": Message("The sitemap"),
    "in_sitemap": Message("An address in the sitemap"),
    "usual_path": Message("A usual address for a policy"),
    "scripts": Message("The page with its scripts run"),
    "sub_page": Message("A further page of the policy"),
    "searched": Message("Its links were read"),
    "joined": Message("It was read as part of the policy"),
    "unchanged": Message("It has not changed"),
}

_OWN = {key: said for reasons in _BY_STATE.values() for key, said in reasons.items()}
REASONS = of_documents.REASONS | _OWN | _TRAIL
STATE_OF = of_documents.STATE_OF | {key: state for state in _BY_STATE for key in _BY_STATE[state]}


def describe(reason: str, detail: str = "", language: str = "en") -> str:
    """A reading's reason, or a trail's `via` or `outcome`. An unknown key is shown as it is."""
    said = REASONS[reason].say(language) if reason in REASONS else reason
    return f"{said} ({detail})" if detail else said


def because(reason: str, detail: str = "") -> Reading:
    return Reading(STATE_OF[reason], reason, detail)


class Failure(Exception):
    """A page could not be had. `reason` is a key of the reasons table."""

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail

    @property
    def reading(self) -> Reading:
        return because(self.reason, self.detail)
