"""One plain line on what a regression took away, for alerts, pages, `diff` and the JSON."""

from collections.abc import Sequence

from classifier.catalogue import CONCERNS, FINDINGS, REGRESSIONS
from documents.diff import word_diff
from documents.messages import Message
from monitor.history.changes import WORSE

_MOST_WORDS = 14  # quoted from each side
_MOST_PLACES = 2  # words that changed in more places than this make no sense without the rest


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
    pieces = word_diff(old, new)
    removed, added = ([p.text for p in pieces if p.kind == kind] for kind in ("removed", "added"))
    if max(len(removed), len(added)) > _MOST_PLACES:
        removed, added = [old], [new]
    return _shortened(removed), _shortened(added)


def _shortened(passages: Sequence[str]) -> str:
    words = " … ".join(passage.strip().rstrip(".،") for passage in passages).split()
    return " ".join(words[:_MOST_WORDS]) + " …" * (len(words) > _MOST_WORDS)
