"""A law that is already a table: a row for each article, or for each paragraph."""

from collections.abc import Iterable
from dataclasses import replace

from classifier.laws.headings import article_number
from classifier.laws.law import Article
from classifier.laws.lines import plain_line
from classifier.laws.structure import Divisions
from documents.arabic import words
from documents.errors import InputError
from documents.messages import Message
from documents.readers.blocks import tidy

_COLUMNS = {
    "chapter": ("chapter", "الفصل", "الباب"),
    "section": ("section", "الفرع", "القسم"),
    "article": ("article", "article number", "article no", "الماده", "رقم الماده"),
    "title": ("title", "article title", "العنوان", "عنوان الماده"),
    "text": ("text", "article text", "content", "النص", "نص الماده", "paragraph", "recital"),
}


def columns_of(row: Iterable[str]) -> dict[str, int]:
    """Where each column is, if this row is a law's header."""
    names = [" ".join(words(cell)) for cell in row]
    places = {
        column: names.index(found[0])
        for column, aliases in _COLUMNS.items()
        if (found := [alias for alias in aliases if alias in names])
    }
    return places if places.keys() >= {"article", "text"} else {}


def table_articles(rows: list[list[str]], name: str) -> list[Article]:
    header = next((n for n, row in enumerate(rows) if columns_of(row)), None)
    if header is None:
        raise InputError(
            Message('{file} has no header row with the columns "article" and "text"', file=name)
        )
    columns = columns_of(rows[header])
    articles: dict[str, Article] = {}
    number = None
    for place, row in enumerate(rows[header + 1 :], header + 2):
        cells = {
            column: _unescaped(row[n]) if n < len(row) else "" for column, n in columns.items()
        }
        if not (cells["article"] or cells["text"]) or columns_of(row):
            continue
        if any(row[len(rows[header]) :]):
            raise InputError(
                Message(
                    "{file}, row {row}: too many cells; put the text in quotation marks",
                    file=name,
                    row=place,
                )
            )
        previous, given = number, cells.pop("article")
        number = article_number(given) if given else previous  # merged cells leave it blank
        if number is None:
            raise InputError(
                Message(
                    "{file}, row {row}: {text!r} is not an article's number",
                    file=name,
                    row=place,
                    text=given,
                )
            )
        if number in articles and number != previous:
            raise InputError(
                Message(
                    "{file}, row {row}: article {number} is in an earlier row too",
                    file=name,
                    row=place,
                    number=number,
                )
            )
        first = articles.setdefault(number, Article(number, **cells | {"text": ""}))
        lines = map(tidy, [first.text, *cells["text"].splitlines()])
        articles[number] = replace(first, text="\n".join(filter(None, lines)))
    found = [article for article in articles.values() if article.text or article.title]
    return _with_chapters(found if "title" in columns else _with_titles(found))


def _unescaped(cell: str) -> str:
    """Marsad's own CSV has an apostrophe before any text that a spreadsheet would run."""
    return cell[1:] if cell[:2] in ("'=", "'+", "'-", "'@") else cell


def _with_titles(articles: list[Article]) -> list[Article]:
    """Where there is no column for titles, a different section for every article is its title."""
    if len({article.section for article in articles}) < max(3, 0.9 * len(articles)):
        return articles
    return [replace(article, title=article.section) for article in articles]


def _with_chapters(articles: list[Article]) -> list[Article]:
    """A table that was cut at each article leaves a chapter's heading in the article before it."""
    if any(article.chapter for article in articles):
        return articles
    divisions, placed = Divisions(), []
    for article in articles:
        chapter, text = divisions.chapter, article.text.splitlines()
        rest = [plain_line(line) for line in text[1:]]
        divisions.take_from_end(rest)
        placed.append(replace(article, chapter=chapter, text="\n".join(text[: len(rest) + 1])))
    return placed
