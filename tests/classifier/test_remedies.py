from classifier.catalogue import REGRESSIONS, cite
from classifier.remedies import REMEDIES
from documents.arabic import has_arabic


def test_every_gap_has_advice_and_an_example_without_blanks():
    assert REMEDIES.keys() == REGRESSIONS.keys()
    for text in (text for remedy in REMEDIES.values() for text in remedy):
        assert has_arabic(text.say("ar"))
        assert not set("[]{}_") & set(text + text.say("ar"))


def test_arabic_citations_have_arabic_item_letters_and_no_place_to_break():
    assert cite("R4(1)(d)", "ar") == "المادة 4 (1) (د) من اللائحة".replace(" ", "\xa0")
    assert cite("R4(1)(d)", "en") == "Implementing Regulation Article 4(1)(d)"
    for item in REGRESSIONS.values():
        assert not set("abcdefghij ") & set("".join(item.citations("ar")))
