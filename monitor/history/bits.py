"""A set of finding keys as one integer, in the catalogue's order."""

from collections.abc import Iterable
from functools import lru_cache

from classifier.catalogue import ITEMS

BIT = {key: 1 << place for place, key in enumerate(ITEMS)}


def to_bits(keys: Iterable[str]) -> int:
    return sum(BIT[key] for key in set(keys))


@lru_cache(maxsize=65536)
def to_keys(bits: int) -> frozenset[str]:
    return frozenset(key for key, bit in BIT.items() if bits & bit)
