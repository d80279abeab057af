"""When a page that shows no policy is worth opening in the browser."""

from crawler.discovery.answers import by_status
from crawler.discovery.outcome import UNFILLED, Outcome, Survey
from crawler.urls import is_route
from documents.snapshot import State

# An introduction, or the first of a legal page's tabs.
_MAY_HIDE_ONE = ("not_a_policy", "article", "policy_link", "terms_page", "returns_page")


def needs_browser(plain: Outcome) -> bool:
    assert plain.page
    if plain.reading.reason == "not_found":  # some hosts serve an application's routes as 404s
        return plain.target.render and _is_shell(plain.survey)
    if by_status(plain.page) or plain.reading.state in (State.BLOCKED, State.UNREACHABLE):
        # A challenge is never run. A sign-in page may have the policy behind a button.
        return plain.reading.reason == "login_wall" and plain.target.render and bool(plain.parts)
    if plain.target.render or is_route(plain.target.url):
        return True
    unfilled = plain.reading.reason in UNFILLED and plain.survey.has_scripts
    return plain.lead.to_policy and unfilled and not plain.survey.offers_file


def may_need_browser(plain: Outcome) -> bool:
    """Scripts may yet add the policy or its other tabs, perhaps once cookies are accepted."""
    found, reason = plain.survey, plain.reading.reason
    if not plain.lead.claims_policy or found.offers_file:
        return False
    if reason == "not_found":
        return _is_shell(found)
    scripted = found.has_scripts and reason in _MAY_HIDE_ONE
    return scripted or found.has_unfilled_tabs or reason == "cookie_page"


def _is_shell(found: Survey) -> bool:
    return found.reading is not None and found.reading.reason == "script_shell"


def is_half_rendered(rendered: Outcome) -> bool:
    assert rendered.page
    found, reason = rendered.survey, rendered.reading.reason
    if reason == "script_shell" and not found.leads:
        return True
    is_unfilled = reason in UNFILLED or (found.has_empty_place and reason in _MAY_HIDE_ONE)
    return rendered.page.incomplete and is_unfilled
