"""A box is the policy's or the site's by its place, as much as by its name or its words."""

import pytest

from documents.wording import wording
from tests.support.policy_texts import SHOP, TITLE, lines, markup, page, read, text_of

CONTENTS = '<nav><a href="#a">حقوقك</a><a href="#b">الأطفال</a></nav>'


def shop(amid="", end="", below="", start=""):
    text = start + markup(SHOP).replace("<h2>حقوقك", f"{amid}<h2>حقوقك") + end
    return page(f'<div class="box"><h1>{TITLE}</h1><div class="text">{text}</div></div>{below}')


def version(text):
    return wording(read(text).document)


def table(*rows):
    cells = ("".join(f"<td>{cell}</td>" for cell in row.split("|")) for row in rows)
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"


AMID = [
    f'<div class="cookie-table">{table("الاسم|الأيام", "_ga|{}")}</div>',
    '<div class="sharing-grid"><div><h4>المدققون</h4><p>{} مرات سنوياً</p></div></div>',
    '<div class="card"><div class="card-footer">المدة: {} أيام</div></div>',
    '<section id="comments"><h2>التعليقات</h2><p>يبقى آخر {} تعليقات ظاهراً.</p></section>',
    '<div id="advertising"><h2>الإعلانات</h2><p>تظهر {} إعلانات بحسب اهتمامك.</p></div>',
    "<aside><p>يستثنى من ذلك {} أنواع.</p></aside>",
    '<div class="modal" role="dialog"><ul><li>شركة الفرع {}</li></ul></div>',
    "<p>{}.5 سنة</p>",
    table("الجهة|الاسم", "المعلنون|{mark}"),
    table("الجهة|الاسم", "المعلنون|{tick}"),
    "<p>{mark} شركات الإعلان</p>",
    '<div class="swiper"><div class="swiper-slide"><p>نحفظها {} أشهر</p></div></div>',
    '<h2>الأغراض</h2><div class="slider"><div class="slider-item">أول {} طلبات</div></div>',
    '<div class="product-data"><p>نحفظ آخر {} منتجات شاهدتها.</p></div>',
    '<div id="ratings"><b>التقييمات</b><p>ننشر اسمك مع تقييمك {} سنوات.</p></div>',
    "<p>تحصل على خصم 10% مقابل السماح بعرض آخر {} طلبات.</p>",
    "<p>اشترك في نشرتنا، فلن نرسلها إلا {} مرات.</p>",
    "<p>حفظ سجل التصفح: آخر {} زيارات</p>",
]
AT_THE_END = [
    '<aside class="note">لا تشمل المدة آخر {} نسخ.</aside>',
    f'<div class="cookie-list"><h2>الملفات</h2>{table("الاسم|الأيام", "_ga|{}")}</div>',
    '<div class="recent-changes"><h2>سجل التعديلات</h2><p>الإصدار {}</p></div>',
    '<div class="bx"><p>للشكاوى:</p><p><a href="https://a.example">الدائرة {}</a></p></div>',
    '<div class="cmp-teaser"><h3>مسؤول حماية البيانات</h3><p>dpo{}@a.example</p></div>',
    '<div class="cta"><h3>حذف بياناتك</h3><div class="cta__text">خلال {} أيام.</div></div>',
    "<div><h3>طلب حذف البيانات</h3><form><input><p>نحتفظ بطلبك {} سنوات.</p></form></div>",
    '<h2>أدوات القياس</h2><ul><li><a href="https://a.example">Matomo</a></li>'
    '<li><a href="https://b.example">Pixel {}</a></li></ul>',
]
BELOW = [
    '<div class="row"><div><h4>دفع آمن</h4><p>نحمي بياناتك بالتشفير.</p></div>'
    "<div><h4>شحن سريع</h4><p>خلال يومين.</p></div></div>",
    "<div><p>نستخدم ملفات الارتباط، ويحق لك حذف بياناتك.</p><button>متابعة</button></div>",
    "<div><p>بتصفحك توافق على جمع بياناتك واستخدامها.</p><button>موافق</button></div>",
    "<div><div>نحتفظ بالمحادثة ونحمي بياناتك بالتشفير.</div><div><input></div></div>",
    "<section><h2>آراء العملاء</h2><p>متجر يحافظ على بياناتنا وخصوصيتنا.</p></section>",
    "<section><h2>من المدونة</h2><p>يحق لك الاطلاع على بياناتك وتصحيحها...</p></section>",
    "<salla-comments><p>كيف أحذف بياناتي؟ أرجو أن تحذف رقم جوالي من بياناتكم.</p></salla-comments>",
    "<section><h2>الأسئلة الشائعة</h2><h4>متى يصل طلبي؟</h4><p>خلال يومين.</p>"
    "<h4>هل الدفع آمن؟</h4><p>نحمي بياناتك بالتشفير.</p></section>",
    '<div class="cmp-teaser"><h2>باقاتنا</h2><p>بيانات يمكنك مشاركتها مع عائلتك.</p></div>',
]
STILL_THE_POLICY = [
    "<section><h2>الأسئلة الشائعة</h2><h4>هل تباع؟</h4><p>لا نبيع بياناتك.</p>"
    "<h4>كيف أحذفها؟</h4><p>يمكنك حذف بياناتك من حسابك.</p></section>",
    "<div><h4>الهاتف</h4><p>920012345</p><h4>الطلبات</h4><p>اتصل بنا لحذف بياناتك.</p></div>",
    "<div><h2>طلب الحذف</h2><p>يمكنك طلب حذف بياناتك من هنا.</p></div>",
    "<div><p>بضغطك تقر بأنك قرأت هذه السياسة وقبلت جمع بياناتك.</p><button>موافق</button></div>",
    '<div class="box"><h2>تطبيقنا</h2><p>يستخدم التطبيق بيانات موقعك.</p></div>',
    "<div><h3>الأطفال</h3><p>لا نخدمهم.</p><h3>النقل</h3><p>ننقل بياناتك إلى الخارج.</p></div>",
    '<div class="collapse"><input type="checkbox"><p>ننقل بياناتك إلى الخارج.</p></div>',
    '<div><p><a href="/c">الموافقة وسحبها</a></p><p>يمكنك منعنا من استخدام بياناتك.</p></div>',
]


def before_and_after(text):
    return text.format(3, mark="✗", tick=""), text.format(4, mark="✓", tick="✔")


@pytest.mark.parametrize("n", range(len(AMID)))
def test_an_edit_between_the_clauses_is_a_version_whatever_its_box_is_named(n):
    old, new = before_and_after(AMID[n])
    assert version(shop(old)) != version(shop(new))


@pytest.mark.parametrize("start", ["", CONTENTS], ids=["bare", "with contents"])
@pytest.mark.parametrize("n", range(len(AT_THE_END)))
def test_an_edit_to_a_closing_box_is_a_version(n, start):
    old, new = (shop(end=each, start=start) for each in before_and_after(AT_THE_END[n]))
    assert version(old) != version(new)


@pytest.mark.parametrize("n", range(len(BELOW)))
def test_what_the_site_sets_below_the_text_is_no_clause(n):
    assert text_of(read(shop(below=BELOW[n]))) == [TITLE, *lines(SHOP)]


@pytest.mark.parametrize("n", range(len(STILL_THE_POLICY)))
def test_a_further_section_below_the_text_is_read(n):
    assert "بيانات" in text_of(read(shop(below=STILL_THE_POLICY[n])))[-1]


@pytest.mark.parametrize(
    "changing",
    [
        '<div class="kk-star-ratings">4.{0}/5 - ({0} أصوات)</div>',
        '<div class="ads"><h4>خصم {}0%</h4><p>على العطور كلها.</p></div>',
        '<div class="news"><h4>خبر {}</h4><a href="/n">التفاصيل</a></div>',
        '<div class="ticker"><h4>خبر</h4><p>دشن الوزير المرحلة {}.</p></div>',
        '<div class="news-box"><h4>توقيع الاتفاقية {}</h4><p>الرياض - واس.</p></div>',
        '<div class="elementor-tab-desktop-title">التبويب {}</div>',
        '<div role="tablist"><div role="tab">حقوقك</div><div role="tab">الأطفال</div></div>',
        '<div><a rel="sponsored" href="https://a.example">شقق فاخرة في {} أحياء بالرياض</a></div>',
        '<div class="slider"><p>نعالج أسنانك في {} جلسات.</p></div>',
        "<form><p>لن نشارك بريدك مع {} أطراف.</p><input><button>اشترك</button></form>",
    ],
    ids=range(10),
)
def test_furniture_between_the_clauses_is_no_version(changing):
    assert version(shop(changing.format(3))) == version(shop())


TABS = (
    '<div><ol><li role="tab">الأفراد</li><li role="tab">القصر</li></ol>'
    "<div><p>تسري الأحكام على العملاء.</p></div><div><p>نطلب الإذن {} مرات.</p></div></div>"
)


@pytest.mark.parametrize(
    "layout",
    [
        '<div class="carousel"><p>نستخدم بياناتك {} مرات.</p></div><div>TEXT</div>',
        "<div>TEXT</div><footer>نبلغك بأي تعديل خلال {} أيام.</footer>",
        "<div>TEXT</div>" + TABS,
        "<section>TEXT</section><section><h2>تطبيقنا</h2><p>يجمع بيانات {} مواقع.</p></section>",
    ],
    ids=["slider", "footer", "tabs", "section"],
)
def test_an_edit_beside_the_texts_own_box_is_a_version(layout):
    texts = (each.replace("TEXT", markup(SHOP)) for each in before_and_after(layout))
    old, new = (page(f"<h1>{TITLE}</h1>{text}").replace("main>", "div>") for text in texts)
    assert version(old) != version(new)


def test_a_slider_below_a_text_with_no_box_of_its_own_is_the_sites():
    slider = '<div class="slider"><p>لن نشارك بياناتك مع أحد.</p></div>'
    assert text_of(read(page(f"<h1>{TITLE}</h1>{markup(SHOP)}{slider}"))) == [TITLE, *lines(SHOP)]


def test_ticks_that_serve_as_bullets_are_no_version():
    ticked, bare = table("✓|الاسم|سنة", "✓|البريد|شهر"), table("الاسم|سنة", "البريد|شهر")
    assert version(shop(ticked)) == version(shop(bare))


def portal(content, votes):
    """A government's site sets a stamp above each page, and a poll below it."""
    stamp = "<div><p>موقع حكومي رسمي.</p><p>مسجل برقم: 20240101123</p></div>"
    poll = f"<p>هل كانت هذه الصفحة مفيدة؟</p><p>60% من المستخدمين قالوا نعم من {votes} تعليقًا.</p>"
    return page(f"{stamp}<h1>{TITLE}</h1>{content}{poll}")


def test_a_sub_page_with_no_word_for_data_brings_no_furniture():
    pages = portal(markup(SHOP[:4]), 7), portal(markup(SHOP[4:5]), 8)
    assert text_of(read(*pages)) == [TITLE, *lines(SHOP[:5])]
