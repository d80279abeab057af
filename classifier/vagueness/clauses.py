"""A document's data clauses, each with its level and what decided it."""

from collections.abc import Sequence
from itertools import groupby

from classifier.findings import DataClause
from classifier.vagueness.features import level_features
from classifier.vagueness.finder import Clause, Finder
from classifier.vagueness.labels import SENSITIVE
from classifier.vagueness.lexicon import LANGUAGES, Marked
from classifier.vagueness.rules import Grading, judge
from classifier.vagueness.weights import Weights, log_odds, shipped
from documents.document import Document
from documents.sentences import Sentence
from documents.sentences import sentences as sentences_of


def data_clauses(
    document: Document, language: str = "ar", sentences: Sequence[Sentence] | None = None
) -> tuple[DataClause, ...]:
    """In the document's order; none in a language other than `LANGUAGES`.

    Pass the document's `sentences` if they are at hand.
    """
    if language not in LANGUAGES:
        return ()
    models = shipped(language)
    finder = Finder(language, models.finder)
    found = finder.clauses(document, sentences or sentences_of(document))
    texts = dict.fromkeys(quote(document, clause) for clause in found)
    return tuple(grade(finder.mark(text), models.grader) for text in texts)


def quote(document: Document, clause: Clause) -> str:
    """The clause as the document has it, a line for each block."""
    lines = []
    for block, in_block in groupby(clause, lambda sentence: sentence.block):
        text, parts = document.blocks[block].text, [sentence.text for sentence in in_block]
        start = end = text.find(parts[0])
        for part in parts:
            end = text.find(part, end) + len(part)
        lines.append(text[start:end])
    return "\n".join(lines)


def grade(clause: Marked, grader: Weights) -> DataClause:
    grading = judge(clause)
    vague = log_odds(grader, level_features(clause, grading)) > 0 if grader else grading.level == 2
    kinds = tuple(dict.fromkeys(mark.kind for mark in grading.named if mark.kind != "general"))
    overruled = "abstract" if vague else "concrete"
    return DataClause(
        text=clause.text,
        level=2 if vague else 1,
        reason=grading.reason if vague == (grading.level == 2) else overruled,
        open_spans=_open_spans(clause, grading) if vague else (),
        kinds=kinds or ("general",),
        sensitive=tuple(kind for kind in kinds if kind in SENSITIVE),
    )


def _open_spans(clause: Marked, grading: Grading) -> tuple[tuple[int, int], ...]:
    places = clause.places()
    spans: list[tuple[int, int]] = []
    for words in grading.openings or grading.named[:1]:
        start, end = places[words.first][0], places[words.last - 1][1]
        if spans and start <= spans[-1][1] + 1:
            start, earlier_end = spans.pop()
            end = max(end, earlier_end)
        spans.append((start, end))
    return tuple(spans)
