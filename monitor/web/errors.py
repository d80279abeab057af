"""Every refusal, as a page or as JSON."""

from http import HTTPStatus
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from documents.errors import InputError
from documents.messages import Message, translated
from monitor.web.answers import json_answer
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
        back = view.url() if request.method == "GET" else "/"
        return view.redirect(f"/login?{urlencode({'next': back})}")
    return view.render("error.html", status, title=title, cause=cause)


def _status_and_cause(error: Exception, view: View) -> tuple[int, str]:
    if isinstance(error, HTTPException):
        says_more = error.detail != HTTPStatus(error.status_code).phrase
        return error.status_code, error.detail if says_more else ""
    if isinstance(error, RequestValidationError):
        if any(fault["loc"][0] == "path" for fault in error.errors()):
            return 404, ""
        faults = {str(fault["loc"][-1]): fault["msg"] for fault in error.errors()}
        if view.language == "en":  # the only language of Pydantic's own causes
            return 422, "; ".join(f"{field}: {cause}" for field, cause in faults.items())
        fields = view.say(", ").join(faults)
        return 422, view.say("A missing or invalid value in: {fields}", fields=fields)
    return (400, error.message) if isinstance(error, InputError) else (500, "")


EXPLAINED = (HTTPException, RequestValidationError, InputError, Exception)
