"""Cutting a text into the runs that are highlighted and the runs that are not."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Any

from documents.arabic import words
from documents.diff import Piece, word_diff
from documents.document import Document

Span = tuple[int, int]
_LEAST_KEPT = 0.3  # of a sentence, for it to be an edit of another


def runs(text: str, spans: Iterable[Span]) -> list[tuple[str, bool]]:
    marked = _labelled_runs(text, [(start, end, "") for start, end in spans])
    return [(run["text"], bool(run["findings"])) for run in marked]


def words_not_in(quote: str, others: Sequence[str]) -> list[Span]:
    """Where it differs from the likest of them. Nothing, if it is like none."""
    for pieces in sorted((word_diff(other, quote) for other in others[:3]), key=_kept)[-1:]:
        if _kept(pieces) >= _LEAST_KEPT * len(quote):
            own = [piece for piece in pieces if piece.kind != "removed"]
            ends = accumulate(len(piece.text) for piece in own)
            added = ((p.text, end) for p, end in zip(own, ends, strict=True) if p.kind == "added")
            return [(end - len(text), end - len(text) + len(text.rstrip())) for text, end in added]
    return []


def _kept(pieces: Sequence[Piece]) -> int:
    return sum(len(piece.text) for piece in pieces if piece.kind == "same")


def marked_blocks(document: Document, quotes: Mapping[str, Sequence[str]]) -> list[dict[str, Any]]:
    """Each block as runs, each with the keys of the findings that quote it."""
    places = [
        (start, end, key)
        for key, quoted in quotes.items()
        for quote in quoted
        for start, end in places_of(quote, document.text)
    ]
    blocks, offset = [], 0
    for block in document.blocks:
        end = offset + len(block.text)
        own = [(a - offset, b - offset, key) for a, b, key in places if a < end and b > offset]
        blocks.append({"kind": block.kind, "runs": _labelled_runs(block.text, own)})
        offset = end + 1
    return blocks


def places_of(quote: str, text: str) -> Iterator[Span]:
    """A reviewer's quote may be spelt, spaced or punctuated otherwise than the text."""
    if (start := text.find(quote)) >= 0:
        yield start, start + len(quote)
        return
    tokens = [(token, word) for token in re.finditer(r"\S+", text) for word in words(token[0])]
    owners = [token for token, word in tokens for _ in word]
    bare = "".join(words(quote))
    if bare and (start := "".join(word for _, word in tokens).find(bare)) >= 0:
        yield owners[start].start(), owners[start + len(bare) - 1].end()


def _labelled_runs(text: str, places: Sequence[tuple[int, int, str]]) -> list[dict[str, Any]]:
    cuts = {0, len(text)} | {cut for *ends, _ in places for cut in ends if 0 < cut < len(text)}
    return [
        {
            "text": text[start:end],
            "findings": list(dict.fromkeys(key for a, b, key in places if a <= start and end <= b)),
        }
        for start, end in pairwise(sorted(cuts))
    ]
