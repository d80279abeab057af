"""Every refusal, as a page or as JSON."""

from http import HTTPStatus
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from documents.bilingual import Bilingual
from documents.errors import InputError
from monitor.web.answers import json_answer
from monitor.web.translation import translated
from monitor.web.view import View

_REFUSALS = {
    400: Bilingual("That could not be used", "تعذّر قبول المدخلات"),
    401: Bilingual("Sign in, or send a token", "سجّل الدخول أو أرسل رمز وصول"),
    403: Bilingual("You may not do this", "لا تملك صلاحية هذا الإجراء"),
    404: Bilingual("There is no such page", "الصفحة غير موجودة"),
    405: Bilingual("This address cannot be used in that way", "لا يُستخدم هذا العنوان بهذه الطريقة"),
    413: Bilingual(
        "The upload is larger than the limit of {limit} MB",
        "حجم الملف يتجاوز الحد المسموح، وهو {limit} ميغابايت",
    ),
    423: Bilingual("This copy is frozen, and cannot be changed", "هذه نسخة مجمّدة لا تقبل التعديل"),
    500: Bilingual(
        "Something failed; the server's log says what", "وقع خلل، وتفاصيله في سجل الخادم"
    ),
}


def explain(request: Request, error: Exception) -> Response:
    view = View(request)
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
        if view.language == "ar":
            return 422, f"قيمة ناقصة أو غير صالحة في: {'، '.join(faults)}"
        return 422, "; ".join(f"{field}: {cause}" for field, cause in faults.items())
    return (400, str(error)) if isinstance(error, InputError) else (500, "")


EXPLAINED = (HTTPException, RequestValidationError, InputError, Exception)
