"""Words for the keys that several pages show."""

from collections.abc import Mapping
from typing import Any

from babel.units import format_unit

from classifier.catalogue import LEVELS
from documents.messages import Message
from monitor.history.timeline import Standing

STANDINGS = {  # in the order of `Standing`
    "assessed": Message("Assessed"),
    "not_arabic": Message("No Arabic policy"),
    "no_policy": Message("No policy"),
    "unread": Message("Not read lately"),
    "not_observed": Message("Not yet observed"),
}
STANDING_KEYS = [standing.name.lower() for standing in Standing]
STATE_TONES = {"ok": "good", "no_policy": "bad", "pending": "plain"}
CHANGES = {
    "regression": Message("Regression"),
    "weakened": Message("Weakened, for review"),
    "improvement": Message("Improvement"),
    "restored": Message("Restored"),
    "reworded": Message("Reworded, and still stands"),
    "unconfirmed": Message("Missing, but not on the next fetch"),
    "baseline": Message("Differs on the page now read"),
}
STATUSES = {
    "suspected": Message("Awaiting a second fetch"),
    "doubtful": Message("Doubtful, for review"),
    "open": Message("Open", context="regression"),
    "restored": Message("Since restored"),
    "dismissed": Message("Dismissed"),
}
GROUPS = {  # of findings, by level
    "policy": Message("Required in the policy (Article 12)"),
    "category": Message("The nine topics"),
    "notice": Message("Owed at collection, perhaps elsewhere"),
    "advised": LEVELS["advised"],
}
VERDICTS = {  # by a review's subject: if it does not hold, and if it does
    "finding": (Message("Not found"), Message("Found")),
    "regression": (STATUSES["dismissed"], Message("A regression")),
    "no_policy": (Message("Not established"), STANDINGS["no_policy"]),
}
ORDERS = {
    "urgency": Message("Most urgent"),
    "best": Message("Highest score"),
    "worst": Message("Lowest score"),
    "concerns": Message("Most concerns"),
    "longest": Message("Longest in this state"),
    "name": Message("Name"),
}
UNITS = {
    "site": Message("By site"),
    "organisation": Message("By organisation"),
}
WITH_REVIEWS = {
    True: Message("With reviews"),
    False: Message("The model's alone"),
}
CHECKS_USED = {
    "all": Message("Live and imported"),
    "live": Message("Live only"),
    "imported": Message("Imported only"),
}
PANEL = Message("Only sites read throughout")
NOT_ASSESSED = Message(
    "Concerns and markers were not assessed: this history was read by a model that did not "
    "look for them."
)
ABOUT_CONCERNS = Message(
    "Clauses to read, as they appear to be at odds with the article beside them. None is "
    "a ruling, and none lowers the score."
)
ROLES = {
    "viewer": Message("Viewer"),
    "reviewer": Message("Reviewer", context="role"),
    "admin": Message("Admin", context="role"),
}
FACTS = {
    "placeholder": Message("Unfilled placeholder"),
    "retention": Message("Data is kept for"),
    "sharing": Message("Sharing"),
    "transfer": Message("Transfer abroad"),
    "date": Message("The policy's own date"),
}
FACT_VALUES = {
    "indefinite": Message("No time limit"),
    "never": Message("Says it does not share"),
    "limited": Message("Only on stated conditions"),
    "no_sale": Message("Says it does not sell"),
    "shares": Message("May share"),
    "advertisers": Message("May share with advertisers"),
    "sells": Message("May sell"),
    "no": Message("Says data stays in the country"),
    "yes": Message("May go abroad"),
}
EXPORTS = {  # the tables that may be chosen
    "sites": Message("Sites"),
    "checks": Message("Checks"),
    "versions": Message("Versions"),
    "findings": Message("Findings"),
    "markers": LEVELS["marker"],
    "concerns": Message("Concerns"),
    "facts": Message("What it states"),
    "changes": Message("Changes"),
    "adoption": Message("Adoption"),
    "data_clauses": Message("Data clauses"),
    "reviews": Message("Reviewers' decisions"),
    "documents": Message("Documents"),
    "side_versions": Message("Versions of other documents"),
    "side_changes": Message("Changes in other documents"),
    "inspections": Message("Inspections"),
    "observations": Message("Observations"),
    "word_counts": Message("Word counts"),
    "trends": Message("Trends"),
}
MEASURES = {  # beside the findings themselves
    "mean_score": Message("Mean weighted score"),
    "any_concern": Message("Policies with a concern"),
    "has_policy": Message("Sites that have a policy"),
    "vague_share": Message("Data clauses that are vague"),
}


def fact_value(kind: str, value: str, language: str) -> str:
    if kind == "retention" and value.isdigit():
        return duration(int(value), language, exact=True)
    known = kind != "placeholder" and value in FACT_VALUES
    return FACT_VALUES[value].say(language) if known else value


def duration(days: int, language: str, exact: bool = False) -> str:
    """In the longest unit that is exact, or else that loses less than a third."""
    for unit, length in (("year", 365), ("month", 30)):
        if days >= length and (days % length == 0 if exact else days >= 3 * length) and days > 30:
            return format_unit(days // length, f"duration-{unit}", locale=language)
    return format_unit(days, "duration-day", locale=language)


def method(asked: Mapping[str, Any], language: str) -> str:
    """How a trend was counted, to stand beside it in print and in a downloaded chart."""
    choices = [UNITS[asked["unit"]], WITH_REVIEWS[asked["reviews"]], CHECKS_USED[asked["origin"]]]
    return " · ".join(words.say(language) for words in choices + [PANEL] * asked["panel"])
