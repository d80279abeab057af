"""Where each phrase of one version is said in the other, whatever sentence it has moved to."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from math import log

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from classifier.verdicts.lexicon import analyse
from classifier.verdicts.scorer import Floats
from documents.arabic.affixes import rough_root
from documents.sentences import Sentence

Vector = Callable[[Sentence], Floats]

_PAUSE = re.compile(r"(?<=[،,؛;:|])\s+")
_LONGEST_PHRASE = 9  # words
_PERSONS = ("we", "your")
# These were chosen on the revisions for tuning.
_SHARE_OF_WORDS = 0.5  # in the likeness of two phrases; the network's vectors give the rest
_SAY_OF_THEIR_SENTENCES, _SAY_OF_THEIR_NEIGHBOURS = 0.3, 0.5
_SAID = 0.3  # the least likeness of a phrase that says another


class Phrases:
    """Those of one version's changed sentences, in order."""

    def __init__(self, sentences: Sequence[Sentence], vector: Vector) -> None:
        parts = [(one, text) for one in sentences for text in _phrases(one.text)]
        self.wholes = [one for one, _ in parts]
        self.terms = [_terms(text) for _, text in parts]
        self.vectors = np.array([vector(Sentence(text, 0)) for _, text in parts])
        self.whole_vectors = np.array(list(map(vector, self.wholes)))


class Coverage:
    """For each of these sentences, which of those say its phrases."""

    def __init__(self, these: Phrases, those: Phrases) -> None:
        self._these, self._those = these, those
        self._likeness = lru_cache(maxsize=3)(self._likeness_to)  # a phrase and its neighbours

    def of(self, sentence: Sentence) -> list[Sentence]:
        return list(dict.fromkeys(self._covering.get(sentence, ())))

    @cached_property
    def _covering(self) -> dict[Sentence, list[Sentence]]:
        found = defaultdict(list)
        for n, sentence in enumerate(self._these.wholes if self._those.wholes else ()):
            best = int((self._support(n) + self._likeness(n)).argmax())
            if self._likeness(n)[best] >= _SAID:
                found[sentence].append(self._those.wholes[best])
        return found

    def _support(self, n: int) -> Floats:
        """A phrase seldom moves alone: what stood before and after it is likely to be near."""
        before, after = (
            sliding_window_view(np.pad(self._likeness(n + step), (2, 2)), 4).max(1)
            for step in (-1, 1)
        )
        of_sentences: Floats = self._those.whole_vectors @ self._these.whole_vectors[n]
        of_neighbours: Floats = (before[:-1] + after[1:]) / 2
        return _SAY_OF_THEIR_SENTENCES * of_sentences + _SAY_OF_THEIR_NEIGHBOURS * of_neighbours

    def _likeness_to(self, n: int) -> Floats:
        found = np.zeros(len(self._those.wholes), np.float32)
        if 0 <= n < len(self._these.wholes):
            found += (1 - _SHARE_OF_WORDS) * (self._those.vectors @ self._these.vectors[n])
            for term, weight in self._weighed(self._these.terms[n]).items():
                for other, its_weight in self._uses.get(term, ()):
                    found[other] += _SHARE_OF_WORDS * weight * its_weight
        return found

    @cached_property
    def _uses(self) -> dict[str, list[tuple[int, float]]]:
        found = defaultdict(list)
        for n, terms in enumerate(self._those.terms):
            for term, weight in self._weighed(terms).items():
                found[term].append((n, weight))
        return found

    def _weighed(self, terms: Sequence[str]) -> dict[str, float]:
        length = sum(self._rarity[term] ** 2 for term in terms) ** 0.5
        return {term: self._rarity[term] / length for term in terms}

    @cached_property
    def _rarity(self) -> dict[str, float]:
        phrases = self._these.terms + self._those.terms
        uses = Counter(term for terms in phrases for term in terms)
        return {term: log(1 + len(phrases) / count) for term, count in uses.items()}


def _phrases(text: str) -> Iterator[str]:
    for piece in _PAUSE.split(text):
        if any(map(str.isalnum, piece)):
            words = piece.split()
            yield from map(" ".join, np.array_split(words, -(-len(words) // _LONGEST_PHRASE)))


def _terms(text: str) -> list[str]:
    words = [word for word in analyse(text) if len(word.stem) > 2]
    concepts = (f"<{one}>" for word in words for one in word.concepts if one not in _PERSONS)
    stems = [word.stem for word in words]
    return sorted({*concepts, *stems, *(f"~{rough_root(stem)}" for stem in stems)})
