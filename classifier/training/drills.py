"""Lessons drawn from families of edits, in all the shapes that a real edit takes."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence

from classifier.catalogue import WEAKER_PROMISE
from classifier.changes.questions import DROPS_A_FINDING, WORSE, Question
from classifier.labelled import Labels
from classifier.networks.marks import marked
from classifier.training.families import Family, Member
from classifier.training.lessons import Lesson, answers, drops
from classifier.verdicts.labels import BURDEN, SAFEGUARD

_JOINS = ("، و", "، كما ", "؛ ", "، ")
_ABOUT_AS_LONG = 1.2
_DERIVED = 0.6  # the weight of a pair that nobody wrote as one
_ON_ANY_TOPIC = {SAFEGUARD, "purpose", "collection", "data_collected"}


class Drills:
    """`bystanders` are real sentences, which stand near the ones that are asked about."""

    def __init__(self, families: Sequence[Family], bystanders: Sequence[Member], seed: int) -> None:
        self._families, self._bystanders = families, bystanders
        self._chance = random.Random(seed)
        self._by_topic: dict[str, list[Family]] = defaultdict(list)
        for family in families:
            self._by_topic[family.topic].append(family)

    def __iter__(self) -> Iterator[Lesson]:
        for family in self._families:
            yield from self._replacements(family)
            yield from self._insertions(family)
            yield from self._merges(family)
            yield from self._omissions(family)
        for one in self._chance.sample(self._bystanders, len(self._bystanders) // 3):
            yield from self._alone(one)

    def as_written(self) -> Iterator[Lesson]:
        """Only the shapes that stay close to what each family's writer meant."""
        for family in self._families:
            yield from (one for one in self._replacements(family) if _is_an_edit(one.question))
            yield from self._insertions(family)

    def _replacements(self, family: Family) -> Iterator[Lesson]:
        base, equals = family.base, _equals(family)
        yield self._replaced(base, base, answers("", False), _DERIVED)
        for edit in _in_its_place(family):
            yield self._replaced(base, edit, _known(base, edit))
            if edit.relation == "better":
                if _has(edit, SAFEGUARD) or _has(base, BURDEN):  # else undoing it is mere detail
                    yield self._replaced(edit, base, {WORSE: True}, _DERIVED)
            elif edit.key:
                equal = self._chance.choice(equals)
                yield self._replaced(equal, edit, _known(equal, edit), _DERIVED)
                yield self._replaced(edit, equal, {WORSE: False}, _DERIVED / 2)
            elif edit in equals:
                other = self._chance.choice([one for one in equals if one != edit])
                yield self._replaced(edit, other, answers("", False), _DERIVED)

    def _replaced(
        self, old: Member, new: Member, known: dict[str, bool], weight: float = 1
    ) -> Lesson:
        before, after, shape = old.text, [new.text], self._chance.random()
        if shape < 0.15:
            tail = self._unrelated(old).text
            before, *after = self._joined((old.text, tail), (new.text, tail))
        elif shape < 0.4:
            after = self._among(old, new.text)
        return Lesson(Question("old", before, tuple(after)), known, weight)

    def _insertions(self, family: Family) -> Iterator[Lesson]:
        base = family.base
        for edit in family.edits:
            # That a sentence says less is no fault in it: the rest may stand in another.
            says_less = edit.key and not edit.is_added and not _has(edit, BURDEN)
            if edit.is_added or (self._chance.random() < 0.5 and not says_less):
                old = (
                    self._among(base, base.text, 1) if self._chance.random() < 0.4 else [base.text]
                )
                yield Lesson(Question("new", edit.text, tuple(old)), answers(edit.key))
            if edit.is_added:
                yield Lesson(
                    Question("old", base.text, self._joined((base.text, edit.text))),
                    answers(edit.key, False),
                )
        yield from self._alone(self._chance.choice([base, *family.edits]))

    def _alone(self, one: Member) -> Iterator[Lesson]:
        """Deleted with nothing in its place, or added where the policy was silent."""
        for about, label in (("old", SAFEGUARD), ("new", BURDEN)):
            if label not in one.labels.unknown:
                others = tuple(self._unrelated(one).text for _ in range(self._chance.randint(0, 2)))
                known = (
                    answers(WEAKER_PROMISE)
                    if _has(one, label) and about == "old"
                    else {WORSE: _has(one, label)}
                )
                known |= (
                    {DROPS_A_FINDING: bool(drops(one.labels, Labels()))} if about == "old" else {}
                )
                yield Lesson(Question(about, one.text, others), known, _DERIVED)  # type: ignore[arg-type]

    def _merges(self, family: Family) -> Iterator[Lesson]:
        """Two sentences become one, or one becomes two. Either may be made worse on the way."""
        other = self._neighbour(family)
        one, two = (self._chance.choice(_in_its_place(f)) for f in (family, other))
        merged = self._joined((one.text, two.text))
        question = Question("old", family.base.text, merged, (other.base.text,))
        yield Lesson(question, _known(family.base, one), _DERIVED)
        if not (one.key and not _has(one, BURDEN)) and not two.key:
            olds = family.base.text, other.base.text
            yield Lesson(Question("new", merged[0], olds), answers(one.key), _DERIVED)
        # The other's words were kept, and this one's were lost on the way.
        if SAFEGUARD not in family.base.labels.unknown and self._chance.random() < 0.5:
            key = WEAKER_PROMISE if _has(family.base, SAFEGUARD) else ""
            question = Question("old", family.base.text, (two.text,), (other.base.text,))
            yield Lesson(question, answers(key, drops(family.base.labels, two.labels)), _DERIVED)
        if not two.key:
            (whole,) = self._joined((family.base.text, other.base.text))
            yield Lesson(
                Question("old", whole, (one.text, two.text)), _known(family.base, one), _DERIVED
            )

    def _omissions(self, family: Family) -> Iterator[Lesson]:
        other, rest = self._neighbour(family), self._chance.choice(_equals(family))
        (whole,) = self._joined((family.base.text, other.base.text))
        if SAFEGUARD not in other.base.labels.unknown:
            key = WEAKER_PROMISE if _has(other.base, SAFEGUARD) else ""
            known = answers(key, drops(other.base.labels, rest.labels))
            yield Lesson(Question("old", whole, (rest.text,)), known, _DERIVED)
        yield Lesson(Question("new", rest.text, (whole,)), answers(""), _DERIVED / 2)

    def _neighbour(self, family: Family) -> Family:
        tries = (self._chance.choice(self._by_topic[family.topic]) for _ in range(20))
        apart = (other for other in tries if _are_apart(family.base, other.base))
        return next((other for other in apart if other != family), self._families[0])

    def _unrelated(self, one: Member) -> Member:
        while True:
            family = self._chance.choice(self._families)
            other = self._chance.choice([self._chance.choice(self._bystanders), family.base])
            if _are_apart(one, other) and not _has(other, BURDEN):
                return other

    def _among(self, subject: Member, text: str, most: int = 2) -> list[str]:
        others = [self._unrelated(subject).text for _ in range(self._chance.randint(1, most))]
        return self._chance.sample([text, *others], len(others) + 1)

    def _joined(self, *pairs: tuple[str, str]) -> tuple[str, ...]:
        """Each pair as one sentence, all joined in the same way."""
        join, order = self._chance.choice(_JOINS), self._chance.choice((1, -1))
        return tuple(join.join(text.rstrip(".") for text in pair[::order]) + "." for pair in pairs)


def _is_an_edit(question: Question) -> bool:
    return question.sentence not in question.others


def _in_its_place(family: Family) -> list[Member]:
    return [edit for edit in family.edits if not edit.is_added] or [family.base]


def _equals(family: Family) -> list[Member]:
    """The base, and those harmless edits that would be harmless the other way round too."""
    base = family.base
    return [base] + [
        edit
        for edit in family.edits
        if edit.relation == "same"
        and not edit.is_added
        and edit.labels.present <= base.labels.present
        and len(edit.text) <= len(base.text) * _ABOUT_AS_LONG
        and _periods(edit) == _periods(base)
    ]


def _known(old: Member, new: Member) -> dict[str, bool]:
    return answers(new.key, drops(old.labels, new.labels) if new.key else False)


def _periods(member: Member) -> set[float]:
    return {word.days for word in marked(member.text)}


def _has(member: Member, label: str) -> bool:
    return label in member.labels.present


def _are_apart(one: Member, other: Member) -> bool:
    return one.labels.present & other.labels.present <= _ON_ANY_TOPIC
