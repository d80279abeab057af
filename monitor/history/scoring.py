"""Both scores. They are worked out when read, so new weights apply to the whole history alike."""

from typing import Any

from classifier.catalogue import ARTICLE_12, rank, score
from monitor.history.bits import to_keys
from monitor.settings import Settings


def scores(settings: Settings, present: int | None) -> dict[str, Any]:
    if present is None:
        return {"score": None, "rank": None, "article_12": None}
    keys = to_keys(present)
    met = len(keys.intersection(ARTICLE_12))
    return {"score": score(keys, settings.weights), "rank": rank(keys), "article_12": met}
