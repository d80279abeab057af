"""Signing in and out, and one's own account."""

import threading
from datetime import timedelta
from typing import Annotated

from fastapi import Form, Query, Response

from documents.errors import InputError
from monitor.web.accounts import user_name
from monitor.web.attempts import WINDOW
from monitor.web.forms import carried_form
from monitor.web.section import Section
from monitor.web.view import SESSION, View

section = Section()
Typed = Annotated[str, Form(max_length=2000)]
_HASHING = threading.Semaphore(2)  # each hash takes 64 MB


@section.get("/login", role=None)
def login_form(view: View, back: Annotated[str, Query(alias="next")] = "/") -> Response:
    return view.render("login.html", back=back, name="", refusal="", unsent=None)


@section.post("/login", role=None, writes=False)
def sign_in(view: View, name: Typed = "", password: Typed = "", back: Typed = "/") -> Response:
    unsent, back = carried_form(view.request), view.own_path(back, "/")
    if refusal := _refusal(view, name, password):
        status, cause = refusal
        values = {"back": back, "name": name, "refusal": cause, "unsent": unsent}
        response = view.render("login.html", status, **values)
        if status == 429:
            response.headers["retry-after"] = str(WINDOW.seconds)
        return response
    if unsent and view.own_path(unsent.action, ""):
        return _with_new_session(view, name, view.render("unsent.html", unsent=unsent, back=back))
    return _with_new_session(view, name, view.redirect(back))


@section.post("/logout", role=None, writes=False)
def sign_out(view: View) -> Response:
    view.app_state.accounts.end_session(view.request.cookies.get(SESSION, ""))
    response = view.redirect("/login")
    response.delete_cookie(SESSION)
    return response


@section.get("/account")
def account(view: View) -> Response:
    return view.render("account.html") if view.signed_in else view.redirect("/")


@section.post("/account", role="viewer", writes=False)
def change_password(view: View, password: Typed, new_password: Typed) -> Response:
    if refusal := _refusal(view, view.user_name, password):
        raise InputError(refusal[1])
    view.app_state.accounts.set_password(view.user_name, new_password)
    done = view.redirect("/account", view.say("Password changed."))
    return _with_new_session(view, view.user_name, done)


def _refusal(view: View, name: str, password: str) -> tuple[int, str] | None:
    attempts, client = view.app_state.attempts, view.request.client
    who = (user_name(name), client.host if client else "")
    if not attempts.admit(*who):
        return 429, view.say(
            "Too many attempts. Try again in {n} minute.",
            plural="Too many attempts. Try again in {n} minutes.",
            n=WINDOW.seconds // 60,
        )
    with _HASHING:
        if not view.app_state.accounts.password_matches(name, password):
            return 401, view.say("Wrong name or password.")
    attempts.forgive(*who)
    return None


def _with_new_session(view: View, name: str, response: Response) -> Response:
    lasts = timedelta(hours=view.app_state.options.session_hours)
    view.set_cookie(response, SESSION, view.app_state.accounts.new_token(name, "session", lasts))
    return response
