"""Verdicts and regressions on real policies, by cross-validation.

    python benchmarks/verdicts.py ../shared/data [--paraphrases FILE] [--folds 5]

Each policy is judged by a model trained and calibrated without it, without any policy of its
template family, and without any section of the dataset that repeats its wording.
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from classifier.catalogue import FINDINGS
from classifier.model import Model
from classifier.training import edits
from classifier.training.fit import fit
from classifier.training.gold import read_gold
from classifier.training.labelled import Policy
from classifier.training.measure import f1, figures, verdicts
from classifier.training.sources import dataset_sections, written_policies
from documents.arabic import words


def runs(policy: Policy) -> set[tuple[str, ...]]:
    said = words(policy.document.text)
    return {tuple(said[n : n + 3]) for n in range(len(said) - 2)}


def in_families(policies: Sequence[Policy]) -> list[list[Policy]]:
    """Policies of one publisher, or with 15% of their three-word runs in common."""
    wording = {policy.name: runs(policy) for policy in policies}

    def related(a: Policy, b: Policy) -> bool:
        one, other = wording[a.name], wording[b.name]
        alike = len(one & other) > 0.15 * min(len(one), len(other))
        return alike or a.name.split("-")[0] == b.name.split("-")[0]

    families: list[list[Policy]] = []
    for policy in policies:
        kin = [family for family in families if any(related(policy, p) for p in family)]
        families = [f for f in families if f not in kin] + [[policy, *chain(*kin)]]
    return [[replace(p, family=family[0].name) for p in family] for family in families]


def held_out(data: Path, real: Sequence[Policy], count: int) -> Iterator[tuple[Model, Policy]]:
    folds: list[list[Policy]] = [[] for _ in range(count)]
    for family in sorted(in_families(real), key=len, reverse=True):
        min(folds, key=len).extend(family)
    others = written_policies() + dataset_sections(data / "saudi_dataset" / "clauses.csv")
    wording = [runs(policy) for policy in others]
    for fold in folds:
        held = set().union(*map(runs, fold))
        clean = [
            p for p, own in zip(others, wording, strict=True) if len(own & held) <= 0.3 * len(own)
        ]
        rest = [policy for other in folds if other is not fold for policy in other]
        model = Model.from_bytes(fit(clean + rest).to_bytes())
        yield from ((model, policy) for policy in fold)


def speed(model: Model, policies: Sequence[Policy]) -> float:
    start = time.process_time()
    for policy in policies:
        model.assess(policy.document)
    length = sum(len(policy.document.text.split()) for policy in policies)
    return (time.process_time() - start) * 1000 * 2000 / length


def summary(
    pairs: Sequence[tuple[Model, Policy]], paraphrases: dict[str, str]
) -> dict[str, object]:
    judged = [verdict for model, policy in pairs for verdict in verdicts(model, policy)]
    positives = Counter(verdict.key for verdict in judged if verdict.truth)
    return {
        "policies": len(pairs),
        **figures(judged),
        "positives_and_f1": {k: f"{positives[k]} {f1(judged, k):.2f}" for k in FINDINGS},
        "cpu_ms_per_2000_words": round(speed(pairs[0][0], [policy for _, policy in pairs])),
        "flagged": edits.tally(pairs, paraphrases),
    }


def read_paraphrases(path: Path, gold: Path) -> dict[str, str]:
    """From {file: {line number: the line reworded}}."""
    lines = {name: policy["lines"] for name, policy in json.loads(gold.read_bytes()).items()}
    reworded = json.loads(path.read_bytes())
    return {
        lines[name][int(n) - 1]: text for name in reworded for n, text in reworded[name].items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--paraphrases", type=Path)
    parser.add_argument("--folds", type=int, default=5)
    options = parser.parse_args()
    gold = options.data / "policies" / "GOLD.json"
    paraphrases = read_paraphrases(options.paraphrases, gold) if options.paraphrases else {}
    pairs = list(held_out(options.data, list(read_gold(gold)), options.folds))
    print(json.dumps(summary(pairs, paraphrases), indent=1))


if __name__ == "__main__":
    main()
