"""All that the models can say of one sentence."""

from typing import Literal

from classifier.catalogue import ITEMS

# The facts that a sentence gives, as their kind and value.
STANCES: dict[str, tuple[Literal["sharing", "transfer"], str]] = {
    "never_shares": ("sharing", "never"),
    "shares_only_if": ("sharing", "limited"),
    "never_sells": ("sharing", "no_sale"),
    "shares": ("sharing", "shares"),
    "to_advertisers": ("sharing", "advertisers"),
    "sells": ("sharing", "sells"),
    "stays_home": ("transfer", "no"),
    "abroad_only_if": ("transfer", "limited"),
    "goes_abroad": ("transfer", "yes"),
}
KEEPS_FOR = "keeps_for"  # a length of time in it is how long data is kept
SAFEGUARD = "safeguard"  # the person would have less without it
BURDEN = "burden"  # the person has less because of it
# A sentence that denies, waives or disclaims one of these does not state it.
PROMISES = (
    *("protection", "rights", "breach", "responsibility", "destruction"),
    *(key for key in ITEMS if key.startswith("right_")),
    *("rights_channel", "withdraw_consent", "dpo", "complaint"),
)
# A way to exercise rights counts only in a policy that gives some.
RIGHTS_CHANNEL, RIGHTS = "rights_channel", tuple(key for key in ITEMS if key.startswith("right_"))

# Stored models list their answers in this order, so a new label goes at the end.
LABELS = (*ITEMS, *STANCES, KEEPS_FOR, SAFEGUARD, BURDEN)
# A sentence that makes one of these disclosures also speaks of their category.
IMPLIED_BY: dict[str, tuple[str, ...]] = {
    "collection": ("purpose", "data_collected", "collection_method"),
    "retention": ("retention_period", "destruction"),
    "sharing": ("recipients",),
    "rights": ("right_access", "right_copy", "right_correct", "right_destroy"),
    "responsibility": ("dpo",),
}
