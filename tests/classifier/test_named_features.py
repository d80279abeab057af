import zlib

import pytest

from classifier.model import load_model
from classifier.verdicts.cues import all_cues
from classifier.verdicts.features import Group, Passage, features, named_features, names_by_number
from classifier.verdicts.labels import LABELS
from classifier.verdicts.lexicon import analyse, concept_number

DELETION = Passage(analyse("يحق لك طلب حذف بياناتك."), "حقوقك")


def test_an_explanation_adds_up_to_the_log_odds_of_every_label():
    scorer = load_model().scorer
    sums = [sum(share for _, share in scorer.explain(DELETION, label)) for label in LABELS]
    assert sums == pytest.approx(scorer.log_odds(features([DELETION]))[0].tolist(), abs=1e-4)


def test_an_explanation_names_the_strongest_features_first():
    shares = dict(load_model().scorer.explain(DELETION, "right_destroy"))
    assert shares["concept: delete"] > 0
    assert shares["cue: may-delete"] > 0
    assert list(shares.values()) == sorted(shares.values(), key=abs, reverse=True)


def test_a_lead_in_that_denies_changes_the_cues():
    cues = named_features(DELETION._replace(lead_in="لا يجوز ما يلي:"))[Group.CUE]
    assert "denied" in cues
    assert "may-delete" not in cues


def test_features_keep_the_numbers_that_stored_models_know():
    numbers = {name: n for n, name in names_by_number(Passage(analyse("ab cd"))).items()}
    ab, cd = zlib.crc32(b"ab"), zlib.crc32(b"cd")
    assert numbers["stem: ab"] == 1 << 32 | ab
    assert numbers["stem_pair: ab cd"] == 2 << 32 | (ab * 1_000_003 + cd) % 2**32
    assert numbers["letter_run: ab "] == 3 << 32 | (97 * 2053 + 98) * 2053 + 32
    assert numbers["length: 2 to 3 words"] == 9 << 32 | 2


def test_cues_have_their_own_names_and_ask_only_for_listed_concepts():
    assert len({cue.name for cue in all_cues()}) == len(all_cues())
    signs = {sign for cue in all_cues() for sign in cue.forbidden.union(*cue.needed)}
    for sign in signs - {"short", "^denied"}:
        assert all(concept_number(name) < 256 for name in sign.removeprefix("^").split(">"))
