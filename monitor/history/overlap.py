"""Where we began to read more of a page, what its site changed at the same time.

Our gain starts a new baseline. Yet reading more takes no words away, and puts none into a page
that is still read as it was.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from classifier.findings import Change
from crawler.urls import identity
from documents.document import Block, Document
from documents.sentences import sentences
from documents.snapshot import Part
from monitor.history.differences import pieces_of, weighty
from monitor.history.parts import load_parts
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
        """Whether this loss is the site's doing."""
        is_edited = any(map(self._is_gone, change.before)) or any(map(self._is_new, change.after))
        return change.is_worse and is_edited

    @cached_property
    def is_edited(self) -> bool:
        new = sentences(self.as_before) if self.as_before else ()
        changed = [one.text for one in sentences(self.old) if self._is_gone(one.text)]
        changed += [one.text for one in new if self._is_new(one.text)]
        return any(weighty(frozenset(pieces_of(Block(text)))) for text in changed)

    def _is_gone(self, quote: str) -> bool:
        is_missing = quote in self.old.text and quote not in self.whole.text
        return is_missing and (self.as_before is not None or not self._is_a_teaser(quote))

    def _is_new(self, quote: str) -> bool:
        return bool(self.as_before and quote in self.as_before.text and quote not in self.old.text)

    def _is_a_teaser(self, quote: str) -> bool:
        """Cut short, perhaps with a "read more" label, until the browser unfolded it."""
        is_unfinished = not quote.endswith(".") and quote[: len(quote) // 2] in self.whole.text
        return is_unfinished or "…" in quote or ".." in quote


def _share_kept(old: Document, whole: Document) -> float:
    return sum(len(one.text) for one in sentences(old) if one.text in whole.text) / len(old.text)


def _read_as_before(was: list[Part], now: list[Part]) -> Document | None:
    from documents.reading import read_policy

    by_address = {identity(part.url): part for part in now}
    same = [by_address[address] for part in was if (address := identity(part.url)) in by_address]
    is_alike = len(same) == len(was) and not any(part.rendered for part in (*was, *same))
    return read_policy(same).document if is_alike else None
