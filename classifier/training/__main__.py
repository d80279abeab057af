"""Making the shipped model files, in the steps that docs/model-card.md lists."""

import argparse
import json
from dataclasses import replace
from pathlib import Path

from classifier.changes.weighing import WEIGHTS
from classifier.labelled import Policy, written_policies
from classifier.labelled.dataset import dataset_sections
from classifier.model import SHIPPED, SHIPPED_EDITS, load_model
from classifier.networks.network import FOLDER
from classifier.training.families import HARD, TUNING
from classifier.training.fit import fit
from classifier.training.fit_signs import cases, fit_signs, flagged, revision_cases
from classifier.training.fit_words import fit_words
from classifier.training.gold import read_gold
from classifier.training.lessons import Lesson, from_real_edits
from classifier.training.real import TUNING_STEPS, real_edits, real_policies, real_steps
from classifier.training.revision_lessons import from_revisions
from classifier.training.revisions import read_revisions
from classifier.training.sources import hard_lessons, with_families, written_lessons
from classifier.training.written_steps import tuning_steps

_DRAWS = 6  # of drills, each with other surroundings
_HARD_DRAWS = (0, 1), (2,)  # their seeds, for the first round and for one that goes on from it
_DRAW_FOR_REVISIONS, _TIMES_REVISIONS_COUNT = 3, 2
_WEIGHT_OF_A_REAL_STEP = 4  # there are few, and they are what Marsad meets
_REPLAYED = 0.6  # earlier lessons for each hard one, so that they are not forgotten


def policies(data: Path) -> list[Policy]:
    """The twice-labelled policies are learnt from under both sets of labels."""
    real = real_policies(data, "training", "tuning")
    names = {Path(policy.name).name: policy.name for policy in real}
    gold = (one for one in read_gold(data / "policies" / "GOLD.json") if one.name in names)
    again = [replace(policy, family=names[policy.name], weight=1.0) for policy in gold]
    sections = dataset_sections(data / "saudi_dataset" / "clauses.csv")
    return with_families([*real, *again, *written_policies(), *sections])


def lessons(data: Path, draws: int) -> list[Lesson]:
    real = real_policies(data, "training")
    bystanders = [*real, *written_policies()]
    in_real = list(from_real_edits(real_edits(real, "training"), load_model()))
    return [one for seed in range(draws) for one in (*written_lessons(bystanders, seed), *in_real)]


def verdicts(data: Path, _folder: Path) -> None:
    SHIPPED.write_bytes(fit(policies(data)).to_bytes())


def words(data: Path, _folder: Path) -> None:
    taught = [*lessons(data, draws=1), *hard_lessons(written_policies())]
    revised = from_revisions(read_revisions(HARD), load_model())
    taught += [one._replace(weight=_TIMES_REVISIONS_COUNT) for one in revised]
    SHIPPED_EDITS.write_bytes(fit_words(taught).to_bytes())


def signs(data: Path, _folder: Path) -> None:
    written = (edit.step for edit in real_edits(real_policies(data, "tuning"), "tuning"))
    labelled = cases(load_model(), [*written, *tuning_steps()])
    labelled += cases(load_model(), real_steps(data, TUNING_STEPS), _WEIGHT_OF_A_REAL_STEP)
    labelled += revision_cases(load_model(), read_revisions(TUNING))
    WEIGHTS.write_text(json.dumps(fit_signs(labelled), indent=1) + "\n")
    for least in range(-8, 5):
        worse, harmless = flagged(labelled, least / 2)
        print(f"{least / 2:4} flags {worse:.1%} of worse edits and {harmless:.1%} of harmless ones")


def bases(data: Path, folder: Path) -> None:
    from classifier.training.networks.bases import BASES, prepare_base

    texts = [block.text for policy in policies(data) for block in policy.document.blocks]
    for name in BASES:
        prepare_base(name, texts, folder / name)


def sentences(data: Path, folder: Path) -> None:
    from classifier.training.networks.examples import save_sentences

    save_sentences(policies(data), folder)


def edits(data: Path, folder: Path) -> None:
    from classifier.training.networks.examples import save_edits

    save_edits(lessons(data, _DRAWS), folder / "edits.large.npz")


def hard(_data: Path, folder: Path) -> None:
    from classifier.training.networks.adapters import ADAPTERS

    around, seeds = written_policies(), _HARD_DRAWS[(folder / "edits" / ADAPTERS).exists()]
    taught = [one for seed in seeds for one in hard_lessons(around, seed)]
    _save_for_adapters(taught, folder, _REPLAYED, seeds[0])


def revisions(_data: Path, folder: Path) -> None:
    earlier = list(hard_lessons(written_policies(), _DRAW_FOR_REVISIONS))[::2]
    revised = list(from_revisions(read_revisions(HARD), load_model()))
    taught = revised * _TIMES_REVISIONS_COUNT + earlier
    _save_for_adapters(taught, folder, _REPLAYED / 2, _DRAW_FOR_REVISIONS)


def _save_for_adapters(taught: list[Lesson], folder: Path, replayed: float, seed: int) -> None:
    from classifier.training.networks.batches import mix_in
    from classifier.training.networks.examples import save_edits

    save_edits(taught, folder / "hard.large.npz")
    mix_in(folder / "hard.large.npz", folder / "edits.large.npz", replayed, seed)


def export(_data: Path, folder: Path) -> None:
    from classifier.training.networks.export import export

    for name, base in (("sentences", "small"), ("edits", "large")):
        if (folder / name).exists():
            export(folder / name, folder / base, FOLDER / name)


if __name__ == "__main__":
    in_order = verdicts, bases, sentences, edits, hard, revisions, export, words, signs
    steps = {step.__name__: step for step in in_order}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=steps)
    parser.add_argument("data", type=Path, help="the folder of real policies")
    parser.add_argument("folder", type=Path, help="a working folder for the networks")
    options = parser.parse_args()
    steps[options.step](options.data, options.folder)
