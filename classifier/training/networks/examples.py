"""The networks' examples, tokenised. This half of their training needs no GPU."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from classifier.catalogue import CONCERNS, MARKERS
from classifier.changes import questions
from classifier.labelled import Policy
from classifier.networks.network import PIECES
from classifier.networks.tokens import Text, Tokeniser
from classifier.training.examples import UNKNOWN, Examples, Targets
from classifier.training.fit import sentence_labels
from classifier.training.lessons import Lesson
from classifier.training.networks.batches import save_tokens
from classifier.verdicts import judged
from classifier.verdicts.labels import LABELS
from documents.sentences import Sentence

_RARE = {*CONCERNS, *MARKERS}
_OF_ANSWERS = (1.0, 0.6, 0.4, 0.4, 0.4)
_JOINS = ("، و", " كما ", "؛ ", " و")
_WEIGHT_OF_JOINED = 0.6


def save_sentences(policies: Sequence[Policy], folder: Path) -> None:
    examples = Examples(policies)
    wholes = ~examples.is_window
    labels, said = sentence_labels(examples)[wholes], examples.sentences
    weights = np.sqrt(examples.weight[wholes])
    pairs = _to_be_joined(said, labels)
    texts = list(map(judged.as_text, [*said, *(_joined(said[a], said[b]) for a, b in pairs)]))
    of_pairs = np.where(labels[pairs].max(1) == 1, 1, labels[pairs].min(1))
    labels = np.vstack([labels, of_pairs])
    weights = np.append(weights, np.full(len(pairs), _WEIGHT_OF_JOINED))
    for base in ("large", "small"):
        _save(
            folder / f"sentences.{base}.npz",
            folder / base,
            texts,
            targets=np.where(labels == UNKNOWN, np.nan, labels).astype(np.float16),
            weights=weights.astype(np.float32),
            importance=np.array([1.5 if label in _RARE else 1 for label in LABELS], np.float32),
            **({"alike": _alike(policies, examples.policy[wholes])} if base == "small" else {}),
        )


def _to_be_joined(said: Sequence[Sentence], labels: Targets) -> NDArray[np.intp]:
    """Real sentences run on, and a clause at the end of one counts as much as any other."""
    stand_alone = np.array([one.text.endswith(".") and not one.lead_in for one in said])
    rarity = ((labels == 1) / np.sqrt((labels == 1).sum(0) + 1)).max(1) + 0.005
    shares = stand_alone * rarity
    chance = np.random.default_rng(0)
    return chance.choice(len(said), (len(said) // 2, 2), p=shares / shares.sum())


def _joined(first: Sentence, second: Sentence) -> Sentence:
    join = _JOINS[len(first.text) % len(_JOINS)]
    return first._replace(text=first.text.rstrip(".") + join + second.text)


def _alike(policies: Sequence[Policy], of_row: NDArray[np.intp]) -> NDArray[np.intp]:
    """The rows of each family's base and of each of its edits."""
    firsts = of_row.searchsorted(of_row)
    in_family = np.array([policy.name.startswith("family ") for policy in policies])[of_row]
    rows = np.flatnonzero(in_family & (firsts != np.arange(len(of_row))))
    return np.column_stack([firsts[rows], rows])


def save_edits(lessons: Sequence[Lesson], path: Path) -> None:
    known = [[lesson.answers.get(key, np.nan) for key in questions.ANSWERS] for lesson in lessons]
    _save(
        path,
        path.with_name("large"),
        (questions.as_text(lesson.question) for lesson in lessons),
        targets=np.array(known, np.float16),
        weights=np.array([lesson.weight for lesson in lessons], np.float32),
        importance=np.array(_OF_ANSWERS, np.float32),
    )


def _save(path: Path, base: Path, texts: Iterable[Text], **more: object) -> None:
    save_tokens(path, list(map(Tokeniser(base / PIECES), texts)), **more)
