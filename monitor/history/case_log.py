"""The log of a case, which people and rechecks both write in."""

from datetime import datetime

from sqlalchemy import Connection, insert

from db import tables as t
from documents.errors import InputError
from monitor.history.reviews import MAX_NOTE_LENGTH

ACTIVE = ("open", "overdue")


def write_note(
    connection: Connection, case_id: int, at: datetime, author: str, kind: str, text: str = ""
) -> None:
    if len(text) > MAX_NOTE_LENGTH:
        raise InputError(f"the note is longer than {MAX_NOTE_LENGTH} characters")
    note = {"at": at, "author": author, "kind": kind, "text": text.replace("\0", "").strip()}
    connection.execute(insert(t.case_notes), note | {"case_id": case_id})
