"""Stored snapshots are read again only when READER_VERSION rises, so it must rise with the reader.

When this fails, raise READER_VERSION and add the digest that it prints. Never change an old one.
"""

import hashlib
from pathlib import Path

from documents.reading import READER_VERSION, read_policy
from documents.snapshot import Part
from documents.wording import wording
from tests.documents import test_column, test_field_cases, test_layouts, test_mentions, test_states
from tests.support.policy_texts import TITLE, URL, markup

DIGESTS = {2: "617d786488ce7487", 3: "749c8812d0a01b00"}

HERE = Path(__file__).parent


def inputs():
    """None needs OCR or a browser, whose output differs from one machine to the next."""
    yield from (text for texts in test_states.REFUSED.values() for text in texts)
    yield from test_states.ACCEPTED
    yield from test_mentions.PAGES
    yield from map(test_column.shop, test_column.AMID)
    yield from (test_column.shop(below=below) for below in test_column.BELOW)
    yield from (text for texts in test_field_cases.NOTICES.values() for text in texts)
    for site in test_layouts.SITES.values():
        for style in test_layouts.STYLES.values():
            body = markup(test_layouts.POLICIES["shop"], **style)
            yield site.substitute(title=TITLE, body=body, n=1)


def files():
    cases = test_field_cases.CASES
    yield from sorted(HERE.glob("extraction_cases/*.html"))
    yield from sorted(cases.rglob("privacy.html"))
    yield from (cases / name / "policy.pdf" for name in ("pdf-fake-bold", "pdf-justified"))


def test_the_version_rises_when_readings_change():
    digest = hashlib.sha256()
    for body in [*map(str.encode, inputs()), *map(Path.read_bytes, files())]:
        reading = read_policy([Part(URL, body)])
        document = reading.document
        digest.update(
            f"{reading.reason} {document and (document.sha256, wording(document))}".encode()
        )
    assert (READER_VERSION, digest.hexdigest()[:16]) == max(DIGESTS.items())
