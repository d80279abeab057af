"""Which sentences one version took from another, and which it brought."""

from functools import cached_property

from rapidfuzz.distance import LCSseq

from classifier.changes.version import Version, letters
from classifier.verdicts.lexicon import analyse
from documents.sentences import Sentence

_OVERTURNED = 0.6  # the change in a chance that shows a new lead-in to have changed its item
_RIPPLES = 3  # how far a change spreads through sentences that are cut in other places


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
        words = letters(quote)
        return words not in self._changed[0] and self.new.holds(words, self.old)

    def brings(self, quote: str) -> bool:
        words = letters(quote)
        return words in self._changed[1] or not self.old.holds(words, self.new)

    def rewords(self, before: str, after: str) -> bool:
        """Whether a passage was really changed or added to, and not only cut in other places."""
        was, now = before.split("\n"), after.split("\n")
        is_extended = not set(was).isdisjoint(now) and any(map(self.brings, now))
        return is_extended or not all(map(self.keeps, was))

    def closeness(self, old: Sentence, new: Sentence) -> float:
        """1 for a sentence and the only one that stands in its place, and less among several."""
        here, there = (self._places[n].get(letters(s.text)) for n, s in enumerate((old, new)))
        return 1 / max(here[1], there[1]) if here and there and here[0] == there[0] else 0

    def _among(self, version: Version, changed: set[str]) -> list[Sentence]:
        """An item is given with a lead-in that overturned it, or with a heading that denies it."""
        same = self.old.sentences.keys() & self.new.sentences
        return [
            one._replace(lead_in=version.lead_in(one))
            if words in same or _denies(version.lead_in(one))
            else one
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
        for _ in range(_RIPPLES):
            more = new.overlapping(gone - taken, brought) | old.overlapping(come - brought, taken)
            taken, brought = taken | more & gone, brought | more & come
        return taken | overturned, brought | overturned

    def _is_overturned(self, words: str) -> bool:
        """As an item is, when "You may:" above it becomes "You may not:"."""
        old, new = self.old.sentences[words], self.new.sentences[words]
        if not self._is_led_otherwise(words, self.old.lead_in(old), self.new.lead_in(new)):
            return False
        was, now = self.old.assessment.of(old.text), self.new.assessment.of(new.text)
        return any(abs(was.get(k, 0) - now.get(k, 0)) > _OVERTURNED for k in was.keys() | now)

    def _is_led_otherwise(self, words: str, was: str, now: str) -> bool:
        """Not if only the markup differs, or if a plain title was added or dropped."""
        if letters(was) == letters(now):
            return False
        changed = [one for one in (was, now) if letters(one) and not self._stays(one, words)]
        if len(changed) != 1:
            return bool(changed)
        is_moved = all(letters(changed[0]) in side.essence for side in (self.old, self.new))
        shorter, longer = sorted(map(letters, (was, now)), key=len)
        return is_moved or _denies(changed[0]) or (bool(shorter) and shorter in longer)

    def _stays(self, lead_in: str, item: str) -> bool:
        words = letters(lead_in)
        return self.old.count_before(words, item) == self.new.count_before(words, item)


def _denies(text: str) -> bool:
    return any("not" in word.concepts for word in analyse(text))
