"""What the model says about one document. Plain values, stored as JSON."""

import json
import math
from collections import defaultdict
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

_UNLISTED = 0.02  # stands for a chance too small to be stored


@dataclass(frozen=True)
class Finding:
    present: bool
    confidence: float  # the chance that `present` is right
    needs_review: bool
    evidence: tuple[str, ...] = ()  # quotes in their original spelling, best first
    reviewed: bool = False  # a person decided this, and it outranks the model


@dataclass(frozen=True)
class DataClause:
    """A clause that tells the reader which personal data is processed."""

    text: str
    level: Literal[1, 2]  # informative, vague
    reason: str = ""  # a key of the vagueness reasons
    open_spans: tuple[tuple[int, int], ...] = ()  # the open-ended words, as offsets into `text`
    kinds: tuple[str, ...] = ()
    sensitive: tuple[str, ...] = ()  # those of `kinds` that are sensitive


@dataclass(frozen=True)
class Fact:
    kind: Literal["retention", "sharing", "transfer", "date", "placeholder"]
    value: str
    quote: str


@dataclass(frozen=True)
class Assessment:
    model_id: str
    findings: dict[str, Finding]  # markers and concerns too
    facts: tuple[Fact, ...] = ()
    data_clauses: tuple[DataClause, ...] = ()
    unknown_words: float = 0.0  # the share of its words that the model never saw in training
    # What comparing two versions needs beyond the findings, so that it never reruns the model.
    workings: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def present(self) -> frozenset[str]:
        return frozenset(key for key, finding in self.findings.items() if finding.present)

    def of(self, sentence: str) -> dict[str, float]:
        """The chance of each label that the sentence might have."""
        return self._by_sentence.get(sentence, {})

    def odds(self, sentence: str, label: str) -> float:
        return log_odds(self.of(sentence).get(label, _UNLISTED))

    def chances(self, key: str) -> dict[str, float]:
        """Each sentence that might state `key`, with the chance that it does."""
        return dict(self._by_label.get(key, ()))

    @cached_property
    def _by_label(self) -> dict[str, dict[str, float]]:
        found: dict[str, dict[str, float]] = defaultdict(dict)
        for text, by_key in self._by_sentence.items():
            for key, chance in by_key.items():
                found[key][text] = chance
        return found

    @cached_property
    def _by_sentence(self) -> dict[str, dict[str, float]]:
        found: dict[str, dict[str, float]] = {}
        for text, by_key in self.workings.get("sentences", ()):
            if best := found.get(text):  # the same words, under another heading
                by_key = best | {key: c for key, c in by_key.items() if c > best.get(key, 0)}
            found[text] = by_key
        return found

    def to_json(self) -> str:
        values = {one.name: getattr(self, one.name) for one in fields(self)}
        return json.dumps(values, default=vars, ensure_ascii=False, check_circular=False)

    @classmethod
    def from_json(cls, stored: str) -> Self:
        values = json.loads(stored)
        values["findings"] = {key: Finding(**_frozen(f)) for key, f in values["findings"].items()}
        values["facts"] = tuple(Fact(**fact) for fact in values["facts"])
        values["data_clauses"] = tuple(DataClause(**_frozen(c)) for c in values["data_clauses"])
        return cls(**values)


class Rewrite(NamedTuple):
    """What became of one old sentence, or what one inserted sentence does."""

    old: str  # for an insertion, the promise on the same point, if there was one
    new: tuple[str, ...]  # likest first
    worse: float  # the log-odds that the person is left with less
    drops_a_finding: float  # the log-odds that `new` no longer states all that `old` stated
    ways: tuple[
        str, ...
    ] = ()  # if it is worse: retention_longer, sharing_widened, transfer_started
    is_insertion: bool = False


@dataclass(frozen=True)
class Comparison:
    """What the model says about the step from one document to another. No review affects it."""

    rewrites: tuple[Rewrite, ...] = ()

    def of(self, quote: str) -> Rewrite | None:
        """A person's quote may be a part of a sentence, or run over several."""
        replaced = [rewrite for rewrite in self.rewrites if not rewrite.is_insertion]
        same = (rewrite for rewrite in replaced if rewrite.old == quote)
        near = (rewrite for rewrite in replaced if quote in rewrite.old or rewrite.old in quote)
        return next(same, None) or next(near, None)

    def to_json(self) -> str:
        return json.dumps(self.rewrites, ensure_ascii=False)

    @classmethod
    def from_json(cls, stored: str) -> Self:
        return cls(tuple(Rewrite(*_tuples(row)) for row in json.loads(stored)))


@dataclass(frozen=True)
class Change:
    """What one version did to one key.

    `weakened` is a regression in which a look-alike sentence keeps the finding present.
    `reworded` is a finding that the model no longer sees, though its clause still stands.
    `restored` closes open regressions of the key; any other gain is an `improvement`.
    """

    key: str
    kind: Literal["regression", "weakened", "reworded", "improvement", "restored"]
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    sure: bool = True  # a doubtful regression is for a person to review, and raises no alert
    restores: tuple[int, ...] = ()  # the steps whose regressions it closes; if none is named, all

    @property
    def is_worse(self) -> bool:
        return self.kind in ("regression", "weakened")


def log_odds(chance: float) -> float:
    chance = min(max(chance, 1e-4), 1 - 1e-4)
    return math.log(chance / (1 - chance))


def _frozen(values: dict[str, Any]) -> dict[str, Any]:
    for name, value in values.items():
        if type(value) is list:
            values[name] = _tuples(value) if value else ()
    return values


def _tuples(values: list[Any]) -> tuple[Any, ...]:
    return tuple([_tuples(one) if type(one) is list else one for one in values])
