"""Any file that holds a law, as a `Law`."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from classifier.laws.law import Article, Law
from classifier.laws.lines import read_lines
from classifier.laws.structure import find_articles
from classifier.laws.table import columns_of, table_articles
from documents import limits
from documents.errors import InputError, Unreadable
from documents.formats import decode
from documents.messages import Message
from documents.snapshot import Part
from documents.tables import read_rows


def parse_law(part: Part) -> Law:
    try:
        limits.enforce(len(part.body), limits.FILE_BYTES, "bytes")
        if _is_table(part):
            printed = table_articles(list(read_rows(part)), part.url)
        else:
            printed = find_articles(read_lines(part))
    except Unreadable as error:
        raise InputError(
            Message("{subject}: {detail}", subject=part.url, detail=error.message)
        ) from None
    if not any(article.text for article in printed):
        raise InputError(
            Message(
                'No articles found in {file}. Looked for headings such as "Article 12", '
                '"Art. 55-A" and "المادة الثانية عشرة", and for numbered clauses',
                file=part.url,
            )
        )
    articles = {article.number: article for article in printed}
    return Law(tuple(articles.values()), _notes(printed))


def _is_table(part: Part) -> bool:
    if part.url.lower().endswith((".csv", ".tsv", ".xlsx", ".xls")):
        return True
    first_line = decode(part.body[:400]).partition("\n")[0]
    return bool(columns_of(re.split("[,;\t]", first_line)))


def _notes(printed: Sequence[Article]) -> tuple[str, ...]:
    counts = Counter(article.number for article in printed)
    values = sorted({0, *(int(number.partition("-")[0]) for number in counts)})
    gaps = [
        str(before + 1) if after - before == 2 else f"{before + 1} to {after - 1}"
        for before, after in pairwise(values)
        if after - before > 1
    ]
    found = {
        Message("Gap in the numbering. Missing articles"): gaps,
        Message("Printed more than once, so the later wording is kept"): [
            number for number, count in counts.items() if count > 1
        ],
    }
    return tuple(f"{note}: {', '.join(numbers)}" for note, numbers in found.items() if numbers)
