"""Gathering the training data, and installing a model that is no worse than the one in use."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from classifier.labelled import Policy, read_labelled
from classifier.model import SHIPPED, SHIPPED_EDITS, Model, installed_path, load_model
from classifier.training.fit import fit
from classifier.training.fit_words import fit_words
from classifier.training.gold import read_gold
from classifier.training.lessons import Lesson, read_pairs
from classifier.training.measure import measure
from classifier.training.sources import hard_lessons, with_families, written_lessons
from classifier.verdicts.lexicon import DATA
from documents.errors import InputError

TEST_SET = DATA / "test" / "policies.tsv"
NOISE = 0.01  # equally good models differ by about this much on a test set of this size
_WEIGHT_OF_A_DECISION = 20  # among tens of thousands of written edits


class Outcome(NamedTuple):
    model: str
    installed: bool
    worse: bool
    before: dict[str, float]
    after: dict[str, float]


def extra_policies(path: Path) -> list[Policy]:
    policies = list(read_gold(path)) if path.suffix.lower() == ".json" else read_labelled(path)
    tested = {policy.document.text for policy in read_labelled(TEST_SET)}
    if any(policy.document.text in tested for policy in policies):
        raise InputError(f"{path} holds policies of the test set, which is never trained on")
    return policies


def extra_lessons(path: Path) -> list[Lesson]:
    return list(read_pairs(path, _WEIGHT_OF_A_DECISION))


def train(
    policies: Sequence[Policy],
    decisions: Sequence[Lesson],
    data_folder: Path,
    force: bool = False,
    report: Callable[[int, int], None] = lambda *_: None,
) -> Outcome:
    """The linear model of edits is trained again only if there are decisions to learn from."""
    files = {SHIPPED: fit(with_families(policies), report).to_bytes()}
    if decisions:
        lessons = [*written_lessons(policies), *hard_lessons(policies), *decisions]
        files[SHIPPED_EDITS] = fit_words(lessons).to_bytes()
    return install(files, data_folder, force)


def install(files: Mapping[Path, bytes], data_folder: Path, force: bool = False) -> Outcome:
    """`files` holds what is to take the place of each shipped file."""
    own_edits = installed_path(data_folder, SHIPPED_EDITS)
    edits = files.get(SHIPPED_EDITS) or (own_edits.read_bytes() if own_edits.exists() else None)
    test_set, model = read_labelled(TEST_SET), Model.from_bytes(files[SHIPPED], edits)
    # Against the shipped model too, or small losses could add up from one training to the next.
    rivals = [measure(rival, test_set) for rival in _rivals(data_folder)]
    before, after = min(rivals, key=lambda figures: figures["wrong"]), measure(model, test_set)
    worse = after["wrong"] > before["wrong"] + NOISE
    for shipped, stored in files.items() if force or not worse else ():
        path = installed_path(data_folder, shipped)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".part").write_bytes(stored)
        path.with_suffix(".part").replace(path)
    return Outcome(model.id, force or not worse, worse, before, after)


def _rivals(data_folder: Path) -> list[Model]:
    try:
        return [load_model(), load_model(data_folder)]
    except InputError:  # a damaged model is what training again mends
        return [load_model()]
