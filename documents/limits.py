"""How much of one file or page is read. Anything larger is refused, never read in part."""

from documents.errors import Unreadable

FILE_BYTES = 50_000_000
TEXT_BYTES = 10_000_000  # HTML, Markdown and plain text
UNZIPPED_BYTES = 100_000_000
DOM_DEPTH = 1_000
ELEMENTS = 200_000
BLOCKS = 50_000
PDF_PAGES = 300
CHARACTERS_A_PAGE = 30_000
SCANNED_PAGES = 30
PIXELS = 40_000_000
OCR_SECONDS_A_PAGE = 60


def enforce(amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise Unreadable("over_limit", f"more than {limit:,} {unit}")
