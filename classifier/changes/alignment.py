"""Which sentences of one version speak of the same point as a sentence of the other."""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache

import numpy as np

from classifier.changes.coverage import Coverage, Phrases, Vector
from classifier.changes.edit import Edit
from classifier.networks.network import Network
from classifier.verdicts.judged import as_text
from classifier.verdicts.lexicon import analyse
from documents.sentences import Sentence

Ranked = list[tuple[float, Sentence]]  # likest first

# Likeness is 1 for the same sentence, and about 0.2 for two on different points.
RELATED = 0.4
_NEARLY_AS_LIKE = 0.12
_SHARE_OF_WORDS = 0.3  # in likeness; the network's vectors give the rest
_IN_ITS_PLACE = 0.35  # added for standing where the other stood
_CANDIDATES = 8
_MOST_PRECEDENTS = 2
_WORDS_SHOWN, _WORDS_BESIDE = 80, 45  # to the edit network, which reads no more


class Alignment:
    def __init__(self, edit: Edit, network: Network) -> None:
        self.edit, self._network = edit, network

    def successors(self, old: Sentence) -> list[Sentence]:
        """The added sentences that may be a removed one in other words, likest first."""
        ranked = self._forward[old]
        found = _likest(ranked)[:1] + self._in_new.of(old)
        found += [new for _, new in ranked if self.origin(new) == old]
        return _within(found + self._drawing_on.get(old, []), _WORDS_SHOWN)

    def candidates(self, old: Sentence) -> list[Sentence]:
        """Failing a successor, what stands in its place: a long sentence may hold its few words."""
        in_its_place = [new for _, new in self._forward[old] if self.edit.closeness(old, new)]
        return self.successors(old) or in_its_place[:_MOST_PRECEDENTS]

    def went_with(self, old: Sentence) -> list[Sentence]:
        """The other sentences of its section that were deleted."""
        section = (one for one in self.edit.removed if one.heading == old.heading and one != old)
        return [one for one in section if self.is_deleted(one)]

    def is_deleted(self, old: Sentence) -> bool:
        """No added sentence, and no phrase of one, is more like it than like another."""
        return old not in self._replaced and old not in self._drawing_on

    def merged_with(self, old: Sentence) -> list[Sentence]:
        """The other removed sentences that its successors took in."""
        found = [one for new in self.successors(old) for one in self._in_old.of(new)]
        found += self._taken_in(heir) if (heir := self._heir(old)) else []
        others = _within([one for one in found if one != old], _WORDS_BESIDE)
        return sorted(others, key=self.edit.removed.index)

    def origin(self, new: Sentence) -> Sentence | None:
        return next(iter(_likest(self._backward[new])), None)

    def is_insertion(self, new: Sentence) -> bool:
        return not self._taken_in(new)

    def precedents(self, new: Sentence) -> list[Sentence]:
        """What the old version said on the point of an added sentence."""
        nearest = _likest(self._ranked(new, self._stated_before))[:_MOST_PRECEDENTS]
        return _within(self._taken_in(new) + self._in_old.of(new) + nearest, _WORDS_SHOWN)

    def repetitions(self, old: Sentence) -> list[Sentence]:
        """Untouched sentences that may say what a removed one said."""
        return _likest(self._ranked(old, self._stated_still))[:_MOST_PRECEDENTS]

    def _heir(self, old: Sentence) -> Sentence | None:
        return next(iter(_likest(self._forward[old])), None)

    def _taken_in(self, new: Sentence) -> list[Sentence]:
        return [old for _, old in self._backward[new] if self._heir(old) == new]

    @cached_property
    def _phrases(self) -> list[Phrases]:
        sides = self.edit.removed, self.edit.added
        return [Phrases(side if all(sides) else (), self._vector) for side in sides]

    @cached_property
    def _in_new(self) -> Coverage:
        return Coverage(*self._phrases)

    @cached_property
    def _in_old(self) -> Coverage:
        return Coverage(*reversed(self._phrases))

    @cached_property
    def _drawing_on(self) -> dict[Sentence, list[Sentence]]:
        found: dict[Sentence, list[Sentence]] = {}
        for new in self.edit.added:
            for old in self._in_old.of(new):
                found.setdefault(old, []).append(new)
        return found

    @cached_property
    def _forward(self) -> dict[Sentence, Ranked]:
        edit = self.edit
        return {
            old: self._ranked(old, edit.added, [edit.closeness(old, new) for new in edit.added])
            for old in edit.removed
        }

    @cached_property
    def _backward(self) -> dict[Sentence, Ranked]:
        found: dict[Sentence, Ranked] = {new: [] for new in self.edit.added}
        for old, ranked in self._forward.items():
            for likeness, new in ranked:
                found[new].append((likeness, old))
        return {new: sorted(ranked, reverse=True) for new, ranked in found.items()}

    @cached_property
    def _replaced(self) -> set[Sentence | None]:
        return set(map(self.origin, self.edit.added))

    @cached_property
    def _stated_before(self) -> list[Sentence]:
        old, removed = self.edit.old, set(self.edit.removed)
        return [s for s in old.sentences.values() if s in removed or old.assessment.of(s.text)]

    @cached_property
    def _stated_still(self) -> list[Sentence]:
        return [one for one in self.edit.kept if self.edit.new.assessment.of(one.text)]

    def _ranked(
        self, one: Sentence, others: Sequence[Sentence], closeness: Sequence[float] = (0,)
    ) -> Ranked:
        if not others:
            return []
        vectors = np.array([self._vector(other) for other in others])
        rough = (1 - _SHARE_OF_WORDS) * vectors @ self._vector(one)
        rough = rough + _IN_ITS_PLACE * np.array(closeness)
        ranked = (
            (float(rough[n]) + _SHARE_OF_WORDS * _overlap(one.text, others[n].text), others[n])
            for n in np.argsort(-rough, kind="stable")[:_CANDIDATES]
        )
        return sorted(ranked, reverse=True)

    @cached_property
    def _vector(self) -> Vector:
        return cache(lambda sentence: self._network.read(as_text(sentence)).vector)


def _within(sentences: Sequence[Sentence], words: int) -> list[Sentence]:
    found: list[Sentence] = []
    for one in dict.fromkeys(sentences):
        if not found or len(one.text.split()) <= words:
            found.append(one)
            words -= len(one.text.split())
    return found


def _likest(ranked: Ranked) -> list[Sentence]:
    least = max(RELATED, ranked[0][0] - _NEARLY_AS_LIKE) if ranked else 0
    return [sentence for likeness, sentence in ranked if likeness >= least]


def _overlap(first: str, second: str) -> float:
    """From 0 to 1. A sentence still overlaps one that it was merged into or split from."""
    one, other = _gist(first), _gist(second)
    shared = len(one & other)
    return shared and (shared / min(len(one), len(other)) + shared / max(len(one), len(other))) / 2


@lru_cache(maxsize=8192)
def _gist(text: str) -> frozenset[str]:
    """A sentence's concepts, and the stems of words that have none."""
    names = (name for word in analyse(text) for name in word.concepts or (word.stem,))
    return frozenset(name for name in names if len(name) > 2)
