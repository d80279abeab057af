"""What can be analysed. Each outcome runs from 0 to 100."""

from classifier.catalogue import ARTICLE_12, ITEMS
from documents.messages import Message
from monitor.trends.observations import Floats, Observations

SCORES = {
    "score": Message("Weighted score"),
    "article_12": Message("Article 12 disclosures found"),
}
OUTCOMES = SCORES | {
    "any_concern": Message("Policies with a concern"),
    **{key: item.name for key, item in ITEMS.items()},
}
_TO_100 = {"score": 1, "article_12": 100 / len(ARTICLE_12)}


def outcome(seen: Observations, key: str) -> Floats:
    """For each span. NaN if the history's model never assessed it."""
    return seen.of(key) * _TO_100.get(key, 100)
