"""Floors under the shipped model's accuracy, a little below what the model card reports."""

import csv
import json
from collections import Counter

import pytest

from classifier.labelled import read_labelled, written_policies
from classifier.model import load_model
from classifier.training import trials
from classifier.training.gold import read_gold
from classifier.training.install import TEST_SET
from classifier.training.measure import measure
from classifier.training.real import real_edits, real_policies, real_steps
from classifier.training.revisions import read_revisions
from classifier.training.written_steps import section_steps
from documents.wording import essence
from tests.support.assessed import policy, with_section, worse


@pytest.fixture(scope="module")
def test_set():
    return read_labelled(TEST_SET)


def test_verdicts_on_the_test_set(test_set):
    figures = measure(load_model(), test_set)
    assert figures["wrong_categories"] <= 0.02
    assert figures["wrong_disclosures"] <= 0.025
    assert figures["category_f1"] >= 0.95
    assert figures["disclosure_f1"] >= 0.95
    assert figures["first_quote"] >= 0.97
    assert figures["calibration_error"] <= 0.025


def test_regressions_on_the_test_set(test_set):
    with TEST_SET.with_name("paraphrases.tsv").open(encoding="utf-8") as file:
        paraphrases = dict(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    counts = trials.tally([(load_model(), one) for one in test_set], paraphrases)
    noticed, removals = counts.pop("removal")
    flagged, harmless = map(sum, zip(*counts.values(), strict=True))
    assert counts["harmless: one line reworded"][1] > 100
    assert noticed / removals >= 0.95
    assert flagged / harmless <= 0.025


def test_changes_in_facts_on_the_test_set():
    own_section = {
        "retention_longer": "retention",
        "sharing_widened": "sharing",
        "vagueness": "collection",
    }
    noticed, flagged = Counter(), 0
    for line in TEST_SET.with_name("fact_edits.jsonl").read_text("utf-8").splitlines():
        edit = json.loads(line)
        topic, heading = edit["topic"], f"## {edit['heading']}"
        emptied = {own_section.get(topic, "none"): []}
        keys = worse(*(policy(**emptied, more=[heading, *edit[side]]) for side in ("old", "new")))
        noticed[topic] += edit["worse"] and topic in keys
        flagged += not edit["worse"] and bool(keys)
    floors = Counter(retention_longer=23, sharing_widened=22, transfer_started=24, vagueness=14)
    assert noticed >= floors
    assert flagged <= 5


def test_a_third_of_the_written_sections():
    steps = list(section_steps(TEST_SET.with_name("section_edits.jsonl"), with_section))
    counts = trials.outcomes(load_model(), steps[::3])
    worse, harmless = counts["worse"], counts["harmless"]
    assert (worse.total(), harmless.total()) == (30, 50)
    assert worse["alert"] >= 28
    assert harmless["alert"] <= 6
    assert harmless["review"] <= 13


def test_a_fifth_of_the_written_revisions():
    revisions = list(read_revisions(TEST_SET.parent))[::5]
    counts = trials.outcomes(load_model(), (step for one in revisions for step in one.steps))
    worse, harmless = counts["worse"], counts["harmless"]
    assert (worse.total(), harmless.total()) == (24, 12)
    assert worse["alert"] >= 15
    assert harmless["alert"] <= 2


@pytest.mark.parametrize(
    ("name", "most_wrong", "most_false_concerns"), [("sealed", 0.015, 1), ("large", 0.037, 1)]
)
def test_verdicts_on_real_policies(shared_data, name, most_wrong, most_false_concerns):
    large = read_gold(shared_data / "policies_large" / "GOLD.json")
    policies = real_policies(shared_data, "sealed") if name == "sealed" else large
    figures = measure(load_model(), policies)
    assert figures["wrong"] <= most_wrong
    assert figures["marker_f1"] >= 0.85
    assert figures["concern_f1"] >= 0.85
    assert figures["false_concerns"] <= most_false_concerns


def test_edits_written_into_real_policies(shared_data):
    edits = real_edits(real_policies(shared_data, "sealed"), "sealed")
    counts = trials.outcomes(load_model(), (edit.step for edit in edits))
    worse, harmless = counts["worse"], counts["harmless"]
    assert (worse.total(), harmless.total()) == (150, 150)
    assert worse["alert"] >= 140
    assert worse["nothing"] <= 1
    assert harmless["alert"] <= 5
    assert harmless["review"] <= 19


def test_steps_of_real_histories(shared_data):
    counts = trials.outcomes(load_model(), real_steps(shared_data / "real_edits"))
    assert counts["worse"]["alert"] >= 11
    assert counts["worse"]["nothing"] <= 1
    assert counts["harmless"]["alert"] <= 1


def test_no_long_line_of_the_test_set_is_trained_on(test_set):
    def long_lines(policies):
        blocks = (block for one in policies for block in one.document.blocks)
        return {essence(block.text) for block in blocks if len(block.text.split()) > 12}

    assert not long_lines(test_set) & long_lines(written_policies())
