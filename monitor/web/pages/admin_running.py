"""Passes, failing sites, who gets alerts, and the outbox."""

from typing import Annotated

from fastapi import Form, HTTPException, Response
from pydantic import ValidationError
from sqlalchemy import ColumnElement, Table, delete, func, insert, select

from db import tables as t
from documents.errors import InputError
from documents.messages import Language
from monitor.alerts.emails import trial_email
from monitor.alerts.outbox import post, send_alerts
from monitor.settings.alerts import Recipient
from monitor.web import keys
from monitor.web.filters import Filters
from monitor.web.listing import list_sites
from monitor.web.paging import PageNumber, fetch_page
from monitor.web.section import Data, Section
from monitor.web.view import View

section = Section()
Email = Annotated[str, Form(max_length=254)]
_MAIL = [column for column in t.outbox.c if column.name not in ("text", "html")]


@section.page("/admin/passes", "admin/passes.html", role="admin", tables=["passes"])
def passes(view: View, page: PageNumber = 1) -> Data:
    """Newest first. One with no `finished_at` is running, unless it was `cut_short`."""
    with view.store.reading() as connection:
        query = select(t.passes).order_by(t.passes.c.id.desc())
        rows, paging = fetch_page(view, connection, query, page)
    checks = view.app_state.checks
    asked_for = {"checking": len(checks.pending), "fault": checks.fault or None}
    return {"passes": [row._asdict() for row in rows], "paging": paging} | asked_for


@section.page("/admin/failures", "admin/failures.html", role="admin", tables=["sites"])
def failures(view: View, page: PageNumber = 1) -> Data:
    """Sites whose last check failed, those that have failed longest first."""
    asked = {"state": "failing", "sort": "longest", "page": page}
    return list_sites(view, Filters.model_validate(asked))


@section.page("/admin/recipients", "admin/recipients.html", role="admin", tables=["recipients"])
def recipients(view: View) -> Data:
    """Who hears of regressions. Those from the settings file can be changed only there."""
    with view.store.reading() as connection:
        stored = connection.execute(select(t.recipients).order_by(t.recipients.c.email)).all()
    fixed = view.settings.alerts.recipients
    return {
        "recipients": [person.model_dump() | {"in_settings": True} for person in fixed]
        + [person._asdict() | {"in_settings": False} for person in stored]
    }


@section.post("/admin/recipients", role="admin")
def save_recipient(
    view: View,
    email: Email,
    sectors: Annotated[list[str] | None, Form()] = None,
    language: Annotated[Language, Form()] = "ar",
    digest: Annotated[bool, Form()] = False,
) -> Response:
    names = view.settings.sector_names()
    chosen = {
        "sectors": list(map(names.key, sectors or ())),
        "language": language,
        "digest": digest,
    }
    person = {"email": _address(view, email)} | chosen
    with view.store.writing() as connection:
        connection.execute(delete(t.recipients).where(_same_address(t.recipients, email)))
        connection.execute(insert(t.recipients), person)
    return view.redirect("/admin/recipients", view.say("Saved."))


@section.post("/admin/recipients/remove", role="admin")
def remove_recipient(view: View, email: Email) -> Response:
    """Their next digest goes too, unless the settings still list them."""
    in_settings = view.settings.alerts.recipients + view.settings.alerts.operators
    still_listed = any(person.email.lower() == email.lower() for person in in_settings)
    with view.store.writing() as connection:
        for table in (t.recipients,) if still_listed else (t.recipients, t.deliveries):
            connection.execute(delete(table).where(_same_address(table, email)))
    return view.redirect("/admin/recipients", view.say("Removed."))


@section.post("/admin/test-mail", role="admin")
def send_test_mail(view: View, email: Email) -> Response:
    with view.store.writing() as connection:
        post(view.store, connection, _address(view, email), trial_email(view.language))
    return send_waiting_mail(view)


@section.post("/admin/outbox", role="admin")
def send_waiting_mail(view: View) -> Response:
    posted = send_alerts(view.store)
    counts = {"sent": posted.sent, "waiting": posted.waiting}
    said = view.say("Sent: {sent}. Waiting: {waiting}.", **counts)
    return view.redirect("/admin/outbox", f"{said} {posted.error or ''}")


@section.page("/admin/outbox", "admin/outbox.html", role="admin", tables=["messages"])
def outbox(view: View, page: PageNumber = 1) -> Data:
    """Every message, sent or waiting, newest first."""
    with view.store.reading() as connection:
        query = select(*_MAIL).order_by(t.outbox.c.id.desc())
        rows, paging = fetch_page(view, connection, query, page)
    return {"messages": [row._asdict() for row in rows], "paging": paging}


@section.page("/admin/outbox/{mail_id}", "admin/message.html", role="admin")
def message(view: View, mail_id: keys.Id) -> Data:
    """One message, as plain text."""
    with view.store.reading() as connection:
        row = connection.execute(select(*_MAIL, t.outbox.c.text).filter_by(id=mail_id)).first()
    if row is None:
        raise HTTPException(404)
    return {"message": row._asdict()}


def _same_address(table: Table, email: str) -> ColumnElement[bool]:
    return func.lower(table.c.email) == email.strip().lower()


def _address(view: View, typed: str) -> str:
    try:
        return Recipient(email=typed).email
    except ValidationError:
        wrong = view.say("{email} is not an email address", email=typed)
        raise InputError(wrong) from None
