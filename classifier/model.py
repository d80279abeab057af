"""A document's findings, from the sentences that state them."""

import hashlib
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple, Self, TypeVar
from zipfile import BadZipFile

from classifier import vagueness
from classifier.catalogue import ITEMS
from classifier.changes import Step, track
from classifier.changes.comparing import Comparer
from classifier.changes.edit import Edit
from classifier.changes.version import Version
from classifier.changes.weighing import WEIGHTS
from classifier.changes.word_model import WordModel
from classifier.facts import facts
from classifier.findings import Assessment, Comparison, Finding
from classifier.networks.network import Network, shipped
from classifier.verdicts.features import digest, stem_numbers
from classifier.verdicts.judged import NEGLIGIBLE, QUOTES, STATED, SURE, Judge, Judged
from classifier.verdicts.labels import LABELS, RIGHTS, RIGHTS_CHANNEL
from classifier.verdicts.lexicon import DATA
from classifier.verdicts.scorer import Scorer, columns_of
from documents.document import Document
from documents.errors import InputError
from documents.sentences import sentences

T = TypeVar("T")

SHIPPED = DATA / "verdicts.npz"
SHIPPED_EDITS = DATA / "edits.npz"
# The code that turns scores into findings and changes. A change to it makes a new model.
_RULES = (
    "classifier/model.py",
    "classifier/changes/*.py",
    "classifier/facts/*.py",
    "classifier/networks/*.py",
    "classifier/vagueness/*.py",
    "classifier/verdicts/*.py",
    "documents/arabic/*.*",
    "documents/dates.py",
    "documents/sentences.py",
)


@dataclass(frozen=True)
class Model:
    id: str
    scorer: Scorer
    network: Network | None = None  # without one, the linear model judges alone
    stored_word_model: bytes = b""

    @classmethod
    def from_bytes(cls, verdicts: bytes, edits: bytes | None = None) -> Self:
        """From the two files that `marsad train` makes, and the shipped networks."""
        scorer, edits = Scorer.from_bytes(verdicts), edits or SHIPPED_EDITS.read_bytes()
        if len(scorer.bias) < len(LABELS):
            scorer = scorer.completed_by(Scorer.from_bytes(SHIPPED.read_bytes()))
        name = hashlib.sha256(verdicts + edits + _shipped_digest()).hexdigest()[:12]
        return cls(name, scorer, shipped("sentences"), edits)

    def assess(self, document: Document) -> Assessment:
        said = sentences(document)
        judged = self._judge(said)
        return Assessment(
            self.id,
            _findings(judged),
            facts(document, judged),
            vagueness.data_clauses(document, sentences=said),
            self._unknown_words(judged),
            {"sentences": [[one.sentence.text, one.chances] for one in judged if one.chances]},
        )

    def compare(self, old: Document, was: Assessment, new: Document, now: Assessment) -> Comparison:
        """Takes the model's own assessments, with no review laid over them."""
        return self.comparer(Edit(Version(old, was), Version(new, now)))

    def track(self, documents: Sequence[Document]) -> list[Step]:
        """What each of these versions changed, for documents that are not stored."""
        assess = cache(self.assess)
        compare = cache(lambda old, new: self.compare(old, assess(old), new, assess(new)))
        return track([(document, assess(document)) for document in documents], compare)

    @cached_property
    def _judge(self) -> Judge:
        return Judge(self.scorer, self.network)

    @cached_property
    def comparer(self) -> Comparer:
        word_model = WordModel.from_bytes(self.stored_word_model)
        return Comparer(self._judge, shipped("sentences"), shipped("edits"), word_model)

    def _unknown_words(self, judged: Sequence[Judged]) -> float:
        stems = stem_numbers(word for one in judged for word in one.words)
        unknown = columns_of(stems, self.scorer.vocabulary) == 0
        return round(float(unknown.mean()), 3) if len(stems) else 0.0


def _findings(judged: Sequence[Judged]) -> dict[str, Finding]:
    chances: dict[str, dict[str, float]] = {key: {} for key in LABELS}
    for sentence, _, of_sentence in judged:
        for key, chance in of_sentence.items():
            if chance > chances[key].get(sentence.text, 0):
                chances[key][sentence.text] = chance
    best = {key: max(chances[key].values(), default=NEGLIGIBLE / 2) for key in ITEMS}
    best[RIGHTS_CHANNEL] = min(best[RIGHTS_CHANNEL], max(best[key] for key in RIGHTS))
    best["foreign_law"] = min(best["foreign_law"], 1 - best["cites_pdpl"])
    return {key: _finding(best[key], chances[key]) for key in ITEMS}


def _finding(best: float, chances: dict[str, float]) -> Finding:
    ranked = sorted(chances, key=chances.__getitem__, reverse=True)[:QUOTES]
    confidence = round(min(max(best, 1 - best), 0.999), 3)
    evidence = tuple(text for text in ranked if min(best, chances[text]) >= STATED)
    return Finding(best >= STATED, confidence, confidence < SURE, evidence)


@cache
def _shipped_digest() -> bytes:
    root = DATA.parents[1]
    files = [SHIPPED, WEIGHTS, *(path for rule in _RULES for path in sorted(root.glob(rule)))]
    names = [vagueness.model_id(), shipped("sentences").digest, shipped("edits").digest]
    return hashlib.sha256(b"".join(map(Path.read_bytes, files)) + " ".join(names).encode()).digest()


def installed_path(data_folder: Path, shipped_file: Path = SHIPPED) -> Path:
    return data_folder / "models" / shipped_file.name


def load_model(data_folder: Path | None = None) -> Model:
    """With what `marsad train` installed in the data folder, in place of the shipped files."""
    verdicts, edits = (_in_use(data_folder, path) for path in (SHIPPED, SHIPPED_EDITS))
    model = _load(verdicts, edits)
    if model.scorer.features_digest == digest():
        return model
    logging.getLogger(__name__).warning(
        "%s was trained by another release, so the shipped model is used; run `marsad train`",
        verdicts.path,
    )
    return _load(_in_use(None, SHIPPED), edits)


class _File(NamedTuple):
    path: Path
    modified: int


def _in_use(data_folder: Path | None, shipped_file: Path) -> _File:
    own = data_folder and installed_path(data_folder, shipped_file)
    return _File(own, own.stat().st_mtime_ns) if own and own.exists() else _File(shipped_file, 0)


@lru_cache(maxsize=2)
def _load(verdicts: _File, edits: _File) -> Model:
    if edits.modified:
        _read(edits.path, WordModel.from_bytes)
    return _read(verdicts.path, lambda stored: Model.from_bytes(stored, edits.path.read_bytes()))


def _read(path: Path, parse: Callable[[bytes], T]) -> T:
    try:
        return parse(path.read_bytes())
    except (OSError, ValueError, KeyError, EOFError, BadZipFile) as error:
        raise InputError(f"{path} is not a model ({error}); delete it, or train again") from None
