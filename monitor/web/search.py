"""Finding words in policies, whatever their spelling.

A policy is held as the hashes of its words, in order, so that a phrase is a run of bytes.
"""

import re
import zlib
from collections.abc import Sequence
from functools import lru_cache

from documents.arabic import words
from documents.arabic.affixes import ARTICLE
from documents.document import Document
from monitor.web.marking import Span

_WIDTH = 4
_NEW_BLOCK = bytes(_WIDTH)
_PREFIXES = re.compile(rf"^(?:{ARTICLE}(?=..))?(?:و(?=...))*")
_TERM = re.compile(r'["«“]([^"»”]+)["»”]|(\S+)')
_MOST_TERMS = 8


@lru_cache(maxsize=200_000)
def _word_hash(word: str) -> bytes:
    return zlib.crc32(_PREFIXES.sub("", word).encode()).to_bytes(_WIDTH, "little")


def _hashes(text: str) -> bytes:
    return b"".join(map(_word_hash, words(text)))


def document_hashes(document: Document) -> bytes:
    return _NEW_BLOCK.join(_hashes(block.text) for block in document.blocks)


def search_terms(typed: str) -> list[bytes]:
    """A term for each word, and for each phrase in quotation marks."""
    terms = (_hashes(phrase or word) for phrase, word in _TERM.findall(typed))
    return list(dict.fromkeys(filter(None, terms)))[:_MOST_TERMS]


def holds_all(hashes: bytes, terms: Sequence[bytes]) -> bool:
    return bool(terms) and all(_find(hashes, term) >= 0 for term in terms)


def best_passage(
    document: Document, hashes: bytes, terms: Sequence[bytes]
) -> tuple[str, list[Span]]:
    """Some words around the first match of the longest term, and where the terms' words are."""
    before = memoryview(hashes)[: _find(hashes, max(terms, key=len))].cast("I").tolist()
    tokens = document.blocks[before.count(0)].text.split()
    place = before[::-1].index(0) if 0 in before else len(before)
    start = max(min(place, len(tokens)) - 12, 0)
    passage = "… " * bool(start) + " ".join(tokens[start : start + 30])
    passage += " …" * (start + 30 < len(tokens))
    wanted = b"".join(terms)
    matches = (token for token in re.finditer(r"\S+", passage) if _hashes(token[0]))
    return passage, [token.span() for token in matches if _find(wanted, _hashes(token[0])) >= 0]


def _find(hashes: bytes, term: bytes) -> int:
    place = hashes.find(term)
    while place > 0 and place % _WIDTH:
        place = hashes.find(term, place + 1)
    return place
