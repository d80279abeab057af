"""What a policy is checked for, and how the findings add up."""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from documents.messages import Message

Level = Literal["concern", "policy", "category", "notice", "advised", "marker"]
LEVELS: dict[Level, Message] = {  # gravest first
    "concern": Message("Appears to be at odds with the law"),
    "policy": Message("Required in the policy"),
    "category": Message("Topic"),
    "notice": Message("Owed at collection"),
    "advised": Message("Advised, or owed where applicable"),
    "marker": Message("Law named"),
}
SOURCES = {
    "L": Message("PDPL Article {number}"),
    "R": Message("Implementing Regulation Article {number}"),
    "G": Message("SDAIA guideline, section {number}"),
}
_ARABIC_ITEMS = str.maketrans(dict(zip("abcdefghij", [*"أبجد", "هـ", *"وزحطي"], strict=True)))


def cite(source: str, language: str) -> str:
    """A source like "R4(1)(d)". In Arabic no line breaks it, as its halves would be misread."""
    if language != "ar":
        return SOURCES[source[0]].say(language, number=source[1:])
    number = source[1:].translate(_ARABIC_ITEMS).replace("(", " (")
    return SOURCES[source[0]].say(language, number=number).replace(" ", "\N{NO-BREAK SPACE}")


class Item(NamedTuple):
    key: str
    level: Level
    sources: str  # like "L13(3) R4(1)(a)"
    name: Message

    def title(self, language: str) -> str:
        return self.name.say(language)

    def citations(self, language: str) -> list[str]:
        return [cite(source, language) for source in self.sources.split()]

    def citation(self, language: str) -> str:
        return Message("; ").say(language).join(self.citations(language))


def _by_key(*items: Item) -> dict[str, Item]:
    return {item.key: item for item in items}


# In the order of the Saudi Privacy Policy Dataset's labels 1 to 9.
CATEGORIES = _by_key(
    Item("consent", "category", "L5", Message("Consent")),
    Item("collection", "category", "L10 L11 L12", Message("Data collection")),
    Item("retention", "category", "L11 L18", Message("Data retention")),
    Item("protection", "category", "L19", Message("Data protection")),
    Item("sharing", "category", "L15", Message("Data sharing")),
    Item("rights", "category", "L4", Message("Data subject's rights")),
    Item("advertising", "category", "L25 L26", Message("Advertising")),
    Item("breach", "category", "L20", Message("Breach notification")),
    Item("responsibility", "category", "L30", Message("Responsibility")),
)
DISCLOSURES = _by_key(
    Item("purpose", "policy", "L12", Message("Purpose of collection")),
    Item("data_collected", "policy", "L12", Message("Data collected")),
    Item("collection_method", "policy", "L12", Message("How data is collected")),
    Item("processing_method", "policy", "L12", Message("How data is processed")),
    Item("storage", "policy", "L12", Message("How data is stored")),
    Item("destruction", "policy", "L12", Message("Destruction of data")),
    Item("right_informed", "policy", "L4(1)", Message("Right to be informed")),
    Item("right_access", "policy", "L4(2)", Message("Right of access")),
    Item("right_copy", "policy", "L4(3)", Message("Right to a copy")),
    Item("right_correct", "policy", "L4(4)", Message("Right to correction")),
    Item("right_destroy", "policy", "L4(5)", Message("Right to destruction")),
    Item("rights_channel", "policy", "L12", Message("How to exercise rights")),
    Item("legal_basis", "notice", "L13(1)", Message("Legal basis")),
    Item(
        "mandatory_optional",
        "notice",
        "L13(2) L13(5) R4(1)(g)",
        Message("Required or optional data"),
    ),
    Item("controller_identity", "notice", "L13(3) R4(1)(a)", Message("Controller's identity")),
    Item("contact", "notice", "R4(1)(a)", Message("Contact details")),
    Item("recipients", "notice", "L13(4)", Message("Recipients")),
    Item("transfer_abroad", "notice", "L13(4)", Message("Transfer abroad")),
    Item("retention_period", "notice", "R4(1)(d)", Message("Retention period")),
    Item("withdraw_consent", "notice", "R4(1)(f)", Message("Withdrawing consent")),
    Item("dpo", "advised", "R4(1)(b)", Message("Data protection officer")),
    Item("complaint", "advised", "L34 G9", Message("Complaint to the authority")),
    Item("last_updated", "advised", "G2", Message("Date of the policy")),
)
FINDINGS = CATEGORIES | DISCLOSURES
# Which law a policy was written for. They count in no score.
MARKERS = _by_key(
    Item("cites_pdpl", "marker", "L2", Message("Names the PDPL")),
    Item("names_sdaia", "marker", "L30", Message("Names SDAIA")),
    Item("foreign_law", "marker", "L2", Message("Names only a foreign law")),
)
# Clauses that appear to be at odds with the law's text. They count in no score either.
CONCERNS = _by_key(
    Item("rights_waived", "concern", "L4 L34", Message("Rights waived or refused")),
    Item("consent_irrevocable", "concern", "L5(2) R12", Message("Consent cannot be withdrawn")),
    Item("consent_implied", "concern", "R11(1)", Message("Use is taken as consent")),
    Item("open_purpose", "concern", "L11(1) R4(1)(c)", Message("Data used for any purpose")),
    Item("indefinite_retention", "concern", "L11(4) L18", Message("Data kept without limit")),
    Item("free_disclosure", "concern", "L15", Message("Data sold or freely disclosed")),
    Item(
        "forced_marketing", "concern", "L25 L26", Message("Marketing forced, or on sensitive data")
    ),
    Item("slow_response", "concern", "R3(1)(a)", Message("Requests answered too slowly")),
    Item("breach_untold", "concern", "L20 R24", Message("Leaks not reported in time")),
    Item("security_disclaimed", "concern", "L19 L40", Message("Duty to protect data disclaimed")),
    Item("law_disclaimed", "concern", "L2", Message("The PDPL is said not to apply")),
)
# All that an assessment answers. Stored sets of keys are bits in this order, so add at the end.
ITEMS = FINDINGS | MARKERS | CONCERNS
WEAKER_PROMISE = "promise_weakened"  # the key of any loss that has no other
_OTHER_REGRESSIONS = _by_key(
    Item("policy_gone", "policy", "L12", Message("Policy no longer found")),
    Item("arabic_gone", "notice", "L12", Message("Arabic policy no longer found")),
    Item("retention_longer", "notice", "L18 R4(1)(d)", Message("Data kept longer")),
    Item("sharing_widened", "notice", "L13(4) L15", Message("Sharing widened")),
    Item("transfer_started", "notice", "L13(4) L29", Message("Data now goes abroad")),
    Item("vagueness", "advised", "L12", Message("Data clause made vague")),
    Item(WEAKER_PROMISE, "notice", "L12", Message("Promise weakened")),
)
REGRESSIONS = FINDINGS | CONCERNS | _OTHER_REGRESSIONS
ARTICLE_12 = tuple(key for key, item in DISCLOSURES.items() if item.level == "policy")

# A category's number of aspects.
DEFAULT_WEIGHTS: dict[str, float] = dict.fromkeys(CATEGORIES, 1.0) | {
    "collection": 3.0,
    "rights": 3.0,
    "advertising": 2.0,
    "breach": 2.0,
}
RANKS = {
    "none": Message("None"),
    "weak": Message("Weak"),
    "moderate": Message("Moderate"),
    "mostly": Message("Mostly covered"),
}


def score(present: Collection[str], weights: Mapping[str, float] = DEFAULT_WEIGHTS) -> float:
    found = sum(weight for key, weight in weights.items() if key in present)
    return round(100 * found / sum(weights.values()), 1)


def rank(present: Collection[str]) -> str:
    """The published rank, in which protection and sharing count as one category."""
    count = len({"protection" if key == "sharing" else key for key in CATEGORIES if key in present})
    return "mostly" if count >= 7 else "moderate" if count >= 4 else "weak" if count else "none"


def gravity(key: str) -> tuple[bool, int, int]:
    """Sorts regression keys by legal level, gravest first."""
    level = list(LEVELS).index(REGRESSIONS[key].level)
    return key != "policy_gone", level, list(REGRESSIONS).index(key)
