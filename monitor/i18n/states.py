"""A check's state, reason and origin, in words for people."""

from collections.abc import Sequence

from crawler.reasons import describe
from documents.messages import Message

STATES = {
    "ok": Message("Arabic policy read"),
    "not_arabic": Message("Policy not in Arabic"),
    "no_policy": Message("No policy found"),
    "blocked": Message("Blocked"),
    "unreachable": Message("Unreachable"),
    "unreadable": Message("Unreadable"),
    "pending": Message("Not checked yet"),
}
OUTAGE = "outage"  # a reason that only the history gives
_OUTAGE = Message("Most sites seemed to lose their policy at once, so the fault is probably ours")
ORIGINS = {
    "live": Message("Live check"),
    "file": Message("Imported file"),
    "warc": Message("Web archive file"),
    "wayback": Message("Wayback Machine"),
    "supplied": Message("Supplied copy"),
    "review": Message("Reviewer's decision"),
}


def explain_reason(reason: str, detail: str, language: str) -> str:
    if reason == "pending":
        return STATES[reason].say(language)
    if reason == OUTAGE:
        return _OUTAGE.say(language)
    return describe(reason, detail, language)


def explain_trail(trail: Sequence[Sequence[str]], language: str) -> list[dict[str, str]]:
    """From the stored steps of a visit."""
    return [
        {
            "url": url,
            "via": explain_reason(via, "", language),
            "outcome": explain_reason(outcome, detail, language),
        }
        for url, via, outcome, detail in trail
    ]
