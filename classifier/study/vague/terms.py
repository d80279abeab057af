"""A term's type and kind, from its words, its sentence and the terms listed beside it."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from classifier.study.vague.crf import Floats
from classifier.study.vague.linear import (
    Encode,
    Named,
    Views,
    fit_margins,
    letter_runs,
    with_vectors,
)
from classifier.study.vague.tasks import Cases, Item, by_policy
from classifier.vagueness.features import wording
from classifier.vagueness.lexicon import DATA_ROLES, NAMED, lexicon

_BREAK = re.compile(r"[\r\n]|\. ")
_REACH = 80  # characters over which a neighbour's say fades
_NEIGHBOURS = 0.7
_ENCODERS_SAY = 1.2


class TermModel:
    def __init__(self, cases: Cases, context: float, encode: Encode | None) -> None:
        """`context` is how much the surrounding words count beside the term's own."""
        self.labels = sorted(set(cases.answers))
        self._encode = encode
        self._views = Views(1, 0.7, 0.7, 0.6 * context, 0.5 * context)
        rows = self._rows(cases.items, self._views.fit)
        self._margins = fit_margins(rows, cases.answers, self.labels, 0.25)

    def __call__(self, items: Sequence[Item]) -> list[str]:
        return [self.labels[best] for best in self.margins(items).argmax(1)]

    def margins(self, items: Sequence[Item]) -> Floats:
        own = self._margins(self._rows(items, self._views.rows))
        smoothed = own.copy()
        for numbers in by_policy(items):
            starts = np.array([items[n].start for n in numbers])
            nearness = np.exp(-abs(starts[:, None] - starts) / _REACH) - np.eye(len(starts))
            share = nearness / (nearness.sum(1, keepdims=True) + 0.5)
            smoothed[numbers] += _NEIGHBOURS * share @ own[numbers]
        return smoothed

    def _rows(self, items: Sequence[Item], weigh: Callable[[list[Named]], Any]) -> Any:
        named, texts = weigh(list(map(_views, items))), [item.text for item in items]
        return with_vectors(named, texts, self._encode, _ENCODERS_SAY)


def _views(item: Item) -> Named:
    mark = lexicon(item.language).mark
    term = mark(item.text)
    before, after = mark(_BREAK.split(item.before)[-1]), mark(_BREAK.split(item.after)[0][:100])
    roles = [
        f"size {len(term.stems).bit_length()}",
        *(name for m in term.marks for name in (m.role, m.kind, m.role + m.kind, m.name)),
        *[f"head {m.role} {m.kind}" for m in term.marks if m.role in DATA_ROLES][:1],
    ]
    around = [
        *(f"before {m.role} {m.kind}" for m in before.marks),
        *[f"just before {m.kind}" for m in before.marks if m.role in NAMED][-2:],
        *[f"category {m.role} {m.kind}" for m in before.marks if m.role in DATA_ROLES][:1],
        *(f"after {m.kind}" for m in after.marks if m.role in NAMED),
        *(f"next {m.role}" for m in after.marks[:1]),
        *(f"earlier {m.kind}" for m in mark(item.before).marks if m.role in NAMED),
        f"follows {before.stems[-1:]}",
        f"precedes {after.stems[:1]}",
    ]
    words = [*wording(term), " ".join(term.stems)]
    return [letter_runs(item.text), words, roles, around, before.stems + after.stems]
