"""Talking to the mail server."""

import smtplib
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from email.message import EmailMessage
from email.utils import format_datetime
from typing import Any

from sqlalchemy import Row

from monitor.runtime.clock import RIYADH
from monitor.settings.alerts import Smtp

TIMEOUT_SECONDS = 30


@contextmanager
def connect(options: Smtp) -> Iterator[smtplib.SMTP]:
    """Signed in, over verified TLS unless `security` is `none`. Every failure is an OSError."""
    address = (options.host or "", options.port)
    tls = ssl.create_default_context()
    if options.ca_file:
        tls.load_verify_locations(options.ca_file)
    with (
        smtplib.SMTP_SSL(*address, timeout=TIMEOUT_SECONDS, context=tls)
        if options.security == "tls"
        else smtplib.SMTP(*address, timeout=TIMEOUT_SECONDS)
    ) as server:
        if options.security == "starttls":
            server.starttls(context=tls)
        if options.username:
            server.login(options.username, options.password.get_secret_value())
        yield server


def explain(error: OSError, options: Smtp) -> str:
    return f"{options.host}:{options.port}: {error}"


def message(sender: str, mail: Row[Any]) -> EmailMessage:
    """From a row of the outbox."""
    built = EmailMessage()
    built["From"] = sender
    built["To"] = mail.recipient
    built["Subject"] = mail.subject
    built["Date"] = format_datetime(mail.created_at.astimezone(RIYADH))
    built["Message-ID"] = mail.message_id
    built["Auto-Submitted"] = "auto-generated"
    built.set_content(mail.text, cte="base64")
    built.add_alternative(mail.html, subtype="html", cte="base64")
    return built
