import pytest

from classifier.changes.questions import Question, as_text
from classifier.networks.marks import Mark, marked
from classifier.networks.network import FOLDER


def trends(question):
    text = as_text(question)
    return [word.trend for word in text.subject if word.trend]


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        ("خلال 72 ساعة", Mark.WITHIN_3_DAYS),
        ("خلال أربعة أيام", Mark.WITHIN_A_MONTH),
        ("خلال ثلاثين يوم عمل", Mark.WITHIN_2_MONTHS),
        ("لمدة أربعمائة يوم", Mark.OVER_2_MONTHS),
        ("في إيطاليا", Mark.ABROAD),
        ("في الرياض", Mark.IN_THE_KINGDOM),
    ],
)
def test_values_are_computed_for_the_networks(text, mark):
    assert [word.value for word in marked(text) if word.value] == [mark]


@pytest.mark.parametrize(
    ("now", "trend"),
    [("52 أسبوعاً", Mark.AS_LONG), ("أربعمائة يوم", Mark.LONGER), ("ستة أشهر", Mark.SHORTER)],
)
def test_a_period_is_compared_across_units(now, trend):
    assert trends(Question("old", "نحفظها لمدة سنة", (f"نحفظها لمدة {now}",))) == [trend]


def test_a_period_is_compared_with_its_own_successor_in_a_merged_sentence():
    merged = ("نحفظ الفواتير ستة أعوام، والمراسلات عامين",)
    question = Question("old", "المراسلات: سنة واحدة", merged, ("الفواتير: 6 سنوات",))
    assert trends(question) == [Mark.LONGER]


def test_all_shipped_weights_stay_under_50_megabytes():
    files = [*FOLDER.glob("*/*"), *FOLDER.parents[1].rglob("*.npz")]
    assert 30e6 < sum(path.stat().st_size for path in files) < 50e6
