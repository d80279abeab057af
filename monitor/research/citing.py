"""A freeze's hash, put on what is made from it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from monitor.rendering.charts import Chart
from monitor.store import Store

AnyChart = TypeVar("AnyChart", bound=Chart)


def cited_chart(chart: AnyChart, store: Store, language: str) -> AnyChart:
    if not store.freeze:
        return chart
    return replace(chart, note=f"{chart.note}\n{store.freeze.citation.say(language)}".strip())


def cited_rows(rows: Iterable[Mapping[str, Any]], store: Store) -> Iterable[Mapping[str, Any]]:
    if not (freeze := store.freeze):
        return rows
    return ({**row, "freeze_sha256": freeze.sha256} for row in rows)
