"""When sites first had something. Nobody sees the moment itself, only a reading on either side."""

from typing import NamedTuple

import numpy as np

from monitor.trends.observations import DAY, NEVER, Floats, Integers, Mask, Observations

_MOST_KNOTS = 25


class Bounds(NamedTuple):
    """An entry for each site."""

    site: Integers
    first_read: Integers
    last_without: Integers  # -NEVER if it was there when its page was first read
    first_with: Integers  # NEVER if it has yet to be found


def bounds_of(seen: Observations, spans: Integers, has_it: Mask) -> Bounds:
    """`spans` are by site, then time, and `has_it` is for each of them."""
    site, starts = seen.site[spans], seen.starts[spans]
    is_first = np.diff(site, prepend=-1) != 0
    firsts = np.flatnonzero(is_first)
    first_with = np.minimum.reduceat(np.where(has_it, starts, NEVER), firsts)
    until = first_with[np.cumsum(is_first) - 1]
    earlier = starts < until
    last_without = np.maximum.reduceat(np.where(earlier, seen.last_read[spans], -NEVER), firsts)
    era = seen.of("era")[spans]
    era_without = np.maximum.reduceat(era * earlier, firsts)
    era_with = np.maximum.reduceat(era * (starts == until), firsts)
    last_without[era_with > era_without] = -NEVER  # Marsad began to read another page
    return Bounds(site[firsts], starts[firsts], last_without, first_with)


class Turnbull:
    """The likeliest curve of adoption, given only that each site adopted between its two times.

    It is straight between knots, which lie on the bounds, and are thinned if there are many.
    """

    def __init__(self, after: Integers, by: Integers) -> None:
        """Both are in seconds. The curve is in days."""
        days = np.array([after, by]) // DAY
        days[0] = np.minimum(days[0], days[1] - 1)
        known = np.unique(days[np.abs([after, by]) < NEVER // 2])
        thinned = np.unique(np.quantile(known, np.linspace(0, 1, _MOST_KNOTS), method="nearest"))
        self.days = known if len(known) <= _MOST_KNOTS else thinned
        # One step more on each side holds those who adopted before, or not by, every reading.
        self._knots = np.array([known[0] - 1, *self.days, known[-1] + 1])
        days = days.clip(self._knots[0], self._knots[-1])
        pairs, self._pair, counts = np.unique(
            days[0] + 1j * days[1], return_inverse=True, return_counts=True
        )
        self._covers = self._passed(pairs.imag) - self._passed(pairs.real)
        self._weights = counts / counts.sum()
        self._masses = self._likeliest()

    def share_by(self, days: Floats | Integers) -> Floats:
        return self._passed(days) @ self._masses

    def day_of(self, share: float) -> int | None:
        return first_reaching(self.days, self.share_by(self.days), share)

    def pseudo_values(self, days: Floats | Integers) -> Floats:
        """For each day, what each site adds to the share. Their mean, and its variance, are its."""
        used = self._masses > 1e-6
        scores = self._covers[:, used] / (self._covers @ self._masses)[:, None]
        information = scores.T @ (scores * self._weights[:, None])
        shares = self.share_by(days)
        slopes = self._passed(days)[:, used] - shares[:, None]
        influence = slopes @ np.linalg.pinv(information, 1e-9) @ (scores - 1).T
        return np.asarray((shares - influence @ self._weights)[:, None] + influence[:, self._pair])

    def _passed(self, days: Floats | Integers) -> Floats:
        """For each day, how much of each step lies before it."""
        return np.asarray(((days[:, None] - self._knots[:-1]) / np.diff(self._knots)).clip(0, 1))

    def _likeliest(self) -> Floats:
        from scipy.optimize import minimize

        def cost(masses: Floats) -> tuple[float, Floats]:
            """Least when the masses add up to one, so that needs no constraint."""
            chances = self._covers @ masses
            slope = 1 - (self._weights / chances) @ self._covers
            return masses.sum() - self._weights @ np.log(chances), slope

        steps = len(self._knots) - 1
        start, positive = np.full(steps, 1 / steps), [(1e-9, None)] * steps
        found = minimize(
            cost,
            start,
            jac=True,
            method="SLSQP",
            bounds=positive,
            options={"ftol": 1e-12, "maxiter": 500},
        )
        return np.asarray(found.x / found.x.sum())


def first_reaching(days: Integers, shares: Floats, share: float) -> int | None:
    """The day on which a rising curve passes `share`: its first, if it starts above."""
    reached = np.flatnonzero(shares >= share - 1e-5)
    if not len(reached):
        return None
    around = slice(max(reached[0] - 1, 0), reached[0] + 1)
    return round(np.interp(share, shares[around], days[around]))
