"""Gathering the training data, and installing a model that is no worse than the one in use."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from classifier.corpus_files import read_clauses
from classifier.lexicon import DATA
from classifier.model import Model, installed_path, load_model
from classifier.training.dataset import labelled_sections
from classifier.training.fit import fit
from classifier.training.gold import read_gold
from classifier.training.labelled import Policy, read_labelled
from classifier.training.measure import measure
from documents.errors import InputError

TEST_SET = DATA / "test" / "policies.tsv"
NOISE = 0.01  # equally good models differ by about this much on a test set of this size


class Outcome(NamedTuple):
    model: str
    installed: bool
    worse: bool
    before: dict[str, float]
    after: dict[str, float]


def written_policies() -> list[Policy]:
    files = sorted((DATA / "sentences").glob("*.tsv"))
    return [policy for path in files for policy in read_labelled(path)]


def dataset_sections(path: Path) -> list[Policy]:
    return list(labelled_sections(clause.text for clause in read_clauses(path)))


def extra_policies(path: Path) -> list[Policy]:
    policies = list(read_gold(path)) if path.suffix.lower() == ".json" else read_labelled(path)
    tested = {policy.document.text for policy in read_labelled(TEST_SET)}
    if any(policy.document.text in tested for policy in policies):
        raise InputError(f"{path} holds policies of the test set, which is never trained on")
    return policies


def train(
    policies: Sequence[Policy],
    data_folder: Path,
    force: bool = False,
    report: Callable[[int, int], None] = lambda *_: None,
) -> Outcome:
    return install(fit(policies, report).to_bytes(), data_folder, force)


def install(stored: bytes, data_folder: Path, force: bool = False) -> Outcome:
    test_set, model = read_labelled(TEST_SET), Model.from_bytes(stored)
    # Against the shipped model too, or small losses could add up from one training to the next.
    rivals = [measure(rival, test_set) for rival in _rivals(data_folder)]
    before, after = min(rivals, key=lambda figures: figures["wrong"]), measure(model, test_set)
    worse = after["wrong"] > before["wrong"] + NOISE
    if force or not worse:
        path = installed_path(data_folder)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".part").write_bytes(stored)
        path.with_suffix(".part").replace(path)
    return Outcome(model.id, force or not worse, worse, before, after)


def _rivals(data_folder: Path) -> list[Model]:
    try:
        return [load_model(), load_model(data_folder)]
    except InputError:  # a damaged model is what training again mends
        return [load_model()]
