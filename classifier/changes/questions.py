"""What the edit models are asked about one sentence, and what they answer."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from classifier.networks.marks import Mark, MarkedWord, marked, with_trends
from classifier.networks.tokens import Text
from documents.arabic import words
from documents.sentences import Sentence

WORSE = "worse"
DROPS_A_FINDING = "drops_a_finding"
WAYS = ("retention_longer", "sharing_widened", "transfer_started")
ANSWERS = (WORSE, DROPS_A_FINDING, *WAYS)

_FRAGMENT = 14  # words; a longer list item reads by itself
_LEAD_IN_WORDS = 14
_BREAK = MarkedWord("|")


class Question(NamedTuple):
    """Of an old sentence: do the new ones give less? Of a new one: does it take anything away?"""

    about: Literal["old", "new"]
    sentence: str
    others: tuple[str, ...] = ()  # the other version's sentences on the same point
    merged_with: tuple[str, ...] = ()  # old sentences that `others` also speak for

    @property
    def old(self) -> tuple[str, ...]:
        return (self.sentence,) if self.about == "old" else self.others

    @property
    def new(self) -> tuple[str, ...]:
        return self.others if self.about == "old" else (self.sentence,)


def in_full(said: Iterable[Sentence]) -> tuple[str, ...]:
    """Their texts, with the lead-in that short items need, once for each list."""
    texts: list[str] = []
    previous: Sentence | None = None
    for one in said:
        is_led = one.lead_in.endswith(":") or "|" in one.lead_in
        needs_it = is_led and len(one.text.split()) <= _FRAGMENT
        is_given = previous and one.lead_in in (previous.lead_in, previous.text)
        lead_in = one.lead_in.split()[-_LEAD_IN_WORDS:] if needs_it and not is_given else []
        texts.append(" ".join([*lead_in, one.text]))
        previous = one
    return tuple(texts)


def as_text(question: Question) -> Text:
    beside = _marked(question.merged_with)
    before, after = with_trends(beside + _marked(question.old), _marked(question.new))
    old, new = _compared(before, after, Mark.OLD_KEPT), _compared(after, before, Mark.NEW_KEPT)
    if question.about == "new":
        return Text(old, new)
    return Text(new + old[: len(beside)], old[len(beside) :])


def _marked(texts: Sequence[str]) -> tuple[MarkedWord, ...]:
    return tuple(word for text in texts for word in (*marked(text), _BREAK))


def _compared(
    these: Sequence[MarkedWord], those: Sequence[MarkedWord], kept: Mark
) -> tuple[MarkedWord, ...]:
    shared, changed = {bare(word.text) for word in those} | {""}, Mark(kept + 1)
    return tuple(w._replace(change=kept if bare(w.text) in shared else changed) for w in these)


@lru_cache(maxsize=100_000)
def bare(word: str) -> str:
    return "".join(words(word))
