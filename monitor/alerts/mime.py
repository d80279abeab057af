"""A row of the outbox as the bytes that are sent."""

from email.header import Header
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime, formataddr, parseaddr
from typing import Any

from sqlalchemy import Row

from monitor.runtime.clock import RIYADH

# Left to itself, `email` decodes what looks like an encoded word, line breaks and all, and drops
# the spaces between Arabic words where it folds a line. So such headers are encoded here.
_AS_GIVEN = SMTP.clone(refold_source="none")


def as_bytes(sender: str, mail: Row[Any]) -> bytes:
    built = EmailMessage(_AS_GIVEN)
    built.set_raw("From", _mailbox(*parseaddr(sender)))
    built.set_raw("To", mail.recipient)
    built.set_raw("Subject", _encoded("Subject", mail.subject))
    built["Date"] = format_datetime(mail.created_at.astimezone(RIYADH))
    built.set_raw("Message-ID", mail.message_id)
    built["Auto-Submitted"] = "auto-generated"
    built.set_content(mail.text, cte="base64")
    built.add_alternative(mail.html, subtype="html", cte="base64")
    return built.as_bytes()


def _mailbox(name: str, address: str) -> str:
    return (
        formataddr((name, address)) if _is_plain(name) else f"{_encoded('From', name)} <{address}>"
    )


def _encoded(header: str, text: str) -> str:
    charset = "us-ascii" if _is_plain(text) else "utf-8"
    return Header(text, charset, maxlinelen=76, header_name=header).encode()


def _is_plain(text: str) -> bool:
    return text.isascii() and text.isprintable() and "=?" not in text and len(text) < 900
