"""Where we began to read more of a page, what its site changed at the same time.

Our gain starts a new baseline. Yet reading more takes no words away, and puts none into a page
that is still read as it was.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher, get_close_matches
from functools import cached_property
from typing import Self

from classifier.catalogue import FINDINGS
from classifier.findings import Change
from crawler.urls import identity
from documents.document import Block, Document
from documents.sentences import sentences
from documents.snapshot import Part
from documents.wording import essence
from monitor.history.differences import pieces_of, weighty
from monitor.history.parts import load_parts
from monitor.history.reviews import contains
from monitor.history.texts import Texts
from monitor.history.timeline import Check

_LEAST_SHARE_KEPT = 2 / 3  # with less, the browser may have swapped a summary for the full text


@dataclass(frozen=True)
class Overlap:
    old: Document
    whole: Document
    as_before: Document | None  # the new bytes of the old parts. Unknown for a rendered page

    @classmethod
    def between(cls, texts: Texts, old: Check, new: Check) -> Self | None:
        """None unless `new` is a fuller reading by the same means."""
        if not (new.fuller and old.snapshot and new.snapshot and old.document and new.document):
            return None
        was, now = (load_parts(texts.connection, one) for one in (old.snapshot, new.snapshot))
        documents = texts.document(old.document), texts.document(new.document)
        if was[0].rendered and now[0].rendered:
            return cls(*documents, None) if _share_kept(*documents) >= _LEAST_SHARE_KEPT else None
        as_before = _read_as_before(was, now)
        return cls(*documents, as_before) if as_before else None

    def shows(self, change: Change) -> bool:
        """Whether this loss is the site's doing. Words that we had not read cannot show that."""
        is_missing = change.key in FINDINGS and change.kind == "regression"
        rests_on_our_gain = not is_missing and not all(contains(self.old, q) for q in change.after)
        is_taken_out = _quotes(change.before, self._gone) and not rests_on_our_gain
        return change.is_worse and (is_taken_out or _quotes(change.after, self._written))

    @cached_property
    def is_edited(self) -> bool:
        changed = (*self._gone, *self._written)
        return any(weighty(frozenset(pieces_of(Block(text)))) for text in changed)

    @cached_property
    def _gone(self) -> list[str]:
        missing = [text for text in _only_in(self.old, self.whole) if text not in self.whole.text]
        if self.as_before:  # beside a further page, the reader may leave out one that still says it
            return [text for text in _only_in(self.old, self.as_before) if text in missing]
        return [text for text in missing if not self._is_a_teaser(text)]

    @cached_property
    def _written(self) -> list[str]:
        """In a rendered page, only a sentence that took the place of another is known to be new."""
        if self.as_before:
            return _only_in(self.as_before, self.old)
        old, new = ([one.text for one in sentences(each)] for each in (self.old, self.whole))
        edits = SequenceMatcher(None, [*map(essence, old)], [*map(essence, new)], autojunk=False)
        runs = ((old[a:b], new[c:d]) for _, a, b, c, d in edits.get_opcodes())
        return [text for was, now in runs for text in self._successors(was, now)]

    def _successors(self, was: list[str], now: list[str]) -> list[str]:
        """A longer run may hold unfolded text too, so there only a look-alike counts."""
        gone = [text for text in was if text in self._gone]
        if len(now) <= len(gone):
            return now
        return [match for text in gone for match in get_close_matches(text, now, 1)]

    def _is_a_teaser(self, quote: str) -> bool:
        """Cut short, perhaps with a "read more" label, until the browser unfolded it."""
        is_unfinished = not quote.endswith(".") and contains(self.whole, quote[: len(quote) // 2])
        return is_unfinished or "…" in quote or ".." in quote


def _only_in(document: Document, other: Document) -> list[str]:
    """Its sentences that the other has in no spelling."""
    theirs = {essence(one.text) for one in sentences(other)}
    return [one.text for one in sentences(document) if essence(one.text) not in theirs]


def _quotes(quotes: Sequence[str], texts: Sequence[str]) -> bool:
    return not set(map(essence, quotes)).isdisjoint(map(essence, texts))


def _share_kept(old: Document, whole: Document) -> float:
    kept = (one.text for one in sentences(old) if contains(whole, one.text))
    return sum(map(len, kept)) / len(old.text)


def _read_as_before(was: list[Part], now: list[Part]) -> Document | None:
    from documents.reading import read_policy

    by_address = {identity(part.url): part for part in now}
    same = [by_address[address] for part in was if (address := identity(part.url)) in by_address]
    is_alike = len(same) == len(was) and not any(part.rendered for part in (*was, *same))
    return read_policy(same).document if is_alike else None
