"""A small history with known figures, and the text of what is made from it."""

import io
from datetime import UTC, datetime

import docx

from tests.support.policies import ENGLISH, policy_html
from tests.support.watching import DOWN, NO_POLICY, WatchedSite

NOW = datetime(2024, 4, 10, 9, tzinfo=UTC)
HOSTILE = '=HYPERLINK("x")<script>alert(1)</script>'
IMPLIED_CONSENT = "باستخدامك لهذا الموقع فإنك توافق على سياسة الخصوصية هذه."


def day(text):
    return datetime.fromisoformat(text).replace(hour=9, tzinfo=UTC)


def two_quarters(store):
    """In 2024-Q1 the bank loses `breach`, the shop gains `rights`, and the clinic is first read."""
    store.clock.time = NOW
    stories = {
        "bank": ("finance", policy_html(), policy_html(), policy_html("breach")),
        "shop": ("ecommerce", policy_html("rights"), policy_html("rights"), policy_html()),
        "clinic": ("health", None, None, policy_html("breach", "rights")),
        "english": ("finance", ENGLISH, None, ENGLISH),
        "bare": ("ecommerce", NO_POLICY, None, NO_POLICY),
        "down": ("health", DOWN, None, DOWN),
    }
    sites = {}
    for name, (sector, *pages) in stories.items():
        shown = HOSTILE if name == "bank" else f"Name of {name}"
        sites[name] = WatchedSite(store, f"https://{name}.example.sa", name=shown, sector=sector)
        for page, at in zip(pages, ("2023-12-01", "2024-01-15", "2024-03-01"), strict=True):
            if page:
                sites[name].backfill(page, day(at))
    return sites


def docx_text(content):
    document = docx.Document(io.BytesIO(content))
    rows = (
        " | ".join(c.text for c in row.cells) for table in document.tables for row in table.rows
    )
    return "\n".join([*(paragraph.text for paragraph in document.paragraphs), *rows])
