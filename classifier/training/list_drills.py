"""Lessons from a policy's lists, rewritten as one sentence with or without one of their items."""

import random
from collections.abc import Iterator, Sequence
from itertools import groupby

from classifier.catalogue import WEAKER_PROMISE
from classifier.changes.questions import Question, in_full
from classifier.labelled import Labels, Line, Policy, together
from classifier.training.lessons import Lesson, answers, drops
from classifier.verdicts.labels import SAFEGUARD

_LONGEST_ITEM, _MOST_ITEMS = 16, 5  # words; items
_WEIGHT = 0.6


def list_drills(policies: Sequence[Policy], seed: int) -> Iterator[Lesson]:
    chance = random.Random(seed)
    for policy in policies:
        short = [one for one in policy.lines() if len(_text(one).split()) <= _LONGEST_ITEM]
        for lead_in, group in groupby(short, lambda line: line.sentences[0].lead_in):
            items = [item for item in group if SAFEGUARD not in item.labels.unknown]
            if lead_in.endswith(":") and len(items) > 1:
                asked, *others = chance.sample(items, min(len(items), _MOST_ITEMS))
                yield from _lessons(asked, others, chance)


def _lessons(asked: Line, others: list[Line], chance: random.Random) -> Iterator[Lesson]:
    (item,), lead_in = in_full(asked.sentences[:1]), asked.sentences[0].lead_in
    beside = in_full([other.sentences[0] for other in others[:3]])
    whole = _as_prose(lead_in, chance.sample([asked, *others], len(others) + 1))
    cut = _as_prose(lead_in, others)
    rest: Labels = together([other.labels for other in others])
    key = WEAKER_PROMISE if SAFEGUARD in asked.labels.present else ""
    lost = answers(key, drops(asked.labels, rest))
    yield Lesson(Question("old", item, (whole,), beside), answers("", False), _WEIGHT)
    yield Lesson(Question("old", item, (cut,), beside), lost, _WEIGHT)
    yield Lesson(Question("old", whole, (cut,)), lost, _WEIGHT)


def _as_prose(lead_in: str, items: Sequence[Line]) -> str:
    return f"{lead_in.rstrip(':')} {'، و'.join(_text(item).rstrip('.') for item in items)}."


def _text(line: Line) -> str:
    return line.sentences[0].text
