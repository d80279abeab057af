"""What makes a new version, and what does not."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from documents.diff import Piece, word_diff
from documents.html import page_digest
from documents.snapshot import Part
from documents.wording import wording, wording_without_today
from tests.support.policy_texts import (
    SHOP,
    TITLE,
    URL,
    lines,
    markup,
    page,
    policy_page,
    read,
    text_of,
)

PAGE = policy_page()


def version(text):
    return wording(read(text).document)


def with_extra(extra):
    return PAGE.replace("</main>", f"{extra}</main>")


@pytest.mark.parametrize(
    "changing",
    [
        "<p>عدد الزوار: {n}</p>",
        "<p>عدد زوارنا خلال اليوم: {n}</p>",
        "<p>شوهدت هذه السياسة {n} مرة</p>",
        "<p>تمت زيارة هذه الصفحة {n} مرة.</p>",
        "<p>أنت الزائر رقم <b>{n}</b></p>",
        "<p>يتصفح الموقع الآن {n} زائراً</p>",
        "<div><span>الزيارات</span> <span>1,23{n}</span></div>",
        "<div><div>{n}</div><div>زائر</div></div>",
        '<p><i class="fa fa-eye"></i> <span class="views-count">{n}</span></p>',
        "<p>Visitors: {n}</p>",
        "<p>تاريخ اليوم: 2027/01/0{n}</p>",
        "<p>الجمعة، {n} يناير 2027</p>",
        "<p>10:1{n}:00 ص</p>",
        "<p>2027-01-01T10:1{n}:00Z</p>",
        "<p>آخر تحديث: منذ {n} أيام</p>",
        "<p>© 202{n} متجر الريحان</p>",
        "<p>جميع الحقوق محفوظة لمتجر الريحان 144{n}هـ، ونحترم خصوصيتك ونحمي بياناتك</p>",
        "<p>Request ID: {n}f3a9</p>",
        "<div hidden>{n}f3a9c0d11b2e4477aa</div>",
        "<p>رقم المرجع: {n}f3a9c0d</p>",
        '<input type="hidden" value="{n}"><script>token = {n}</script><!-- {n} -->',
        '<div class="promo">وصلت تشكيلة {n}</div>',
        '<div class="ad">نحمي بياناتك مع باقة {n}</div>',
        "<aside>نصيحة اليوم {n}: اشرب الماء</aside>",
        "<div>خصم {n}0% على كل شيء</div>",
        "<div>توصيل مجاني لطلبات {n} ريالات</div>",
        "<p>زائر رقم: 55{n}</p>",
        "<p>عدد مرات الاطلاع: 7{n}</p>",
        "<p>رمز الحماية: 9f8a7c6{n}</p>",
        "<p>تم التحميل في 0.4{n} ثانية</p>",
        "<p>حقوق النشر 202{n} متجر الريحان</p>",
        "<p>تشكيلة الخريف {n} بين يديك!</p>",
        "<p>🎁 {n} هدايا مع كل طلب</p>",
        "<p>Post Views: 41{n}</p>",
        "<p>أعجب 1{n} شخصاً بهذا</p>",
        "<p>عنوان IP الخاص بك: 10.1.1.{n}</p>",
        "<p>ينتهي العرض خلال 02:14:5{n}</p>",
        "<b>Warning</b>: Undefined index in /var/www/a.php on line {n}<br>",
        '<div class="bx"><i class="fa fa-eye"></i> 51{n}</div>',
        '<div class="bx"><h4>فرعنا رقم {n}</h4><p>زورونا واستمتعوا بالهدايا.</p></div>',
        '<div id="w3"><p>تمويل بهامش {n} فقط.</p><a href="/m">احسب تمويلك</a></div>',
        '<p class="msg">باقة {n}00 جيجا بيانات بسعر 99 ريال</p>',
        '<div class="bx"><svg class="lucide lucide-eye"></svg> 51{n}</div>',
        '<div class="bx"><a href="/p"><img src="a.jpg">بخور فاخر {n}</a></div>',
        "<div><b>أحدث الأخبار:</b> تدشين المرحلة {n} من مشروع الري</div>",
        '<div><div>قد يهمك</div><div><a href="/a">فوائد المشي {n}</a></div></div>',
        "<div><div>مسك أبيض</div><div>{n}5 ر.س</div><button>أضف إلى السلة</button></div>",
        "<div><h3>قد يعجبك أيضاً</h3><p>مسك أبيض {n}</p></div>",
        "<div><h3>آخر الأخبار</h3><p>ورشة {n} عن حماية البيانات الشخصية.</p></div>",
    ],
)
def test_what_changes_by_itself_is_no_version(changing):
    for place in ("</main>", "<h2>حقوقك", "<p>أهلاً"):
        first, second = (PAGE.replace(place, changing.format(n=n) + place) for n in (3, 4))
        assert version(first) == version(second)


def test_a_strapline_under_the_title_is_no_version():
    strip = '</h1><div class="bx">ستتوقف الخدمات مساء الخميس</div>'
    assert version(PAGE.replace("</h1>", strip)) == version(PAGE)


@pytest.mark.parametrize(
    "changing",
    [
        '<div class="bx">موقع الخوادم: المنطقة {n}</div>',
        '<div class="bx">الرقم الموحد 191{n}</div>',
        '<div class="bx"><i class="fa fa-phone"></i> 191{n}</div>',
        '<div class="bx"><a href="/f"><img src="a.png">نموذج حذف البيانات {n}</a></div>',
        "<div><h3>تقييمات العملاء</h3><p>ننشر آخر {n} منها باسم صاحبها.</p></div>",
        '<div class="bx">رسوم النسخة الإضافية {n}0 ريال</div>',
        '<div class="bx">نبيع القوائم إلى {n} من شركاء العروض</div>',
        '<div class="bx"><p>يمكنك حذف حسابك بعد {n} طلبات.</p><a href="/d">اضغط هنا</a></div>',
        '<p class="MsoListParagraphCxSpLast">• تقديم {n} عروض</p>',
        "<p>يحصل المشترك على خصم {n}0% ويمكنه إلغاء اشتراكه.</p>",
        "<p>تسري اعتباراً من الأحد {n}/3/1445هـ</p>",
        "<p>✅ إرسال {n} عروض في الشهر</p>",
        "<p>نسجل عدد الزيارات: آخر {n} زيارات</p>",
    ],
)
def test_an_edit_to_what_only_resembles_a_banner_is_a_version(changing):
    for place in ("</main>", "<h2>حقوقك"):
        first, second = (PAGE.replace(place, changing.format(n=n) + place) for n in (3, 4))
        assert version(first) != version(second)


def in_a_column(note="", above="", footer=""):
    text = f'<h1>{TITLE}</h1><div class="text">{markup(SHOP)}</div>'
    return f"<body><div><div>{above}{text}{note}</div><div class=end>{footer}</div></div></body>"


@pytest.mark.parametrize("above", ["", '<nav><a href="/">الرئيسية</a></nav>'])
@pytest.mark.parametrize(
    "note",
    [
        "تنبيه: المكالمات مسجلة.",
        "لا يعتمد غير النص العربي",
        "الرقم الموحد: 920014455",
        "العنوان: الرياض، حي العليا",
        "ساعات العمل من 8 إلى 4",
        "الإصدار 1.2",
    ],
)
def test_a_note_boxed_after_the_text_is_part_of_it(note, above):
    text = in_a_column(f'<div class="bx">{note}</div>', above, footer="متجر الريحان")
    assert text_of(read(text)) == [TITLE, *lines(SHOP), note]


def test_a_sentence_outside_the_texts_column_is_no_version():
    menu = '<div><a href="/">الرئيسية</a></div>'
    text = in_a_column(footer="عطور تليق بك.").replace("<body><div>", f"<body><div>{menu}")
    assert version(text) == version(PAGE)


def test_a_sidebar_is_no_closing_note():
    text = in_a_column(footer="<div>آراء العملاء</div><p>عود ممتاز وتوصيل سريع.</p>")
    assert version(text) == version(PAGE)


def test_a_date_beside_a_counter_still_counts():
    line = "<p>آخر تحديث: {} مارس 2025 | عدد الزيارات: {}</p>"
    first, visited, revised = (with_extra(line.format(*n)) for n in ((1, 7), (1, 8), (2, 8)))
    assert version(first) == version(visited) != version(revised)


@pytest.mark.parametrize(
    "same",
    [
        PAGE.replace("30", "٣٠"),
        PAGE.replace("نجمع", "نَجْمـع").replace("أو", "او"),
        PAGE.replace("، ", " ، "),
        PAGE.replace(f"<h1>{TITLE}</h1>", ""),
        PAGE.replace("<h2>", "<h3>2. ").replace("</h2>", "</h3>"),
        "\n".join([TITLE, *lines(SHOP)]),
        " ".join([TITLE, *lines(SHOP)]),
        PAGE.replace("</h1>", f"</h1><h2>عارض محتوى الويب</h2><h2>{TITLE}</h2>"),
        page(f"<h1>{TITLE}</h1><textarea readonly>" + "\n".join(lines(SHOP)) + "</textarea>"),
    ],
    ids=range(9),
)
def test_spelling_and_shape_are_no_version(same):
    assert version(same) == version(PAGE)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("30", "90"),
        ("30", "3.0"),
        ("لا نبيع", "نبيع"),
        ("privacy@", "pri.vacy@"),
        ("الثامنة عشرة", "السادسة عشرة"),
        ("أهلاً بك", "مرحباً بك"),
        ("السعودية", "المتحدة"),
        ("</main>", "<p>وقد نغير ذلك.</p></main>"),
        (markup(SHOP[2:4]), markup(SHOP[3:1:-1])),
    ],
    ids=range(9),
)
def test_every_real_edit_is_a_version(old, new):
    assert version(PAGE.replace(old, new)) != version(PAGE)


@given(st.data())
def test_dropping_any_word_is_a_version(data):
    line = data.draw(st.sampled_from(lines(SHOP)))
    words = line.split()
    del words[data.draw(st.integers(0, len(words) - 1))]
    assert version(PAGE.replace(f">{line}<", f">{' '.join(words)}<")) != version(PAGE)


@pytest.mark.parametrize("printed", ["{} يناير 2027", "2027-01-0{}", "0{}/01/2027"])
def test_a_date_that_is_always_today_is_masked(printed):
    def on(day, fetched):
        document = read(with_extra(f"<p>آخر تحديث: {printed.format(day)}</p>")).document
        return wording_without_today(document, date(2027, 1, fetched))

    assert on(3, 3) == on(8, 8) is not None
    assert on(3, 8) is None


def test_the_digest_sees_all_text_and_nothing_else():
    def digest(text):
        return page_digest(Part(URL, text.encode()))

    restyled = with_extra("<script>n = 1</script><style>p {}</style>").replace("<p>", "\n<p id=a>")
    assert digest(restyled) == digest(PAGE)
    assert len({digest(text) for text in (PAGE, PAGE.replace("2026", "2027"), page(""), "a")}) == 4


def test_a_diff_shows_words_in_their_own_spelling():
    assert word_diff("نحن لا نبيع\nبياناتك أبداً", "نحن نبيع\nبياناتك ابدا") == [
        Piece("same", "نحن "),
        Piece("removed", "لا "),
        Piece("same", "نبيع\nبياناتك ابدا"),
    ]


TEXTS = st.lists(st.sampled_from(["لا", "نبيع", "30", "data", " ", " ", "\n"])).map("".join)


@given(TEXTS, TEXTS)
def test_a_diff_holds_both_texts(old, new):
    pieces = word_diff(old, new)
    assert "".join(text for kind, text in pieces if kind != "removed") == new
    kept = "".join(text for kind, text in pieces if kind != "added")
    assert "".join(kept.split()) == "".join(old.split())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("1- لا تجمع البيانات -أياً كانت- دون إذن", "1– لا تجمع البيانات – أياً كانت – دون إذن"),
        ("ما لم تكن غير صحيحة و قديمة", "مالم تكن غيرصحيحة وقديمة"),
        ("a third-party within 3-5 days", "a third party\nwithin 3 – 5 days"),
    ],
)
def test_a_dash_or_a_space_is_no_amendment(old, new):
    assert word_diff(old, new) == [Piece("same", new)]
    changed = [piece for piece in word_diff(f"{old} 7", f"{new} 8") if piece.kind != "same"]
    assert [piece.text.split()[-1] for piece in changed] == ["7", "8"]


def test_a_dash_inside_a_number_counts():
    assert Piece("added", "35 ") in word_diff("within 3–5 days", "within 35 days")
