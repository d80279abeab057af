"""The shipped model on real policies and edits that it was neither trained nor tuned on.

python -m benchmarks.verdicts DATA_FOLDER
"""

import argparse
import json
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from classifier.catalogue import ITEMS
from classifier.labelled import Policy
from classifier.model import Model, load_model
from classifier.training import trials
from classifier.training.gold import read_gold
from classifier.training.install import TEST_SET
from classifier.training.measure import f1, figures, verdicts
from classifier.training.real import real_edits, real_policies, real_steps
from classifier.training.revisions import read_revisions
from classifier.training.written_steps import section_steps
from tests.support.assessed import with_section


def on_policies(model: Model, policies: Sequence[Policy]) -> dict[str, object]:
    began = time.process_time()
    judged = [verdict for policy in policies for verdict in verdicts(model, policy)]
    seconds = time.process_time() - began
    words = sum(len(policy.document.text.split()) for policy in policies)
    positives = Counter(verdict.key for verdict in judged if verdict.truth)
    return {
        "policies": len(policies),
        **figures(judged),
        "positives_and_f1": {key: f"{positives[key]} {f1(judged, key):.2f}" for key in ITEMS},
        "cpu_seconds_per_2000_words": round(seconds * 2000 / words, 2),
    }


def on_steps(model: Model, steps: Sequence[trials.Step]) -> dict[str, object]:
    began = time.process_time()
    counts = trials.outcomes(model, steps)
    return {**counts, "cpu_seconds_each": round((time.process_time() - began) / len(steps), 2)}


def on_revisions(model: Model) -> dict[str, object]:
    by_style = defaultdict(list)
    for one in read_revisions(TEST_SET.parent):
        by_style[one.style] += one.steps
    return {style: on_steps(model, steps) for style, steps in by_style.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data, model = parser.parse_args().data, load_model()
    sealed = real_policies(data, "sealed")
    large = list(read_gold(data / "policies_large" / "GOLD.json"))
    sections = section_steps(TEST_SET.with_name("section_edits.jsonl"), with_section)
    results = {
        "sealed policies": on_policies(model, sealed),
        "large Saudi policies": on_policies(model, large),
        "written edits": on_steps(model, [edit.step for edit in real_edits(sealed, "sealed")]),
        "written sections": on_steps(model, list(sections)),
        "written revisions": on_revisions(model),
        "real steps": on_steps(model, list(real_steps(data / "real_edits"))),
        "deletions": trials.tally([(model, policy) for policy in sealed], {}),
    }
    print(json.dumps(results, indent=1))


if __name__ == "__main__":
    main()
