"""Laws and comparisons, as JSON values and as rows for a spreadsheet."""

from collections.abc import Sequence
from typing import Any

from classifier.laws.comparison import Comparison, Ranking
from classifier.laws.law import Law, Paragraph
from classifier.laws.passages import Level
from monitor.rendering.spreadsheets import as_table, csv_text


def law_json(law: Law) -> list[dict[str, Any]]:
    return [
        article.row() | {"paragraphs": [p._asdict() for p in article.paragraphs]}
        for article in law.articles
    ]


def law_csv(law: Law) -> str:
    return csv_text(as_table(article.row() for article in law.articles))


def rankings_json(rankings: Sequence[Ranking], level: Level) -> list[dict[str, Any]]:
    def named(label: str) -> dict[str, str]:
        return {"article": label.partition("(")[0], level: label}

    return [
        named(ranking.label)
        | {
            "has_counterpart": ranking.has_counterpart,
            "matches": [
                named(match.label)
                | {
                    "score": round(match.score, 4),
                    "evidence": [
                        {"source": ours._asdict(), "target": theirs._asdict()}
                        for ours, theirs in match.evidence
                    ],
                }
                for match in ranking.matches
            ],
        }
        for ranking in rankings
    ]


def comparison_rows(
    comparison: Comparison, level: Level = "article", top: int = 3
) -> list[dict[str, Any]]:
    """A row for each match, with the pair of paragraphs that counted most."""
    blank = Paragraph("", "")
    return [
        {
            level: ranking.label,
            "has_counterpart": ranking.has_counterpart,
            "rank": rank,
            "match": match.label,
            "score": round(match.score, 4),
            "source": ours._asdict(),
            "target": theirs._asdict(),
        }
        for ranking in comparison.rankings(level, top)
        for rank, match in enumerate(ranking.matches, 1)
        for ours, theirs in match.evidence[:1] or [(blank, blank)]
    ]
