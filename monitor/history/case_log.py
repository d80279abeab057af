"""The log of a case, which people and rechecks both write in."""

from datetime import datetime

from sqlalchemy import Connection, insert

from db import tables as t
from monitor.history.reviews import check_note

ACTIVE = ("open", "overdue")


def write_note(
    connection: Connection, case_id: int, at: datetime, author: str, kind: str, text: str = ""
) -> None:
    check_note(text)
    note = {"at": at, "author": author, "kind": kind, "text": text.replace("\0", "").strip()}
    connection.execute(insert(t.case_notes), note | {"case_id": case_id})
