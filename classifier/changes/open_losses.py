"""Following the losses that have no finding's key, from version to version until each is undone."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from classifier.changes.edit import Edit
from classifier.changes.losses import ALERT, Loss, find_losses
from classifier.changes.version import Version
from classifier.findings import Change, Comparison
from classifier.verdicts.judged import QUOTES
from documents.document import Document

Compare = Callable[[Document, Document], Comparison]
_MENDED_BY = 1.0  # log-odds; a slight doubt about new words keeps no regression open


class _Regression(NamedTuple):
    step: int
    key: str
    baseline: Version
    losses: list[Loss]


class OpenLosses:
    def __init__(self, compare: Compare) -> None:
        self._compare = compare
        self._open: list[_Regression] = []

    @property
    def keys(self) -> set[str]:
        return {one.key for one in self._open}

    def follow(
        self, step: int, edit: Edit, comparison: Comparison, explained: Collection[str]
    ) -> list[Change]:
        undone = [one for one in self._open if self._is_undone(one, edit)]
        mended = {loss.after for one in undone for loss in one.losses if loss.after}
        found = (x for x in find_losses(edit, comparison, explained) if x.before not in mended)
        begun = list(_by_key(step, edit.old, list(found)))
        self._open = [one for one in self._open if one not in undone] + begun
        return [*_restorations(edit, undone), *map(_as_change, begun)]

    def _is_undone(self, regression: _Regression, edit: Edit) -> bool:
        """Whether the new version is, on this point, no worse than the one before the loss."""
        afters = [loss.after for loss in regression.losses if loss.after]
        if any(map(edit.keeps, afters)) or not (afters or edit.added):
            return False
        since = Edit(regression.baseline, edit.new)
        left = find_losses(since, self._compare(since.old.document, since.new.document))
        return not any(_is_same(was, now, edit) for was in regression.losses for now in left)


def _by_key(step: int, baseline: Version, found: list[Loss]) -> Iterator[_Regression]:
    for key in dict.fromkeys(loss.key for loss in found):
        own = [loss for loss in found if loss.key == key]
        yield _Regression(step, key, baseline, [loss for loss in own if loss.sure] or own)


def _as_change(regression: _Regression) -> Change:
    own = regression.losses
    before, after = _quotes(x.before for x in own), _quotes(x.after for x in own)
    return Change(regression.key, "regression", before, after, sure=own[0].sure)


def _restorations(edit: Edit, undone: list[_Regression]) -> Iterator[Change]:
    for key in dict.fromkeys(one.key for one in undone):
        own = [one for one in undone if one.key == key]
        taken_back = [loss for one in own for loss in one.losses]
        back = (loss.before for loss in taken_back if edit.brings(loss.before))
        before, steps = _quotes(loss.after for loss in taken_back), [one.step for one in own]
        yield Change(key, "restored", before, _quotes(back), restores=tuple(steps))


def _is_same(was: Loss, now: Loss, edit: Edit) -> bool:
    """Whether it is the same old words that are lost, or the same new ones put differently."""
    if now.odds < min(was.odds, ALERT) - _MENDED_BY:
        return False
    if was.before and was.before == now.before:
        return True
    return was.key == now.key and bool(was.after and now.after) and edit.brings(now.after)


def _quotes(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, texts)))[:QUOTES]
