"""The slow part of storing a site's first policy, done in the crawl's reading processes.

A later version is judged where it is compared, so that one process reads each sentence once.
The download process imports this module too, so the heavy imports wait until they are needed.
"""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from documents.snapshot import Reading, State

if TYPE_CHECKING:
    from classifier.findings import Assessment


class Prepared(NamedTuple):
    wording: str | None = None
    fingerprint: bytes = b""
    assessment: "Assessment | None" = None


def prepare(data_folder: Path, reading: Reading) -> Prepared:
    from classifier.model import load_model

    if not reading.document or reading.state is not State.OK:
        return describe(reading)
    return describe(reading)._replace(assessment=load_model(data_folder).assess(reading.document))


def describe(reading: Reading) -> Prepared:
    from classifier.copies import fingerprint
    from documents.wording import wording

    document = reading.document
    return Prepared(wording(document), fingerprint(document)) if document else Prepared()
