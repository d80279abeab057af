"""One text and its findings, ready for comparing. A sentence is known by its letters."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

from classifier.findings import Assessment
from documents.arabic import fold
from documents.document import Document
from documents.sentences import Sentence, sentences
from documents.wording import essence

_DISTINCTIVE = 40  # letters; a shorter sentence may also stand elsewhere with another meaning
_FEWEST_CONTENTS = 3
_AND = re.compile(r"\bو+")


@lru_cache(maxsize=8192)
def letters(text: str) -> str:
    """Without "and", which comes and goes as sentences and items are joined or parted."""
    return essence(_AND.sub("", fold(text)))


class Version:
    def __init__(
        self, document: Document, assessment: Assessment, said: Sequence[Sentence] = ()
    ) -> None:
        """`said` is the text cut in other places than between its sentences."""
        self.document, self.assessment, self._said = document, assessment, said

    @cached_property
    def essence(self) -> str:
        return "".join(letters(block.text) for block in self.document.blocks)

    @cached_property
    def sentences(self) -> dict[str, Sentence]:
        said = (one for one in self._said or sentences(self.document) if not one.is_heading)
        return {letters(one.text): one for one in said}

    @cached_property
    def _headings(self) -> set[str]:
        return {letters(block.text) for block in self.document.blocks if block.kind == "heading"}

    @cached_property
    def _contents(self) -> set[str]:
        """The lines of its table of contents."""
        repeated = self._headings & self.sentences.keys()
        return repeated if len(repeated) >= _FEWEST_CONTENTS else set()

    def lead_in(self, sentence: Sentence) -> str:
        """A list that starts under a heading is led in by that."""
        is_item = self.document.blocks[sentence.block].kind == "item"
        return sentence.lead_in or (f"{sentence.heading}:" if is_item else "")

    def holds(self, words: str, other: "Version") -> bool:
        """Whether words of the other version stand here too, however they are punctuated."""
        if words in self.sentences or (words in other._contents and words in self._headings):
            return True
        if len(words) >= _DISTINCTIVE:
            return words in self.essence
        return self.essence.count(words) >= max(other.essence.count(words), 1)

    def sentences_with(self, quote: str) -> list[str]:
        """Those that hold its words, or else those that it runs over."""
        words, said = letters(quote), self.sentences
        found = [words] if words in said else [own for own in said if words in own][:1]
        return [said[own].text for own in found or (own for own in said if own and own in words)]

    def overlapping(self, passages: set[str], changed: set[str]) -> set[str]:
        """Which of the other version's passages stand, here, at least partly in these sentences."""
        joined, marked = "\n".join(changed), bytearray(len(self.essence))
        for words in changed:
            if (start := self.essence.find(words)) >= 0:
                marked[start : start + len(words)] = b"\1" * len(words)
        starts = {words: self.essence.find(words) for words in passages}
        return {w for w, at in starts.items() if w in joined or 1 in marked[at : at + len(w)]}

    def count_before(self, words: str, place: str) -> int:
        return self.essence.count(words, 0, self.essence.rfind(place))
