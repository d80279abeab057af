"""What can be analysed. Each outcome runs from 0 to 100."""

import numpy as np

from classifier.catalogue import ARTICLE_12, ITEMS
from documents.messages import Message
from monitor.trends.observations import Floats, Integers, Observations

SCORES = {
    "score": Message("Weighted score"),
    "article_12": Message("Article 12 disclosures found"),
}
OUTCOMES = SCORES | {
    "any_concern": Message("Policies with a concern"),
    **{key: item.name for key, item in ITEMS.items()},
}
NOT_ASSESSED = Message(
    "The model of this history did not assess markers or concerns. Today's history gets them from "
    "`marsad reassess`; a freeze never does."
)
_TO_100 = {"score": 1, "article_12": 100 / len(ARTICLE_12)}


def outcome(seen: Observations, key: str, spans: Integers) -> Floats:
    """For each of the spans. NaN if the history's model never assessed it."""
    return seen.of(key)[spans] * _TO_100.get(key, 100)


def is_assessed(seen: Observations, key: str) -> bool:
    return not np.isnan(seen.of(key)[:1]).any()
