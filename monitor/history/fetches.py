"""A series of fetches of one page, and what came and went in it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import timedelta
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from monitor.history.differences import Gap, Piece, Side, weighty
from monitor.history.timeline import Check

Differ = Callable[[Check, Check], list[Gap]]

_RUN = 3  # changes running at one place, through as many wordings
LONG_RUN = 5  # the same for idle lines that only alternate, or change only from day to day
_MOMENTS = timedelta(hours=1)
_MOST_CLAUSES = 2  # that may rotate at one place
_BRIEF = 2  # fetches running


class _Link(NamedTuple):
    step: int
    gap: Gap


class _Stay(NamedTuple):
    piece: Piece
    fetches: Sequence[Check]


class Fetches:
    def __init__(self, checks: Sequence[Check], differ: Differ) -> None:
        self._checks, self._differ = checks, differ

    @cached_property
    def steps(self) -> list[list[Gap]]:
        return [self._differ(old, new) for old, new in pairwise(self._checks)]

    @property
    def keeps_changing(self) -> bool:
        """Without this no run is long enough to show rotation, and no page need be compared."""
        changes = (old.wording != new.wording for old, new in pairwise(self._checks))
        return any(changed and len(list(steps)) >= _RUN for changed, steps in groupby(changes))

    def idle_runs(self) -> list[list[_Link]]:
        return self.runs(lambda gap: gap.idle_part)

    def runs(self, part: Callable[[Gap], Gap] = lambda gap: gap) -> list[list[_Link]]:
        """Changes at one place, each of which takes away just what the one before it brought."""
        found: list[list[_Link]] = []
        ending_in: dict[Side, list[_Link]] = {}
        for step, gaps in enumerate(self.steps):
            earlier, ending_in = ending_in, {}
            for gap in map(part, gaps):
                if not (_is_a_swap(gap) and (run := earlier.pop(gap.removed, None))):
                    found.append(run := [])
                run.append(_Link(step, gap))
                ending_in[gap.added] = run
        return found

    def shows_rotation(self, run: Sequence[_Link]) -> bool:
        """Words of a policy need more proof: a page that flaps between two of them has changed."""
        sides = {side for link in run for side in link.gap}
        if len(run) < _RUN:
            return False
        if not any(map(weighty, sides)):
            return len(sides) >= _RUN or len(run) >= LONG_RUN
        wordings = {side if len(side) == 1 else weighty(side) for side in sides}
        is_small = all(_count(link.gap.added, "clause") <= _MOST_CLAUSES for link in run)
        waits = (self._checks[step + 1].at - self._checks[step].at for step, _ in run)
        return len(wordings) >= _RUN and is_small and min(waits) < _MOMENTS

    def with_heirs(self, known: frozenset[Piece]) -> frozenset[Piece]:
        """With what briefly stood in a rotating line's place, before or after it."""
        found, gaps = set(known), [gap for step in self.steps for gap in step] if known else []
        for source, heir in (*gaps, *(gap[::-1] for gap in reversed(gaps))):
            follows = source and source <= found and _is_like(source, heir)
            if follows and heir - found <= self._brief:
                found |= heir
        return frozenset(found)

    @cached_property
    def _brief(self) -> set[Piece]:
        """A clause must have been seen to go again at once, as it may be a real edit."""
        ruled_out = {
            piece
            for piece, fetches in self.stays
            if len(fetches) > _BRIEF
            or (piece.kind == "clause" and (len(fetches) > 1 or fetches[-1] == self._checks[-1]))
        }
        return {stay.piece for stay in self.stays} - ruled_out

    @cached_property
    def stays(self) -> list[_Stay]:
        return list(self._stays())

    def _stays(self) -> Iterator[_Stay]:
        came: dict[Piece, int] = {}
        for place, gaps in enumerate(self.steps, 1):
            for piece in {piece for gap in gaps for piece in gap.removed}:
                yield _Stay(piece, self._checks[came.pop(piece, 0) : place])
            came |= {piece: place for gap in gaps for piece in gap.added}
        yield from (_Stay(piece, self._checks[place:]) for piece, place in came.items())


def passing(runs: Iterable[list[_Link]]) -> frozenset[Piece]:
    """What one change of a run brought, and the next took away."""
    return frozenset(piece for run in runs for link in run[:-1] for piece in link.gap.added)


def _is_a_swap(gap: Gap) -> bool:
    """A clause that comes or goes beside a rotating line is an edit, however briefly it stays."""
    return bool(gap.removed) and (gap == gap.idle_part or _is_like(*gap))


def _is_like(one: Side, other: Side) -> bool:
    return _count(one, "idle", "clause") == _count(other, "idle", "clause")


def _count(side: Side, *kinds: str) -> int:
    return sum(piece.kind in kinds for piece in side)
