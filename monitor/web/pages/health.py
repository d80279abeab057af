"""What a load balancer and Prometheus ask for."""

from fastapi import Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from sqlalchemy.exc import DBAPIError

from monitor.operations import metrics
from monitor.web.answers import json_answer
from monitor.web.section import Section
from monitor.web.view import View

section = Section()


@section.get("/health", role=None)
def health(view: View) -> Response:
    """Anyone may ask, so it says nothing of the sites or of why the database is away."""
    try:
        return json_answer(metrics.health(view.store))
    except DBAPIError:
        return json_answer({"status": "database_unavailable"}, 503)


@section.get("/metrics")
def prometheus(view: View) -> Response:
    return Response(generate_latest(metrics.Metrics(view.store)), media_type=CONTENT_TYPE_LATEST)
