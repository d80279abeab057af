"""One plain line on what a regression took away, for alerts, pages, `diff` and the JSON."""

from collections.abc import Sequence

from classifier.catalogue import CONCERNS, FINDINGS, REGRESSIONS
from documents.diff import Piece, word_diff
from documents.messages import Message
from monitor.history.changes import WORSE

_MOST_WORDS = 14  # quoted from each side


def what_was_lost(
    key: str, kind: str, before: Sequence[str], after: Sequence[str], language: str
) -> str | None:
    """None for a change that is not for the worse."""
    if kind not in WORSE:
        return None
    removed, added = _changed_words(next(iter(before), ""), next(iter(after), ""))
    values = {"what": _what(key, kind), "removed": removed, "added": added}
    if removed and added:
        return Message("{what}: «{removed}» gave way to «{added}».").say(language, **values)
    if removed:
        return Message("{what}: «{removed}» was taken out.").say(language, **values)
    if added:
        return Message("{what}: «{added}» was added.").say(language, **values)
    return f"{_what(key, kind).say(language)}."


def _what(key: str, kind: str) -> Message:
    name = REGRESSIONS[key].name
    if key in CONCERNS:
        return Message("A new concern ({name})", name=name)
    if key not in FINDINGS:
        return name
    if kind == "weakened":
        return Message("The policy says less on this ({name})", name=name)
    return Message("The policy no longer states this ({name})", name=name)


def _changed_words(old: str, new: str) -> tuple[str, str]:
    """From the first word that changed to the last, so that each side reads as a phrase."""
    pieces = word_diff(old, new)
    first, last = (_unchanged_words(order) for order in (pieces, pieces[::-1]))
    # Each side is cut from its own text, since the diff spells shared words as the new one does.
    removed, added = (words[first : len(words) - last] for words in (old.split(), new.split()))
    return _shortened(removed), _shortened(added)


def _unchanged_words(pieces: Sequence[Piece]) -> int:
    return len(pieces[0].text.split()) if pieces and pieces[0].kind == "same" else 0


def _shortened(words: Sequence[str]) -> str:
    return " ".join(words[:_MOST_WORDS]).rstrip(".،") + " …" * (len(words) > _MOST_WORDS)
