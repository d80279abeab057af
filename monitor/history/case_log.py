"""The log of a case, which people and rechecks both write in."""

from datetime import datetime

from sqlalchemy import Connection, insert

from db import tables as t
from documents.errors import InputError
from documents.messages import Message
from monitor.history.reviews import MAX_NOTE_LENGTH

ACTIVE = ("open", "overdue")


def write_note(
    connection: Connection, case_id: int, at: datetime, author: str, kind: str, text: str = ""
) -> None:
    if len(text) > MAX_NOTE_LENGTH:
        raise InputError(
            Message(
                "the note is longer than {n} character",
                plural="the note is longer than {n} characters",
                n=MAX_NOTE_LENGTH,
            )
        )
    note = {"at": at, "author": author, "kind": kind, "text": text.replace("\0", "").strip()}
    connection.execute(insert(t.case_notes), note | {"case_id": case_id})
