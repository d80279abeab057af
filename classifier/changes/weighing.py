"""One fitted line from the named signs of an edit to the log-odds that it is for the worse."""

import json
from collections.abc import Mapping
from functools import cache

from classifier.verdicts.lexicon import DATA

WEIGHTS = DATA / "signs.json"
BIAS = "bias"


def weigh(signs: Mapping[str, float]) -> float:
    weights = shipped_weights()
    return round(weights[BIAS] + sum(weights[name] * signs[name] for name in signs), 2)


@cache
def shipped_weights() -> dict[str, float]:
    return json.loads(WEIGHTS.read_text())  # type: ignore[no-any-return]
