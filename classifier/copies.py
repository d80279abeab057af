"""Policies whose text is near-identical: one template with the names changed."""

import zlib
from collections.abc import Hashable, Iterable, Mapping
from functools import lru_cache
from itertools import compress
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from documents.arabic import words
from documents.document import Document

Id = TypeVar("Id", bound=Hashable)

ALIKE = 0.6  # the share of three-word runs that two copies have in common
_HASHES = 128
_MIX = np.uint32(1_000_003)
_RUNS_AT_ONCE = 2000  # which bounds memory
_BAND = 2  # hashes that must agree before two policies are compared
_MULTIPLIERS = np.array([zlib.crc32(bytes([n]) * 4) | 1 for n in range(_HASHES)], np.uint32)


def fingerprint(document: Document) -> bytes:
    """A MinHash of the wording, 512 bytes long. Empty for a text too short to compare."""
    said = np.frombuffer(b"".join(map(_word_hashes, document.text.split())), "<u4")
    if len(said) < 3:
        return b""
    runs = (said[:-2] * _MIX + said[1:-1]) * _MIX + said[2:]
    stretches = np.split(runs, range(_RUNS_AT_ONCE, len(runs), _RUNS_AT_ONCE))
    least = [np.outer(_MULTIPLIERS, stretch).min(axis=1) for stretch in stretches]
    return bytes(np.min(least, axis=0).astype("<u4"))


@lru_cache(maxsize=100_000)
def _word_hashes(token: str) -> bytes:
    return b"".join(zlib.crc32(word.encode()).to_bytes(4, "little") for word in words(token))


def copies_among(fingerprints: Mapping[Id, bytes], wanted: Iterable[bytes]) -> list[Id]:
    """Those that are a copy of any of `wanted`."""
    ids, hashes = _as_rows(fingerprints)
    is_copy = np.zeros(len(ids), bool)
    for one in filter(None, wanted):
        is_copy |= (hashes == np.frombuffer(one, "<u4")).mean(axis=1) >= ALIKE
    return list(compress(ids, is_copy))


def group_copies(fingerprints: Mapping[Id, bytes]) -> list[list[Id]]:
    """Groups of two or more, largest first. Each member is a copy of its group's first."""
    ids, hashes = _as_rows(fingerprints)
    groups: dict[int, list[Id]] = {}
    firsts_by_band: dict[tuple[int, int], list[int]] = {}
    for n in _not_unique(hashes):
        bands = hashes[n].view(f"<u{4 * _BAND}").tolist()
        firsts = sorted({m for band in enumerate(bands) for m in firsts_by_band.get(band, ())})
        shares = (hashes[firsts] == hashes[n]).mean(axis=1)
        if firsts and shares.max() >= ALIKE:
            groups[firsts[shares.argmax()]].append(ids[n])
            continue
        groups[n] = [ids[n]]
        for band in enumerate(bands):
            firsts_by_band.setdefault(band, []).append(n)
    return sorted((group for group in groups.values() if len(group) > 1), key=len, reverse=True)


def _as_rows(fingerprints: Mapping[Id, bytes]) -> tuple[list[Id], NDArray[np.uint32]]:
    ids = [name for name, stored in fingerprints.items() if stored]
    return ids, np.frombuffer(b"".join(fingerprints.values()), "<u4").reshape(-1, _HASHES)


def _not_unique(hashes: NDArray[np.uint32]) -> list[int]:
    """The other rows share too little with all the rest together to be a copy of any one."""
    with_row = hashes.T.astype(np.uint64, order="C") << 32 | np.arange(len(hashes), dtype=np.uint64)
    with_row.sort()  # many times as quick as an `argsort`
    as_next = with_row[:, 1:] ^ with_row[:, :-1] < 2**32
    is_shared = np.zeros(with_row.shape, bool)
    is_shared[:, 1:] = as_next
    is_shared[:, :-1] |= as_next
    shared = np.bincount(with_row[is_shared].astype(np.uint32), minlength=len(hashes))
    return [int(row) for row in np.flatnonzero(shared / _HASHES >= ALIKE)]
