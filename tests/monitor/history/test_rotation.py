import itertools
import random
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from documents.document import Block, Document
from documents.wording import wording
from monitor.history.differences import gaps
from monitor.history.rotation import Rotation
from monitor.history.timeline import Check, build_timeline
from tests.support.policies import SECTIONS, policy_html
from tests.support.scripted import SURE, ScriptedModel
from tests.support.stores import START
from tests.support.watching import WatchedSite

MOMENTS = timedelta(seconds=30)
SAYINGS = [
    "الصبر مفتاح الفرج.",
    "خير الكلام ما قل ودل.",
    "من جد وجد. ومن زرع حصد.",
    "الوقت كالسيف.",
]
TIPS = [
    "نصيحة اليوم: لا تشارك بياناتك البنكية مع المتصلين.",
    "تذكر أن تغيير كلمة المرور يحمي معلوماتك.",
    "راجع إعدادات الخصوصية في هاتفك كل شهر.",
]
KEPT_FOR = "نحتفظ ببياناتك الشخصية لمدة {} يومًا بعد إغلاق الحساب ثم نتلفها بطريقة آمنة."


def drawn_by_chance():
    chance = random.Random(3)
    return itertools.chain(SAYINGS, iter(lambda: chance.choice(SAYINGS), None))


LINES = {
    "a number": lambda: (f"خدمنا حتى الآن {n} أسرة سعيدة." for n in itertools.count(500)),
    "sayings in turn": lambda: itertools.cycle(SAYINGS),
    "sayings by chance": drawn_by_chance,
    "tips on privacy": lambda: itertools.cycle(TIPS),
    "a number in a clause": lambda: (
        f"لأي سؤال عن بياناتك الشخصية اذكر لنا المرجع ax{n}f عند الاتصال."
        for n in itertools.count()
    ),
}


def visit(site, lines, *without, looks=1, **sections):
    """A weekly fetch, and the further looks of that pass."""
    for look in range(looks):
        page = policy_html(*without, extra=next(lines), **sections)
        site.see(page, after=MOMENTS if look else timedelta(weeks=1))


def kept_for(days):
    return {"retention": (SECTIONS["retention"][0], KEPT_FOR.format(days))}


@pytest.mark.parametrize("kind", LINES)
def test_a_rotating_line_makes_no_version_and_hides_no_loss(store, kind):
    site, lines = WatchedSite(store), LINES[kind]()
    for looks in (1, 3, 1, 1, 2):
        visit(site, lines, looks=looks)
    assert (len(site.versions), site.alerts) == (1, [])
    for looks in (4, 1, 2):  # the deleted section stood next to the line
        visit(site, lines, "breach", looks=looks)
    assert (len(site.versions), site.alerts, site.told("doubt")) == (2, [{"breach"}], [])


def test_a_loss_is_confirmed_before_the_line_is_learnt(store):
    site, lines = WatchedSite(store), itertools.cycle(SAYINGS)
    visit(site, lines)
    visit(site, lines, "rights", looks=2)
    assert ["rights" in keys for keys in site.alerts] == [True]
    visit(site, lines, "rights", looks=2)
    assert (len(site.versions), len(site.alerts)) == (2, 1)


def test_a_loss_is_confirmed_though_the_model_mistrusts_the_changing_line(store, monkeypatch):
    ScriptedModel(store, monkeypatch, dict.fromkeys(TIPS, SURE))
    site, lines = WatchedSite(store), iter(TIPS)
    visit(site, lines)
    visit(site, lines, "rights", looks=2)
    (keys,) = site.alerts
    assert ("rights" in keys, "promise_weakened" in keys) == (True, False)


def test_real_edits_beside_a_rotating_line_are_versions(store):
    site, lines = WatchedSite(store), LINES["a number"]()
    visit(site, lines, "breach", looks=4)
    for days in (20, 10, 20, 10):
        visit(site, lines, "breach", **kept_for(days))
    assert len(site.versions) == 5


def test_an_edit_to_the_clause_that_holds_a_rotating_number_is_a_version(store):
    site, lines = WatchedSite(store), LINES["a number in a clause"]()
    visit(site, lines, looks=4)
    visit(site, (line.replace("الاتصال", "الحضور") for line in lines))
    assert len(site.versions) == 2


@pytest.mark.parametrize(
    ("line", "fetches"), [("قد نبيع بياناتك الشخصية للمعلنين.", 1), ("مقرنا الجديد في جدة.", 3)]
)
def test_what_takes_a_rotating_lines_place_for_good_is_a_version(store, line, fetches):
    site = WatchedSite(store)
    visit(site, itertools.cycle(SAYINGS), looks=4)
    site.see(*[policy_html(extra=line)] * fetches)
    assert len(site.versions) == 2


def test_a_clause_edited_on_each_visit_is_not_taken_to_rotate(store):
    site = WatchedSite(store).see(*(policy_html(**kept_for(days)) for days in (50, 40, 30, 20, 10)))
    assert len(site.versions) == 5


def test_a_line_of_the_day_is_learnt_though_a_second_look_repeats_it(store):
    site = WatchedSite(store)
    for line in itertools.islice(LINES["a number"](), 7):
        visit(site, itertools.repeat(line), looks=2)
    assert len(site.versions) == 1


CLAUSES = [SECTIONS[key][1] for key in ("retention", "sharing", "rights")]
edits = st.tuples(st.integers(0, len(CLAUSES) - 1), st.sampled_from(["", "إن أمكن", "خلال 7 أيام"]))


def edited(clauses, place, words):
    """The clause gets the words, or else is deleted or put back."""
    line = f"{CLAUSES[place][:-1]} {words}." if words else "" if clauses[place] else CLAUSES[place]
    return [*clauses[:place], line, *clauses[place + 1 :]]


def learnt(fetches):
    """The rotation and versions of (time, lines) pairs, with no store and no model."""
    pages = [Document(tuple(Block(line) for line in lines if line)) for _, lines in fetches]
    checks = [
        Check(at, "live", "ok", n, document=page.sha256, wording=wording(page))
        for n, ((at, _), page) in enumerate(zip(fetches, pages, strict=True))
    ]
    rotation = Rotation(checks, lambda a, b: gaps(pages[a.id], a.day, pages[b.id], b.day))
    timeline = build_timeline(
        checks, lambda a, b: a.wording == b.wording or rotation.explains(a, b), 3
    )
    return rotation, timeline.versions


@given(
    st.sampled_from(list(LINES)),
    st.integers(0, len(CLAUSES)),
    st.lists(edits | st.none(), max_size=7),
)
def test_no_real_edit_is_ever_lost_among_rotating_lines(kind, place, weeks):
    lines, clauses, fetches, truth = LINES[kind](), CLAUSES, [], []
    for week, edit in enumerate([None, *weeks]):
        clauses = edited(clauses, *edit) if edit else clauses
        for look in range(4):  # as a pass does
            page = [*clauses[:place], next(lines), *clauses[place:]]
            fetches.append((START + timedelta(weeks=week) + look * MOMENTS, page))
            truth.append(tuple(clauses))
            rotation, versions = learnt(fetches)
            if len(versions[-1].checks) > 1 or not rotation.is_likely:
                break
        assert all(len({truth[check.id] for check in one.checks}) == 1 for one in versions)
