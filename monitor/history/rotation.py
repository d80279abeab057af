"""Learning which lines of a site's page change on every fetch, so that they make no version.

A real edit stays, so the next fetch shows it again. A rotating line is replaced once more.
"""

from collections.abc import Sequence
from functools import cached_property

from documents.document import Block
from monitor.history.differences import Piece, pieces_of
from monitor.history.fetches import LONG_RUN, Differ, Fetches, passing
from monitor.history.timeline import CHOSEN_BY_A_PERSON, LIVE, Check

_DISTINCTIVE = 12  # letters
_LASTING = 5  # days of fetching, after which even a line that has rotated is there to stay


class Rotation:
    def __init__(self, checks: Sequence[Check], differ: Differ) -> None:
        read = [c for c in checks if c.document and c.origin not in CHOSEN_BY_A_PERSON]
        self._differ = differ
        self._live = Fetches([check for check in read if check.origin == LIVE], differ)
        self._daily = Fetches(list({check.day: check for check in read}.values()), differ)

    @cached_property
    def pieces(self) -> frozenset[Piece]:
        live, daily = self._live, self._daily
        if not (live.keeps_changing or daily.keeps_changing):
            return frozenset()
        by_fetch = passing(filter(live.shows_rotation, [*live.runs(), *live.idle_runs()]))
        by_day = passing(run for run in daily.idle_runs() if len(run) >= LONG_RUN)
        return live.with_heirs(by_fetch) | daily.with_heirs(by_day - by_fetch)

    def explains(self, old: Check, new: Check) -> bool:
        """Whether two fetches differ in rotating lines alone."""
        if not self.pieces or new in self._lasting_arrivals:
            return False
        return all(gap.removed | gap.added <= self.pieces for gap in self._differ(old, new))

    def has(self, quote: str) -> bool:
        own = pieces_of(Block(quote)) if self.pieces else ()
        return bool(own) and all(piece in self.pieces or self._is_part(piece) for piece in own)

    def turns(self, old: str, new: str) -> bool:
        """Whether two sentences differ in rotating numbers or words alone."""
        was, now = (set(pieces_of(Block(text))) if self.pieces else set() for text in (old, new))
        return bool(was ^ now) and was ^ now <= self.pieces

    @property
    def is_likely(self) -> bool:
        """Whether the latest change looks like rotation, which another fetch would tell."""
        steps = self._live.steps
        if not (steps and steps[-1]):
            return False
        only_idle = all(gap == gap.idle_part and gap.removed and gap.added for gap in steps[-1])
        runs = (*self._live.runs(), *self._live.idle_runs())
        return only_idle or any(len(run) > 1 and run[-1].step == len(steps) - 1 for run in runs)

    def _is_part(self, piece: Piece) -> bool:
        """An idle line is one piece, though it may hold several sentences."""
        is_telling = piece.kind == "idle" and len(piece.letters) >= _DISTINCTIVE
        return is_telling and any(piece.letters in line.letters for line in self.pieces)

    @cached_property
    def _lasting_arrivals(self) -> set[Check]:
        stays = (stay for stay in self._live.stays if stay.piece in self.pieces)
        return {s.fetches[0] for s in stays if len({c.day for c in s.fetches}) >= _LASTING}
