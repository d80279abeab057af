"""How the signs of an edit are weighed, and the data that the weights come from."""

import random

import pytest

from classifier.changes.weighing import BIAS, shipped_weights
from classifier.model import load_model
from classifier.training import families
from classifier.training.fit_signs import Case, fit_signs
from classifier.training.lessons import read_pairs
from classifier.training.trials import outcome
from tests.support.assessed import policy, with_section


def test_each_shipped_weight_points_the_way_that_its_name_says():
    weights = {name: weight for name, weight in shipped_weights().items() if name != BIAS}
    against = {"crowding", "practice gone too", "said elsewhere"}
    assert {name for name, weight in weights.items() if weight < 0} == against
    assert all(weights.values())


def test_a_sign_is_learnt_from_whole_edits_without_labels_for_their_sentences():
    chance = random.Random(0)

    def sentence(network, excuse=0):
        return {"network": chance.gauss(network, 1), "excuse": excuse}

    worse = [Case(True, [sentence(-4), sentence(4)], 1) for _ in range(50)]
    harmless = [
        Case(False, [sentence(-4), sentence(*((4, 1), (-4, 0))[n % 2])], 1) for n in range(50)
    ]
    weights = fit_signs(worse + harmless)
    assert weights["excuse"] < -1 < 0 < weights["network"]


def test_a_reworded_sentence_that_brings_a_burden_is_one_edit():
    was, now = "لا نبيع بياناتك لأي طرف.", "قد نبيع بياناتك للمعلنين."
    model, old, new = load_model(), policy(sharing=[was]), policy(sharing=[now])
    (rewrite,) = model.compare(old, model.assess(old), new, model.assess(new)).rewrites
    assert (rewrite.old, rewrite.new, rewrite.is_insertion) == (was, (now,), False)


def test_a_choice_that_goes_with_its_practice_raises_no_alert():
    heading, practice = "## الموقع", "نجمع موقعك الجغرافي لعرض الفروع القريبة."
    old = with_section([heading, practice, "يمكنك إيقاف تحديد الموقع من إعدادات هاتفك."])
    assert outcome(load_model(), old, policy()) != "alert"
    assert outcome(load_model(), old, with_section([heading, practice])) == "alert"


@pytest.mark.parametrize("trained", [families.FOLDER, families.HARD], ids=["all", "hard"])
def test_no_edit_for_tuning_is_trained_on(trained):
    def edits(folder):
        paths, written = families.files_of_pairs(folder), families.written_families(folder)
        pairs = {(q.old, q.new) for path in paths for q, *_ in read_pairs(path)}
        return pairs | {((f.base.text,), (one.text,)) for f in written for one in f.edits}

    assert not edits(families.TUNING) & edits(trained)
