"""Answers that are not pages: JSON, and files to download."""

import json
from collections.abc import Iterable
from datetime import date
from typing import Literal
from urllib.parse import quote

from fastapi import Response

from monitor.rendering.charts import Chart
from monitor.rendering.spreadsheets import csv_text

_IMAGE_TYPES = {"svg": "image/svg+xml", "png": "image/png"}


def json_answer(value: object, status: int = 200) -> Response:
    body = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=date_in_json)
    return Response(body, status, media_type="application/json")


def date_in_json(value: date) -> str:
    return value.isoformat()


def download(name: str, body: bytes | str, media_type: str) -> Response:
    """Saved, never shown; and if a browser shows it all the same, it runs nothing."""
    headers = {
        "content-disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}",
        "content-security-policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'",
    }
    return Response(body, media_type=media_type, headers=headers)


def csv_download(name: str, rows: Iterable[Iterable[object]]) -> Response:
    return download(f"{name}.csv", csv_text(rows), "text/csv")


def chart_download(
    name: str, chart: Chart, language: str, image: Literal["svg", "png"]
) -> Response:
    from monitor.rendering.charts.drawing import draw

    return download(f"{name}.{image}", draw(chart, language, image), _IMAGE_TYPES[image])
