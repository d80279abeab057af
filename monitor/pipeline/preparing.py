"""The slow part of storing a new policy, done in the crawl's reading processes on every core.

The download process imports this module too, so the heavy imports wait until they are needed.
"""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from classifier.findings import Assessment
    from crawler.jobs import Job, Result
    from documents.document import Document
    from documents.snapshot import Reading


class Prepared(NamedTuple):
    wording: str | None = None
    fingerprint: bytes = b""
    assessment: "Assessment | None" = None


def prepare(data_folder: Path, job: "Job", result: "Result") -> Prepared:
    """`job.note` is the wording of the site's version in force, if it has one."""
    from classifier.model import load_model

    prepared = describe(result.reading)
    if document := _of_a_new_version(job, result.reading, prepared):
        return prepared._replace(assessment=load_model(data_folder).assess(document))
    return prepared


def _of_a_new_version(job: "Job", reading: "Reading", prepared: Prepared) -> "Document | None":
    """Only the history can tell whether a page that prints today's date has changed."""
    from documents.snapshot import State
    from documents.wording import wording_without_today
    from monitor.runtime.clock import RIYADH

    document, today = reading.document, job.now.astimezone(RIYADH).date()
    if not document or reading.state is not State.OK or prepared.wording == job.note:
        return None
    return None if job.note and wording_without_today(document, today) else document


def describe(reading: "Reading") -> Prepared:
    from classifier.copies import fingerprint
    from documents.wording import wording

    document = reading.document
    return Prepared(wording(document), fingerprint(document)) if document else Prepared()
