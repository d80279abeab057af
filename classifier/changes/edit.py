"""Which sentences one version took from another, and which it brought."""

from functools import cached_property, lru_cache

from rapidfuzz.distance import LCSseq

from classifier.findings import Assessment
from documents.document import Document
from documents.sentences import Sentence, sentences
from documents.wording import essence

_DISTINCTIVE = 40  # letters; a shorter sentence may also stand elsewhere with another meaning
_OVERTURNED = 0.6  # the change in a chance that shows a new lead-in to have changed its item
_essence = lru_cache(maxsize=8192)(essence)


class Version:
    """One text and its findings, ready for comparing."""

    def __init__(self, document: Document, assessment: Assessment) -> None:
        self.document, self.assessment = document, assessment

    @cached_property
    def essence(self) -> str:
        return "".join(_essence(block.text) for block in self.document.blocks)

    @cached_property
    def sentences(self) -> dict[str, Sentence]:
        said = (one for one in sentences(self.document) if not one.is_heading)
        return {_essence(one.text): one for one in said}

    def lead_in(self, sentence: Sentence) -> str:
        """A list that starts under a heading is led in by that."""
        is_item = self.document.blocks[sentence.block].kind == "item"
        return sentence.lead_in or (f"{sentence.heading}:" if is_item else "")

    def holds(self, words: str, other: "Version") -> bool:
        """Whether words of the other version stand here too, however they are punctuated."""
        if words in self.sentences:
            return True
        if len(words) >= _DISTINCTIVE:
            return words in self.essence
        return self.essence.count(words) >= max(other.essence.count(words), 1)


class Edit:
    """Sentences that were only moved, split, joined or repunctuated are no part of it."""

    def __init__(self, old: Version, new: Version) -> None:
        self.old, self.new = old, new

    @cached_property
    def removed(self) -> list[Sentence]:
        return self._among(self.old, self._changed[0])

    @cached_property
    def added(self) -> list[Sentence]:
        return self._among(self.new, self._changed[1])

    @cached_property
    def kept(self) -> list[Sentence]:
        return [s for words, s in self.new.sentences.items() if words not in self._changed[1]]

    def keeps(self, quote: str) -> bool:
        words = _essence(quote)
        return words not in self._changed[0] and self.new.holds(words, self.old)

    def brings(self, quote: str) -> bool:
        words = _essence(quote)
        return words in self._changed[1] or not self.old.holds(words, self.new)

    def closeness(self, old: Sentence, new: Sentence) -> float:
        """1 for a sentence and the only one that stands in its place, and less among several."""
        here, there = (self._places[n].get(_essence(s.text)) for n, s in enumerate((old, new)))
        return 1 / max(here[1], there[1]) if here and there and here[0] == there[0] else 0

    def _among(self, version: Version, changed: set[str]) -> list[Sentence]:
        """An item whose own words are the same is given with the lead-in that overturned it."""
        same = self.old.sentences.keys() & self.new.sentences
        return [
            one._replace(lead_in=version.lead_in(one)) if words in same else one
            for words, one in version.sentences.items()
            if words in changed
        ]

    @cached_property
    def _places(self) -> tuple[dict[str, tuple[int, int]], ...]:
        """For each side's sentences, the gap between kept ones that they are in, and its size."""
        sides = list(self.old.sentences), list(self.new.sentences)
        places: tuple[dict[str, tuple[int, int]], ...] = {}, {}
        starts = 0, 0
        for gap, (*ends, size) in enumerate(LCSseq.editops(*sides).as_matching_blocks()):
            for side, start, end, found in zip(sides, starts, ends, places, strict=True):
                found |= dict.fromkeys(side[start:end], (gap, end - start))
            starts = ends[0] + size, ends[1] + size
        return places

    @cached_property
    def _changed(self) -> tuple[set[str], set[str]]:
        old, new = self.old, self.new
        gone, come = old.sentences.keys() - new.sentences, new.sentences.keys() - old.sentences
        taken = {words for words in gone if not new.holds(words, old)}
        brought = {words for words in come if not old.holds(words, new)}
        overturned = set(filter(self._is_overturned, old.sentences.keys() & new.sentences))
        # Words put before or after a sentence, or cut from its ends, change it too.
        return (
            taken | overturned | _found_in(gone - taken, brought),
            brought | overturned | _found_in(come - brought, taken),
        )

    def _is_overturned(self, words: str) -> bool:
        """As an item is, when "You may:" above it becomes "You may not:"."""
        old, new = self.old.sentences[words], self.new.sentences[words]
        if _essence(self.old.lead_in(old)) == _essence(self.new.lead_in(new)):
            return False
        was, now = self.old.assessment.of(old.text), self.new.assessment.of(new.text)
        return any(abs(was.get(k, 0) - now.get(k, 0)) > _OVERTURNED for k in was.keys() | now)


def _found_in(parts: set[str], wholes: set[str]) -> set[str]:
    joined = "\n".join(wholes)
    return {part for part in parts if part in joined}
