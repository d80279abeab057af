"""Which sentences of one version speak of the same point as a sentence of the other."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache

import numpy as np

from classifier.changes.edit import Edit
from classifier.networks.network import Network
from classifier.verdicts.judged import as_text
from classifier.verdicts.lexicon import analyse
from classifier.verdicts.scorer import Floats
from documents.sentences import Sentence

Ranked = list[tuple[float, Sentence]]  # likest first

# Likeness is 1 for the same sentence, and about 0.2 for two on different points.
RELATED = 0.4
_NEARLY_AS_LIKE = 0.12
_SHARE_OF_WORDS = 0.3  # in likeness; the network's vectors give the rest
_IN_ITS_PLACE = 0.35  # added for standing where the other stood
_CANDIDATES = 8
_MOST_SUCCESSORS, _MOST_MERGED, _MOST_PRECEDENTS = 4, 3, 2


class Alignment:
    def __init__(self, edit: Edit, network: Network) -> None:
        self.edit, self._network = edit, network

    def successors(self, old: Sentence) -> list[Sentence]:
        """The added sentences that may be a removed one in other words, likest first."""
        ranked = self._forward[old]
        split_off = [new for _, new in ranked if self.origin(new) == old]
        return list(dict.fromkeys(_likest(ranked) + split_off))[:_MOST_SUCCESSORS]

    def candidates(self, old: Sentence) -> list[Sentence]:
        """Failing a successor, what stands in its place: a long sentence may hold its few words."""
        in_its_place = [new for _, new in self._forward[old] if self.edit.closeness(old, new)]
        return self.successors(old) or in_its_place[:_MOST_PRECEDENTS]

    def went_with(self, old: Sentence) -> list[Sentence]:
        """The other sentences of its section that were deleted."""
        section = (one for one in self.edit.removed if one.heading == old.heading and one != old)
        return [one for one in section if self.is_deleted(one)]

    def is_deleted(self, old: Sentence) -> bool:
        """No added sentence is more like it than like another."""
        return old not in self._replaced

    def merged_with(self, old: Sentence) -> list[Sentence]:
        """The other removed sentences that its likest successor took in."""
        heir = self._heir(old)
        rivals = [other for _, other in self._backward[heir]] if heir else []
        return [o for o in rivals if o != old and self._heir(o) == heir][:_MOST_MERGED]

    def origin(self, new: Sentence) -> Sentence | None:
        return next(iter(_likest(self._backward[new])), None)

    def is_insertion(self, new: Sentence) -> bool:
        return all(self._heir(old) != new for _, old in self._backward[new])

    def precedents(self, new: Sentence) -> list[Sentence]:
        """What the old version said on the point of an added sentence."""
        taken_in = [old for _, old in self._backward[new] if self._heir(old) == new]
        nearest = _likest(self._ranked(new, self._stated_before))[:_MOST_PRECEDENTS]
        return list(dict.fromkeys(taken_in + nearest))[:_MOST_SUCCESSORS]

    def repetitions(self, old: Sentence) -> list[Sentence]:
        """Untouched sentences that may say what a removed one said."""
        return _likest(self._ranked(old, self._stated_still))[:_MOST_PRECEDENTS]

    def _heir(self, old: Sentence) -> Sentence | None:
        return next(iter(_likest(self._forward[old])), None)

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
    def _vector(self) -> Callable[[Sentence], Floats]:
        return cache(lambda sentence: self._network.read(as_text(sentence)).vector)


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
