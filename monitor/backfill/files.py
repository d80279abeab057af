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
from monitor.pipeline.imports import Capture, Source, add_captures
from monitor.store import Store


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
    """Only on the person's word does a file that is no policy count as the site's having none."""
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
        question_date(at, reading.document, store.clock.now())
    source = Source(author, file.url)
    added = add_captures(store, site_id, [Capture(at, "file", reading, (file,))], source)
    same_time = select(t.readings.c.wording).join(
        t.checks, t.checks.c.snapshot == t.readings.c.snapshot
    )
    with store.reading() as connection:
        version = version_at(connection, site_id, at) if reading.document else None
        wordings = connection.scalars(same_time.filter_by(site_id=site_id, at=at))
        tied = len(set(wordings)) > 1
    return FileImport(at, reading.state, bool(added), version, tied, source.number)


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
