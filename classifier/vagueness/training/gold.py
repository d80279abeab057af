"""Policies whose data clauses are known, and how close Marsad comes to them."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import harmonic_mean
from typing import NamedTuple

from rapidfuzz.distance import Indel
from sklearn.metrics import f1_score

from classifier.f1 import rates
from classifier.vagueness.clauses import grade, quote
from classifier.vagueness.finder import Finder
from classifier.vagueness.lexicon import lexicon
from classifier.vagueness.training.corpus import Policy
from classifier.vagueness.weights import Models
from documents.arabic import words
from documents.document import Document
from documents.errors import InputError
from documents.readers.text import read_text
from documents.reading import read_policy
from documents.sentences import Sentence, sentences
from documents.snapshot import Part

Places = frozenset[int]  # line numbers in an Arabic policy, word numbers in the experts' corpus


class Known(NamedTuple):
    places: Places
    level: int | None  # None where the labelling passes disagreed: neither trained on nor scored


class Gold(NamedTuple):
    name: str
    language: str
    document: Document
    places: dict[Sentence, Places]
    clauses: list[Known]


def read_arabic(path: Path) -> Iterator[Gold]:
    """The files beside a GOLD.json, each as Marsad reads it."""
    try:
        for name, gold in json.loads(path.read_bytes()).items():
            reading = read_policy([Part(name, (path.parent / name).read_bytes())])
            document = reading.document or Document(())
            source = [(w, n) for n, line in enumerate(gold["lines"], 1) for w in words(line)]
            known = [Known(frozenset(one["lines"]), one["level"]) for one in gold["data_clauses"]]
            yield Gold(name, "ar", document, _align(document, source), known)
    except (OSError, ValueError, KeyError, AttributeError, TypeError) as error:
        raise InputError(f"{path} does not label the files beside it: {error!r}") from None


def from_experts(policy: Policy) -> Gold:
    """An annotated policy, read as the text file that it is."""
    document = Document(tuple(read_text(policy.text)))
    said = words(policy.text)
    known = []
    for span in policy.having("cat"):
        first = len(words(policy.text[: span.start]))
        places = frozenset(range(first, first + len(words(policy.text[span.start : span.end]))))
        known.append(Known(places, int(span.grade) if span.grade else None))
    places_of = _align(document, [(word, n) for n, word in enumerate(said)])
    return Gold(policy.company, policy.language, document, places_of, known)


def _align(document: Document, source: list[tuple[str, int]]) -> dict[Sentence, Places]:
    """Where each sentence stands in a source, given as words and their places."""
    read = [(word, sentence) for sentence in sentences(document) for word in words(sentence.text)]
    places: dict[Sentence, set[int]] = {sentence: set() for sentence in sentences(document)}
    for same in Indel.opcodes([w for w, _ in read], [w for w, _ in source]).as_matching_blocks():
        for n in range(same.size):
            places[read[same.a + n][1]].add(source[same.b + n][1])
    return {sentence: frozenset(found) for sentence, found in places.items()}


def predict(gold: Gold, models: Models) -> list[Known]:
    places = {sentence[:2]: found for sentence, found in gold.places.items()}
    found = Finder(gold.language, models.finder).clauses(gold.document, list(gold.places))
    return [
        Known(
            frozenset().union(*(places[sentence[:2]] for sentence in clause)),
            grade(lexicon(gold.language).mark(quote(gold.document, clause)), models.grader).level,
        )
        for clause in found
    ]


def measure(results: Iterable[tuple[Sequence[Known], Sequence[Known]]]) -> dict[str, float]:
    """Figures over each policy's known and found clauses. Clauses match if they overlap.

    `f1_one_to_one` lets no found clause stand for two known ones, nor two for one.
    """
    known = found = right = distinct = 0
    levels = []
    for truth, predicted in results:
        scored = [one for one in truth if one.level]
        counted = [one for one in predicted if _best(one, scored) or not _best(one, truth)]
        matches = [(one, match) for one in scored if (match := _best(one, counted))]
        known, found = known + len(scored), found + len(counted)
        right += sum(bool(_best(one, scored)) for one in counted)
        distinct += len({match for _, match in matches})
        levels += [(one.level, match.level) for one, match in matches]
    precision, recall = right / (found or 1), len(levels) / (known or 1)
    return {
        "clauses": known,
        "precision": precision,
        "recall": recall,
        "f1": harmonic_mean([precision, recall]),
        "f1_one_to_one": rates(distinct, found - distinct, known - distinct)["f1"],
        "level_macro_f1": f1_score(*zip(*levels, strict=True), average="macro") if levels else 0,
    }


def _best(clause: Known, among: Sequence[Known]) -> Known | None:
    overlapping = (one for one in among if one.places & clause.places)
    return max(overlapping, key=lambda one: len(one.places & clause.places), default=None)
