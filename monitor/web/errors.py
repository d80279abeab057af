"""Every refusal, as a page or as JSON."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode, urlsplit

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from documents.errors import InputError
from documents.messages import Message, translated
from monitor.web.answers import json_answer
from monitor.web.forms import unsent_form
from monitor.web.view import View

_REFUSALS = {
    400: Message("That could not be used"),
    401: Message("Sign in, or send a token"),
    403: Message("You may not do this"),
    404: Message("There is no such page"),
    405: Message("This address cannot be used in that way"),
    413: Message("The upload is larger than the limit of {limit} MB"),
    423: Message("This copy is frozen, and cannot be changed"),
    500: Message("Something failed; the server's log says what"),
}
_LIMITS = {
    "ge": Message("“{typed}” is not valid: the least is {limit}"),
    "le": Message("“{typed}” is not valid: the most is {limit}"),
    "max_length": Message("“{typed}…” is too long: the most characters allowed is {limit}"),
}
_MOST_SHOWN = 40  # characters


def explain(request: Request, error: Exception) -> Response:
    view = getattr(request.state, "view", None) or View(request)
    status, cause = _status_and_cause(error, view)
    cause = translated(cause, view.language)
    limit = view.app_state.options.upload_limit_mb
    title = _REFUSALS.get(status, _REFUSALS[400]).say(view.language, limit=limit)
    if view.is_api or (status == 401 and view.path.endswith((".atom", "/metrics"))):
        answer = json_answer({"detail": cause or title}, status)
        if status == 401:
            answer.headers["www-authenticate"] = "Bearer" if view.is_api else 'Basic realm="Marsad"'
        return answer
    if status == 401:
        return _to_sign_in(view)
    unsent = unsent_form(request)
    return view.render("error.html", status, title=title, cause=cause, unsent=unsent)


def _to_sign_in(view: View) -> Response:
    if view.request.method != "POST":
        return view.redirect(f"/login?{urlencode({'next': view.url()})}")
    came_from = urlsplit(view.request.headers.get("referer", "/"))._replace(scheme="", netloc="")
    unsent = None if view.path == "/account" else unsent_form(view.request)
    values = {"back": came_from.geturl(), "name": "", "refusal": "", "unsent": unsent}
    return view.render("login.html", 401, **values)


def _status_and_cause(error: Exception, view: View) -> tuple[int, str]:
    if isinstance(error, HTTPException):
        says_more = error.detail != HTTPStatus(error.status_code).phrase
        return error.status_code, error.detail if says_more else ""
    if isinstance(error, RequestValidationError):
        if any(fault["loc"][0] == "path" for fault in error.errors()):
            return 404, ""
        causes = (_invalid(fault, view) for fault in error.errors())
        return 422, view.say("; ").join(dict.fromkeys(causes))
    return (400, error.message) if isinstance(error, InputError) else (500, "")


def _invalid(fault: Mapping[str, Any], view: View) -> str:
    """A script knows its fields by name, and a person by what was typed into them."""
    if view.is_api:
        return f"{fault['loc'][-1]}: {fault['msg']}"
    if not isinstance(typed := fault["input"], str) or not typed:
        return view.say("A field that is needed was left empty")
    for kind, limit in fault.get("ctx", {}).items():
        if kind in _LIMITS:
            return _LIMITS[kind].say(view.language, typed=typed[:_MOST_SHOWN], limit=str(limit))
    return view.say("“{typed}” is not a valid value here", typed=typed[:_MOST_SHOWN])


EXPLAINED = (HTTPException, RequestValidationError, InputError, Exception)
