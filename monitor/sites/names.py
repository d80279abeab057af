"""Knowing a site or an organisation by part of its name, however that is spelt."""

from functools import lru_cache

from documents.arabic import words
from documents.arabic.affixes import without_article


def is_named(typed: str, *names: str | None) -> bool:
    """Each typed word is somewhere in the names, whatever the spacing, order or articles."""
    wanted = _stems(typed)
    return bool(wanted) and all(stem in _letters(names) for stem in wanted)


@lru_cache(maxsize=256)
def _stems(typed: str) -> list[str]:
    return [without_article(word) for word in _words(typed)]


@lru_cache(maxsize=100_000)
def _letters(names: tuple[str | None, ...]) -> str:
    return " ".join("".join(_words(name)) for name in names if name)


def _words(text: str) -> list[str]:
    """A name is often typed without its last hamza."""
    return words(text.replace("ء", ""))
