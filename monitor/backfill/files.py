"""One saved copy of a policy, with the date that a person gives it."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select

from db import tables as t
from documents.errors import InputError, Unreadable
from documents.messages import Message
from documents.reading import read_policy
from documents.snapshot import Part, Reading, State
from monitor.backfill.dating import question_date
from monitor.history.views import version_at
from monitor.pipeline.imports import Capture, Source, add_captures, check_time
from monitor.store import Store

TIE = Message("Another text has this very time. Give times of day to set their order.")


@dataclass(frozen=True)
class FileImport:
    at: datetime
    state: str
    added: bool  # false if it was there already
    version: int | None
    tied: bool  # another text has the very same time, so their order is arbitrary
    number: int | None  # of the import, if it was added


def import_file(
    store: Store,
    site_id: int,
    file: Part,
    at: datetime,
    shows_no_policy: bool = False,
    *,
    author: str = "",
    date_is_right: bool = False,
) -> FileImport:
    copy = dated_copy(file, at, store.clock.now(), shows_no_policy, date_is_right)
    source = Source(author, file.url)
    added = add_captures(store, site_id, [copy], source)
    with store.reading() as connection:
        version = version_at(connection, site_id, at) if copy.reading.document else None
    tied = is_tied(store, site_id, at)
    return FileImport(at, copy.reading.state, bool(added), version, tied, source.number)


def dated_copy(
    file: Part, at: datetime, now: datetime, shows_no_policy: bool, date_is_right: bool
) -> Capture:
    """Only on the person's word does a file that is no policy count as the site's having none."""
    check_time(at, now)
    reading = read_policy([file])
    if not reading.document and not (shows_no_policy and reading.state is State.NO_POLICY):
        raise InputError(_refusal(file, reading))
    if reading.document and shows_no_policy:
        raise InputError(
            Message(
                "{file} is a privacy policy, so it cannot show that there was none", file=file.url
            )
        )
    if not date_is_right:
        question_date(at, reading.document, now)
    return Capture(at, "file", reading, (file,))


def is_tied(store: Store, site_id: int, at: datetime) -> bool:
    same_time = select(t.readings.c.wording).join(
        t.checks, t.checks.c.snapshot == t.readings.c.snapshot
    )
    with store.reading() as connection:
        return len(set(connection.scalars(same_time.filter_by(site_id=site_id, at=at)))) > 1


def _refusal(file: Part, reading: Reading) -> Message:
    cause = Unreadable(reading.reason, reading.detail).message
    if reading.state is not State.NO_POLICY:
        return Message("{file} was not imported: {cause}", file=file.url, cause=cause)
    return Message(
        "{file} was not imported: {cause}. "
        "If it shows that the site had no policy then, say so (--no-policy)",
        file=file.url,
        cause=cause,
    )
