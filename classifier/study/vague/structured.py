"""Linear models over words, the lexicon's roles, a policy's layout and, in a blend, an encoder."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain, groupby, pairwise
from typing import Any

import numpy as np

from classifier.study.vague.crf import Floats, fit_crf
from classifier.study.vague.detection import fit_detection
from classifier.study.vague.linear import (
    Encode,
    Named,
    Views,
    fit_margins,
    letter_runs,
    vectoriser,
    with_vectors,
)
from classifier.study.vague.lists import fit_lists
from classifier.study.vague.tasks import TAGS, Cases, Item, Predictor, Training, spans_of, tags_from
from classifier.study.vague.terms import TermModel
from classifier.study.vague.token_features import token_features
from classifier.vagueness.features import level_roles, wording
from classifier.vagueness.lexicon import NAMED, lexicon
from classifier.vagueness.rules import judge
from classifier.vagueness.training.corpus import Span

_LEVELS = ("1", "2")
_ENCODERS_SAY = 2
_TERMS_SAY = 0.7  # how much the types of a clause's first terms add to its level
_PREVIOUS_SAYS = 0.5
_ADJACENT = 12  # characters between two clauses
_LEAN = 0.07  # towards vague
_TAG_LEAN = (1, 1.5, 1.1)  # towards the rarer tags, which macro-F1 rewards


class Structured:
    def __init__(self, training: Training, encode: Encode | None = None) -> None:
        self._encode = encode
        self._training = training

    def __call__(self, task: str) -> Predictor:
        match task:
            case "cat":
                return fit_detection(self._training[task])
            case "level":
                return self._fit_level()
            case "type":
                return self._types
            case "kind":
                return TermModel(self._training[task], context=1, encode=self._encode)
            case "spans":
                return self._spans
        return self._lists

    @cached_property
    def _types(self) -> TermModel:
        return TermModel(self._training["type"], context=0.3, encode=self._encode)

    @cached_property
    def _spans(self) -> Predictor:
        chances = _fit_tags(self._training["spans"])
        return _tagger(lambda items: chances(items) * _TAG_LEAN)

    @cached_property
    def _lists(self) -> Predictor:
        return _tagger(fit_lists(self._training["specification"]))

    def _fit_level(self) -> Predictor:
        cases, views = self._training["level"], Views(1, 0.7, 1, 0.6, 0.8)

        def rows(items: Sequence[Item], weigh: Callable[[list[Named]], Any]) -> Any:
            named, texts = weigh(list(map(_level_views, items))), [item.text for item in items]
            return with_vectors(named, texts, self._encode, _ENCODERS_SAY)

        margins = fit_margins(rows(cases.items, views.fit), cases.answers, _LEVELS, 0.25)

        def predict(items: Sequence[Item]) -> list[str]:
            vague = margins(rows(items, views.rows))[:, 1] + _LEAN
            if self._training["spans"].items and "Open" in self._training["type"].answers:
                vague = self._with_structure(items, vague)
            return [_LEVELS[int(one > 0)] for one in vague]

        return predict

    def _with_structure(self, clauses: Sequence[Item], vague: Floats) -> Floats:
        """A clause follows its category: an early term, or else one in the clause before."""
        terms = list(map(spans_of, clauses, self._spans(clauses)))
        lists = list(map(spans_of, clauses, self._lists(clauses)))
        own = vague + _TERMS_SAY * self._openness(clauses, terms)
        continues = [False] + [
            0 <= clause.start - before.start - len(before.text) < _ADJACENT
            and all(any(map(term.overlaps, lists[n])) for term in terms[n])
            for n, (before, clause) in enumerate(pairwise(clauses), 1)
        ]
        return np.where(continues, own + _PREVIOUS_SAYS * np.roll(own, 1), own)

    def _openness(self, clauses: Sequence[Item], terms: list[list[Span]]) -> Floats:
        parts = [list(map(one.part, its)) or [one] for one, its in zip(clauses, terms, strict=True)]
        margins = self._types.margins(list(chain(*parts)))[:, self._types.labels.index("Open")]
        each = np.split(margins, np.cumsum(list(map(len, parts)))[:-1])
        return np.array([(one[0] + one[:3].mean()) / 2 for one in each])


def _level_views(item: Item) -> Named:
    said = lexicon(item.language).mark(item.text)
    subject = said.stems[:6] + [mark.name for mark in said.marks if mark.role in NAMED]
    roles = ["^", *(role for role, _ in groupby(mark.role for mark in said.marks)), "$"]
    order = [" ".join(roles[n : n + k]) for k in (2, 3) for n in range(len(roles) - k + 1)]
    return [letter_runs(item.text), wording(said), level_roles(said, judge(said)), subject, order]


def _fit_tags(cases: Cases) -> Callable[[Sequence[Item]], Floats]:
    tokens = [features for item in cases.items for features in token_features(item)]
    columns = vectoriser(tokens)
    tags = np.array([TAGS.index(tag) for tag in chain(*cases.answers)])
    lengths = [len(answer) for answer in cases.answers]
    crf = fit_crf(columns.transform(tokens), tags, lengths, len(TAGS), penalty=15)

    def chances(items: Sequence[Item]) -> Floats:
        described = [token_features(item) for item in items]
        return crf.chances(columns.transform(chain(*described)), list(map(len, described)))

    return chances


def _tagger(chances: Callable[[Sequence[Item]], Floats]) -> Predictor:
    return lambda items: tags_from(items, [TAGS[best] for best in chances(items).argmax(1)])
