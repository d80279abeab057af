"""Who gets alerts, and the outbox."""

from typing import Annotated, Any, Literal
from urllib.parse import urlencode

from fastapi import Form, HTTPException, Response
from pydantic import ValidationError
from sqlalchemy import ColumnElement, delete, func, insert, select

from db import tables as t
from documents.errors import InputError
from documents.messages import Language
from monitor.alerts.addressing import TRIAL
from monitor.alerts.emails import trial_email
from monitor.alerts.outbox import send_waiting
from monitor.alerts.waiting import HEADINGS, WAITING, cancel, describe, drop_unlisted, put_back
from monitor.alerts.writing import post, write_emails
from monitor.settings.alerts import Recipient
from monitor.web import keys
from monitor.web.paging import PageNumber, fetch_page
from monitor.web.section import Data, Section
from monitor.web.view import View

section = Section()
Email = Annotated[str, Form(max_length=254)]
_RECIPIENTS, _OUTBOX = "/admin/recipients", "/admin/outbox"


@section.page(_RECIPIENTS, "admin/recipients.html", role="admin", tables=["recipients"])
def recipients(view: View) -> Data:
    """Who hears of regressions. Those from the settings file can be changed only there."""
    with view.store.reading() as connection:
        stored = connection.execute(select(t.recipients).order_by(t.recipients.c.email)).all()
    fixed = view.settings.alerts.recipients
    return {
        "recipients": [person.model_dump() | {"in_settings": True} for person in fixed]
        + [person._asdict() | {"in_settings": False} for person in stored]
    }


@section.post(_RECIPIENTS, role="admin")
def save_recipient(
    view: View,
    email: Email,
    sectors: Annotated[list[str] | None, Form()] = None,
    language: Annotated[Language | None, Form()] = None,
    digest: Annotated[bool | None, Form()] = None,
    form: Annotated[Literal["add", "change"] | None, Form()] = None,
) -> Response:
    """What is not sent stays as it is, but no ticks in the form for changing mean all sectors."""
    person: dict[str, Any] = Recipient(email=_address(view, email)).model_dump()
    with view.store.writing() as connection:
        stored = connection.execute(select(t.recipients).where(_is(email))).mappings().first()
        if stored and form == "add":
            listed = view.say("This address is listed already. Change it here.")
            return view.redirect(f"{_RECIPIENTS}?{urlencode({'change': stored['email']})}", listed)
        person |= dict(stored or {}, email=person["email"])
        if sectors or form:
            names, kept = view.settings.sector_names(), person["sectors"]
            person["sectors"] = [s if s in kept else names.key(s) for s in sectors or ()]
        given = {"language": language, "digest": digest}
        person |= {name: value for name, value in given.items() if value is not None}
        connection.execute(delete(t.recipients).where(_is(email)))
        connection.execute(insert(t.recipients), person)
    return view.redirect(_RECIPIENTS, view.say("Saved."))


@section.post(f"{_RECIPIENTS}/remove", role="admin")
def remove_recipient(view: View, email: Email) -> Response:
    with view.store.writing() as connection:
        connection.execute(delete(t.recipients).where(_is(email)))
    drop_unlisted(view.store)
    return view.redirect(_RECIPIENTS, view.say("Removed."))


@section.post("/admin/test-mail", role="admin")
def send_test_mail(view: View, email: Email) -> Response:
    with view.store.writing() as connection:
        trial = trial_email(view.language)
        mail_id = post(view.store, connection, _address(view, email), trial, TRIAL)
    send_waiting(view.store)
    return view.redirect(f"{_OUTBOX}/{mail_id}")


@section.post(_OUTBOX, role="admin")
def send_waiting_mail(view: View) -> Response:
    write_emails(view.store)
    posted = send_waiting(view.store)
    said = view.say("Sent: {sent}. Waiting: {waiting}.", **vars(posted))
    return view.redirect(_OUTBOX, "" if posted.error else said)  # the page shows any fault


@section.post(f"{_OUTBOX}/cancel", role="admin")
def cancel_all(view: View) -> Response:
    count = cancel(view.store, None)
    return view.redirect(_OUTBOX, view.say("Messages cancelled: {n}.", n=count))


@section.post(_OUTBOX + "/{mail_id}/cancel", role="admin")
def cancel_one(view: View, mail_id: keys.Id) -> Response:
    return view.redirect(
        _OUTBOX, view.say("Messages cancelled: {n}.", n=cancel(view.store, mail_id))
    )


@section.post(_OUTBOX + "/{mail_id}/send", role="admin")
def send_again(view: View, mail_id: keys.Id) -> Response:
    put_back(view.store, mail_id)
    send_waiting(view.store)
    return view.redirect(f"{_OUTBOX}/{mail_id}")


@section.page(_OUTBOX, "admin/outbox.html", role="admin", tables=["messages"])
def outbox(view: View, page: PageNumber = 1) -> Data:
    """Every message, newest first. `fault` is set if the latest attempt failed."""
    tried = HEADINGS.where(t.outbox.c.tried_at.is_not(None))
    with view.store.reading() as connection:
        rows, paging = fetch_page(view, connection, HEADINGS.order_by(t.outbox.c.id.desc()), page)
        latest = tried.order_by(t.outbox.c.tried_at.desc(), t.outbox.c.error.is_(None))
        last = connection.execute(latest.limit(1)).first()
        waiting = connection.scalar(select(func.count()).select_from(t.outbox).where(WAITING))
    fault = describe(last, view.language)["cause"] if last and last.error else None
    messages = [describe(row, view.language) for row in rows]
    return {"messages": messages, "paging": paging, "waiting": waiting, "fault": fault}


@section.page(_OUTBOX + "/{mail_id}", "admin/message.html", role="admin")
def message(view: View, mail_id: keys.Id) -> Data:
    """One message, as plain text."""
    with view.store.reading() as connection:
        query = HEADINGS.add_columns(t.outbox.c.text).filter_by(id=mail_id)
        row = connection.execute(query).first()
    if row is None:
        raise HTTPException(404)
    return {"message": describe(row, view.language)}


def _is(email: str) -> ColumnElement[bool]:
    return func.lower(t.recipients.c.email) == email.strip().lower()


def _address(view: View, typed: str) -> str:
    try:
        return Recipient(email=typed).email
    except ValidationError:
        wrong = view.say("{email} is not an email address", email=typed)
        raise InputError(wrong) from None
