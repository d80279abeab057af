"""95% intervals. They treat the sites as a sample of similar ones, which the list is not."""

from collections.abc import Mapping
from functools import lru_cache
from math import sqrt

Interval = tuple[float, float]
_Z = 1.959964


@lru_cache(maxsize=65536)  # from one request to the next, few shares change
def share_interval(share: float, count: float, digits: int = 6) -> Interval:
    """Wilson's, which stays sensible near 0 and 1 and for few sites."""
    centre = share + _Z**2 / (2 * count)
    spread = _Z * sqrt(max(share * (1 - share), 0) / count + _Z**2 / (4 * count**2))
    low, high = ((centre + side * spread) / (1 + _Z**2 / count) for side in (-1, 1))
    return round(max(low, 0.0), digits), round(min(high, 1.0), digits)


def score_interval(mean: float, mean_square: float, count: int) -> Interval | None:
    if count < 2:
        return None
    spread = _student(count - 1) * sqrt(max(mean_square - mean**2, 0) / (count - 1))
    return round(max(mean - spread, 0.0), 1), round(min(mean + spread, 100.0), 1)


def vague_interval(mean: Mapping[str, float], count: int, digits: int = 6) -> Interval | None:
    """Wilson's, for as many independent clauses as would vary as much as these policies do.

    One policy's clauses are alike. Where all policies agree, each counts as one clause.
    """
    if count < 2 or not (clauses := mean["data_clauses"]):
        return None
    share = mean["vague_clauses"] / clauses
    residual = (
        mean["vague_squared"] - 2 * share * mean["vague_by_data"] + share**2 * mean["data_squared"]
    )
    variance = residual / (count - 1) / clauses**2
    effective = share * (1 - share) / variance if variance > 1e-12 else count
    return share_interval(share, min(effective, count * clauses), digits)


def _student(freedom: int) -> float:
    """The 97.5% point of t, to 0.2%, without the half second that importing SciPy costs."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    return _Z + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3
