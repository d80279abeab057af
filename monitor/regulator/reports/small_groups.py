"""Keeping a report without names from giving a site away through a small sector's figures."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from documents.errors import InputError
from documents.messages import Message

FEWEST = 3
COMBINED = "*"  # stands for the sectors that are shown together


def sectors_to_combine(points: Sequence[dict[str, Any]]) -> list[str]:
    """The small ones. If they are few even together, the next smallest hides them.

    Leaving them out would not do: the total, less the other rows, would give them.
    """
    chosen = [point for point in points if _are_few([point])]
    others = sorted((p for p in points if p not in chosen), key=lambda point: point["sites"])
    while _are_few(chosen) and others:
        chosen.append(others.pop(0))
    return [point["sector"] for point in chosen]


def refuse_a_hidden_sector(sector: str, points: Sequence[dict[str, Any]]) -> None:
    """A sector that has no row has no report, or the combined row, less it, would give the rest."""
    if _are_few([point for point in points if point["sector"] == sector]):
        raise InputError(
            Message(
                "this sector has only one or two sites or assessed policies, so its figures would "
                "give them away; report on all sectors, or name the sites (--names)"
            )
        )
    if sector in sectors_to_combine(points):
        raise InputError(
            Message(
                "this sector shares a row with one that has only one or two sites or assessed "
                "policies, so its own figures would give them away; report on all sectors, or "
                "name the sites (--names)"
            )
        )


def is_hidden_among(sector: str, of_each_site: Iterable[str]) -> bool:
    """For a figure that counts only some of the sites."""
    counts = sorted(Counter(of_each_site).items())
    return sector in sectors_to_combine(
        [{"sector": s, "sites": n, "assessed": n} for s, n in counts]
    )


def _are_few(points: Sequence[dict[str, Any]]) -> bool:
    counts = (sum(point[key] for point in points) for key in ("sites", "assessed"))
    return any(0 < count < FEWEST for count in counts)
