"""Stored laws against each other, as the dashboard shows them."""

import threading
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from classifier.laws.compare import compare
from classifier.laws.comparison import Comparison, Ranking
from classifier.laws.law import Article, Law
from documents.diff import word_diff
from documents.errors import InputError
from monitor.laws.files import cache_folder_in
from monitor.laws.library import StoredLaw
from monitor.store import Store

Data = dict[str, Any]

_FAINTEST = 0.05  # a lower score is not drawn
_ONE_AT_A_TIME = threading.Lock()  # or each of several requests would load the encoder


def compared(store: Store, source: Law, target: Law) -> Comparison:
    with _ONE_AT_A_TIME:
        return _compared(source, target, cache_folder_in(store.settings.data_folder))


@lru_cache(maxsize=16)
def _compared(source: Law, target: Law, cache_folder: Path | None) -> Comparison:
    return compare(source, target, cache_folder=cache_folder)


def pairs(comparison: Comparison) -> list[Data]:
    rankings = zip(comparison.source.law.articles, comparison.rankings(), strict=True)
    return [article.row() | _matches(ranking, comparison) for article, ranking in rankings]


def unmatched(store: Store, source: Law, target: Law) -> list[str]:
    """The source's articles that neither find a counterpart nor are found as one."""
    unwanted = set(compared(store, target, source).unmatched_in_target())
    rankings = compared(store, source, target).rankings(top=1)
    return [r.label for r in rankings if not r.has_counterpart and r.label in unwanted]


def nearest(store: Store, ours: StoredLaw, number: str, other: StoredLaw) -> Data:
    """An article's matches in another law, or why the two laws cannot be compared."""
    try:
        comparison = compared(store, ours.law, other.law)
    except InputError as error:
        return {
            "law": other.name,
            "problem": error.message,
            "has_counterpart": False,
            "matches": [],
        }
    ranking = next(ranking for ranking in comparison.rankings() if ranking.label == number)
    return {"law": other.name, "problem": None} | _matches(ranking, comparison)


def heat(comparison: Comparison) -> Data:
    """`cells` are a row's place, a column's place and their score."""
    matrix = comparison.matrix
    return {
        "rows": [article.number for article in comparison.source.law.articles],
        "columns": [article.number for article in comparison.target.law.articles],
        "cells": [
            (row, column, round(float(matrix[row, column]), 2))
            for row, column in np.argwhere(matrix >= _FAINTEST).tolist()
        ],
    }


def amendments(comparison: Comparison) -> list[Data] | None:
    """What became of each article. None unless these are two editions in one language."""
    old, new = comparison.source.law, comparison.target.law
    if not comparison.scores.edition_pairs or old.language != new.language:
        return None
    return [_amendment(*pair) for pair in _aligned(old, new, comparison.scores.edition_pairs)]


def _matches(ranking: Ranking, comparison: Comparison) -> Data:
    matches = [
        article.row()
        | {
            "score": round(match.score, 2),
            "paragraphs": [[ours.label, theirs.label] for ours, theirs in match.evidence],
            "evidence": [[ours.text, theirs.text] for ours, theirs in match.evidence],
        }
        for match in ranking.matches
        if match.evidence or ranking.has_counterpart
        if match is ranking.matches[0] or match.score >= _FAINTEST
        if (article := comparison.target.law.article(match.label))
    ]
    return {"has_counterpart": ranking.has_counterpart, "matches": matches}


def _aligned(
    old: Law, new: Law, partners: dict[str, str]
) -> Iterator[tuple[Article | None, Article | None]]:
    for article in old.articles:
        yield article, new.article(partners.get(article.number, ""))
    yield from ((None, a) for a in new.articles if a.number not in partners.values())


def _amendment(old: Article | None, new: Article | None) -> Data:
    pieces = word_diff(*(f"{a.title}\n{a.text}".strip() if a else "" for a in (old, new)))
    if old is None or new is None:
        change = "added" if new else "removed"
    elif new.void and not old.void:
        change = "repealed"
    elif any(piece.kind != "same" for piece in pieces):
        change = "amended"
    else:
        change = "unchanged" if old.number == new.number else "renumbered"
    return {
        "old": old and old.number,
        "new": new and new.number,
        "change": change,
        "diff": [piece._asdict() for piece in pieces],
    }
