"""Everything that may stand where a policy should is named, and no real policy is taken for it."""

import pytest

from documents.reading import read_policy
from documents.reasons import REASONS
from documents.snapshot import Part
from tests.support.policy_texts import (
    BRIEF,
    ENGLISH,
    MINISTRY,
    RETURNS,
    SHOP,
    TERMS,
    TITLE,
    URL,
    lines,
    markup,
    page,
    policy_page,
    read,
)

H1 = f"<h1>{TITLE}</h1>"
PLAIN = "\n".join([TITLE, *lines(SHOP)])
COOKIES = (
    "<p>نستخدم ملفات تعريف الارتباط لتحسين تجربتك وجمع معلومات عن زيارتك.</p>"
    "<p>ملفات الارتباط الضرورية تحفظ جلستك، وملفات الارتباط التحليلية تجمع بيانات إحصائية.</p>"
    "<p>يمكنك حذف ملفات الارتباط من متصفحك. راجع سياسة الخصوصية لمعرفة كيف نحمي بياناتك.</p>"
)
ADVICE = (
    "<p>تجمع التطبيقات كميات كبيرة من البيانات الشخصية وتشاركها مع المعلنين.</p>"
    "<p>ويرى الخبراء أن حماية الخصوصية تبدأ بقراءة سياسة الخصوصية وحذف بياناتك القديمة.</p>"
    "<p>في هذا المقال نستعرض حقوقك في معلوماتك وكيف تستخدم الشركات بياناتك.</p>"
)


def bare(title, content):
    return f"<html><head><title>{title}</title></head><body>{content}</body></html>"


REFUSED = {
    "bot_challenge": [
        bare("Just a moment...", "<noscript>Enable JavaScript and cookies to continue</noscript>"),
        bare("site.example", "<h1>site.example</h1><p>Verify you are human to go on.</p>"),
        bare("", '<iframe src="/_Incapsula_Resource?x=1"></iframe>'),
        bare("", '<script>window["bobcmn"] = "101";</script>'),
        page("<p>يرجى تأكيد أنك لست روبوتاً.</p><p>نحمي بياناتك وفق سياسة الخصوصية.</p>", TITLE),
        bare("لحظة", "<h2>جارٍ التحقق من متصفحك قبل الدخول إلى الموقع</h2>"),
    ],
    "firewall": [
        bare("Request Rejected", "The requested URL was rejected.<br>Your support ID is: 1234"),
        bare("Access Denied", "<h1>Access Denied</h1>You don't have permission. Reference #18.2"),
        bare("Attention Required! | Cloudflare", "<h1>Sorry, you have been blocked</h1>"),
        page("<h1>عذراً</h1><p>تم رفض طلبك لأسباب أمنية. رقم الدعم: 8812</p>"),
        page("<p>هذه الخدمة غير متاحة من خارج المملكة.</p>"),
        page("<p>هذه الخدمة متاحة من داخل المملكة العربية السعودية فقط.</p>"),
        page(f"{H1}<p>تجاوزت عدد الطلبات المسموح. نستخدم هذا الإجراء لحماية بياناتك.</p>"),
        "403 Forbidden",
    ],
    "login_wall": [
        bare("النفاذ الوطني", "<form><h2>الدخول عبر تطبيق نفاذ</h2><input name=id></form>"),
        page(f'{H1}<form><input name="u"><input type="password"></form>'),
        page('<h1>تسجيل الدخول</h1><form><input name="u"><input type="password"></form>'),
        page(f"{H1}<p>يجب عليك تسجيل الدخول لعرض هذه الصفحة.</p>"),
        bare("تسجيل الدخول", '<div class="modal"><form><input type="password"></form></div>'),
        bare("Sign in to your account", "<div id=app></div><script></script>"),
        page(
            '<form><h2>مرحباً بعودتك</h2><input type="password"><p>بدخولك توافق على جمع بياناتك '
            "واستخدامها وفق سياسة الخصوصية.</p></form>"
        ),
    ],
    "maintenance": [
        page("<h1>الموقع تحت الصيانة</h1><p>سنعود قريباً.</p>"),
        page(f"{H1}<p>نجري حالياً أعمال صيانة، ونحافظ على بياناتك بأمان.</p>", TITLE),
        page("<p>المتجر مغلق حالياً</p>"),
        page(f"{H1}<p>تخضع أنظمتنا لترقية مجدولة لرفع مستوى حماية بياناتك الشخصية.</p>"),
        page("<p>نعتذر، الخدمة متوقفة لأعمال الصيانة الدورية</p>"),
        page("<p>عزيزي العميل، نعمل على تحديث الموقع وسنعود إليكم في أقرب وقت.</p>"),
        bare("Maintenance", "<h1>Briefly unavailable for scheduled maintenance.</h1>"),
    ],
    "parked_domain": [
        bare("site.example", "<h1>This domain may be for sale</h1><a href=/p>Privacy Policy</a>"),
        bare("", "<p>هذا النطاق معروض للبيع، تواصل معنا لشرائه.</p>"),
        bare("a", f"<p>This domain is parked.</p><h2>Privacy Policy</h2>{markup(ENGLISH)}"),
        bare("Account Suspended", "<p>Contact your hosting provider.</p>"),
        bare("Welcome to nginx!", "<p>If you see this page, the server is installed.</p>"),
    ],
    "error_page": [
        bare("Runtime Error", "<h1>Server Error in '/' Application.</h1>"),
        page("<h1>عذراً، حدث خطأ ما</h1><p>معرف الارتباط: 5f2c</p>"),
        page(f"{H1}<p>تعذر تحميل المحتوى، حاول مرة أخرى لاحقاً.</p>"),
        bare("", "<h1>Error establishing a database connection</h1>"),
    ],
    "soft_404": [
        page("<h1>404</h1><p>عد إلى البداية.</p>"),
        page("<p>عذراً، الصفحة التي تبحث عنها غير موجودة.</p>", TITLE),
        page("<h2>لم نتمكن من العثور على ما تبحث عنه</h2>"),
        page("<h1>Oops! That page can’t be found.</h1>"),
        '{"detail": "Not Found"}',
    ],
    "script_shell": [
        bare("متجر", '<div id="root"></div><script src="/app.js"></script>'),
        page('<div id="app">جاري التحميل...</div><script src="/app.js"></script>'),
    ],
    "empty_page": ["", " \n", bare("", "")],
    "empty_policy": [
        page(H1),
        page(f"{H1}<p>آخر تحديث: 1 يناير 2025</p>"),
        page(f"{H1}<p>انتهت الجلسة. حفاظاً على سرية بياناتك تم تسجيل خروجك.</p>"),
        page(f"{H1}<p>نعمل على رفع مستوى حماية بياناتك، ونعتذر عن أي إزعاج.</p>"),
        page(f"{H1}<p>متصفحك غير مدعوم. لحماية بياناتك يرجى استخدام متصفح حديث.</p>"),
        page(f"{H1}<p>يرجى تفعيل جافاسكربت لعرض كيفية استخدامنا لبياناتك.</p>"),
        page(f"{H1}<p>تم نقل سياسة الخصوصية وحماية بياناتك إلى موقعنا الجديد.</p>"),
    ],
    "half_rendered": [
        page(f"{H1}<p>جارٍ التحميل…</p>"),
        page(f'{H1}{markup(SHOP[:2])}<div class="spinner">جاري تحميل المحتوى...</div>'),
        page(f"{H1}{markup(SHOP[:2])}<h2>حقوقك</h2><p>{{{{ rights.text }}}}</p>"),
        page(f'{H1}{markup(SHOP[:2])}<div class="skeleton-line"></div>'),
        page(f'{H1}{markup(SHOP[:3])}<h2>حقوقك</h2><div><i class="spinner"></i></div>'),
        page(f"{H1}{markup(SHOP[:3])}<p>تعذر تحميل بقية المحتوى.</p>"),
        page(f'{H1}{markup(SHOP[:3])}<div role="status">جاري التحميل...</div>'),
        page(f"{H1}{markup(SHOP[:3])}<b>Fatal error</b>: Out of memory in /a.php on line 8"),
        page(f"{H1}{markup(SHOP[:3])}<p>سجّل الدخول لقراءة بقية المحتوى</p>"),
        page(H1 + markup([(heading, []) for heading, _ in TERMS])),
        page(H1 + markup(BRIEF + [(heading, []) for heading, _ in SHOP[1:]])),
    ],
    "cut_off": [policy_page()[:end] for end in (300, 450, policy_page().index("<h2>حقوقك"))]
    + [f"<html><body>{H1}{markup(SHOP[:3])}"],
    "policy_link": [
        page(f'{H1}<p>لمعرفة كيف نجمع بياناتك ونحميها <a href="/files/1.pdf">اضغط هنا</a>.</p>'),
        page(f'{H1}<p>توضح السياسة كيف نجمع بياناتك ونستخدمها.</p><a href="/a.pdf">PDF</a>'),
        page(
            f"<div><h3>{TITLE}</h3><p>تعرف على كيفية جمع بياناتك واستخدامها وحمايتها.</p>"
            '<a href="/legal/privacy">اقرأ المزيد</a></div>'
        ),
    ],
    "filler_text": [
        page(f"{H1}<h2>جمع البيانات</h2><p>Lorem ipsum dolor sit amet, consectetur elit.</p>"),
        page(f"{H1}<p>هذا النص هو مثال لنص يمكن أن يستبدل في نفس المساحة.</p>"),
        page(f"{H1}<p>اكتب سياسة الخصوصية هنا</p>"),
        page(f"{H1}<p>يجري حالياً تحديث سياسة الخصوصية وفق نظام حماية البيانات الشخصية.</p>"),
    ],
    "terms_page": [
        policy_page(TERMS, "الشروط والأحكام"),
        policy_page(TERMS),
        policy_page(
            [*TERMS, ("الخصوصية", ["يخضع جمع بياناتك واستخدامها لسياسة الخصوصية المنشورة."])],
            "شروط الاستخدام",
        ),
        "\n".join(lines(TERMS)),
    ],
    "returns_page": [
        policy_page(RETURNS, "سياسة الاستبدال والاسترجاع"),
        policy_page(RETURNS),
        page(f"{H1}<p>يمكنك استرجاع المنتج خلال أسبوع بعد تزويدنا ببيانات الحساب البنكي.</p>"),
    ],
    "cookie_page": [
        page(f"<h1>سياسة ملفات تعريف الارتباط</h1>{COOKIES}"),
        page(f"<h2>سياسة الكوكيز</h2>{COOKIES}"),
    ],
    "article": [
        page("<h1>حماية البيانات</h1><p>نساعد منشأتك على حماية بياناتها وتشفير معلوماتها.</p>"),
        "مطلوب محلل\nمهامه جمع البيانات ومعالجتها وتخزينها مع الالتزام بسرية المعلومات.",
        page(f"<h1>كيف تحمي خصوصيتك على الإنترنت؟</h1>{ADVICE}"),
        page(f"<h1>سياسة الخصوصية الجديدة في تطبيق شهير تثير الجدل</h1>{ADVICE}"),
        page(f"<h1>حماية البيانات في العصر الرقمي</h1>{ADVICE}"),
        page(f"<h1>ما هي سياسة الخصوصية؟</h1><h2>سياسة الخصوصية للمتاجر</h2>{ADVICE}"),
        page(
            "<h1>الهيئة تطلق حملة توعوية</h1><p>أعلنت الهيئة حملة عن حماية البيانات الشخصية، "
            "وأوضحت أن جمع البيانات ومشاركتها وحفظها يستلزم موافقة صاحب البيانات.</p>"
        ),
    ],
    "not_a_policy": [
        page("<h1>شركة الإتقان للصيانة</h1><p>نقوم بأعمال الصيانة المنزلية في الرياض وجدة.</p>"),
        page(
            "<h1>سحابة آمنة لأعمالك</h1><p>نحمي بياناتك الشخصية بالتشفير، ونخزن بياناتك داخل "
            "المملكة، ويمكنك مشاركة البيانات مع فريقك واستخدامها من أي مكان.</p>"
        ),
        page(f"<h1>تطبيق مواعيد</h1><h3>{TITLE}</h3><p>نحمي بياناتك ولا نشاركها أبداً.</p>"),
        page(
            "<h1>سياسة البيانات المفتوحة</h1><p>تتيح هذه السياسة استخدام البيانات ومشاركتها، "
            "ولا تشمل البيانات الشخصية.</p>"
        ),
        page('<h1>مصرف</h1><input type="password">' + '<p><a href="/a">حساب جار</a></p>' * 15),
        page('<h1>استوديو تصميم</h1><p style="display: none">حدث خطأ، حاول مرة أخرى</p>'),
        page("<h1>اتصل بنا</h1><p>لن نستخدم بريدك إلا للرد عليك، ونحمي بياناتك.</p>"),
        page("<h1>عطر العود</h1><p>404 ر.س</p><p>متوفر في جميع فروعنا حول المملكة.</p>"),
        "طريقة الكبسة: يغسل الأرز وينقع، ثم يطهى اللحم مع البهارات ساعة كاملة.",
        "أعلنت الهيئة بدء جمع بيانات التعداد، مؤكدة سرية المعلومات وعدم استخدامها لغير ذلك.",
        "سياسة الاحتفاظ بالوثائق\nتقضي هذه السياسة بحفظ بيانات الأعضاء وحماية المعلومات.",
    ],
    "garbled_text": [
        PLAIN.encode().decode("cp1256"),
        PLAIN.encode().decode("latin-1"),
        page(H1 + markup(SHOP).encode().decode("cp1252", "replace")),
        policy_page().encode("ascii", "replace").decode(),
        "\n".join(line[::-1] for line in PLAIN.split("\n")),
        "\n".join(map(" ".join, PLAIN.split("\n"))),
        PLAIN.replace("لا", "ال") + " األفراد واألجهزة واإلعالنات واألسعار.",
    ],
    "unsupported_format": ["GIF89a....", "{\\rtf1 text}"],
}


@pytest.mark.parametrize(
    ("reason", "n"), [(reason, n) for reason, pages in REFUSED.items() for n in range(len(pages))]
)
def test_what_is_not_a_policy_is_named(reason, n):
    reading = read(REFUSED[reason][n])
    assert (reading.reason, reading.document) == (reason, None)
    assert REASONS[reason].say("ar") != REASONS[reason]


def test_a_body_shorter_than_its_stated_length_is_cut_off():
    part = Part(URL, PLAIN.encode()[:600], {"content-length": str(len(PLAIN.encode()))})
    assert read_policy([part]).reason == "cut_off"


def test_the_words_of_a_failure_are_quoted():
    assert read(REFUSED["maintenance"][0]).detail == "الموقع تحت الصيانة"


MENTIONS = [
    "قد يكون الموقع تحت الصيانة أحياناً.",
    "يجب تسجيل الدخول لتعديل ملفك.",
    "نتحقق من أنك لست روبوتاً عبر reCAPTCHA ونستخدم جدار حماية.",
    "إذا حدث خطأ أو كانت الصفحة غير موجودة فإننا نسجل ذلك.",
]
ACCEPTED = [
    *(policy_page([*SHOP, ("", [mention])]) for mention in MENTIONS),
    *(
        policy_page(MINISTRY, title)
        for title in (
            "إشعار الخصوصية",
            "الخصوصية وسرية المعلومات",
            "سرية المعلومات",
            "سياسة حماية البيانات الشخصية",
            "سياسة الاستخدام والخصوصية",
            "سياسه الخصوصيه",
            "Privacy Policy",
        )
    ),
    policy_page(SHOP, "متجر الريحان"),
    policy_page(SHOP, "كيف نحمي بياناتك"),
    policy_page(SHOP, "خصوصيتك تهمنا"),
    policy_page(SHOP, "سياسة الخصوصية وملفات تعريف الارتباط"),
    policy_page(BRIEF),
    policy_page([("", ["هذا التطبيق لا يجمع أي بيانات."])]),
    policy_page([("", ["بياناتك في أمان ولن يطلع عليها أحد غيرنا."])]),
    policy_page([("", ["نعدك بأن معلوماتك تبقى بيننا وبينك."])]),
    policy_page([("", ["لا يطلب التطبيق أي صلاحيات، ولا يرسل شيئاً من جهازك."])]),
    policy_page([("", ["تحرص المدرسة على خصوصية طلابها وأولياء أمورهم."])]),
    policy_page([("", ["نجمع الاسم ورقم الجوال."])]),
    policy_page([("ما نجمعه", ["الاسم", "البريد"]), ("المدة", ["سنة واحدة"])]),
    policy_page([*SHOP, ("", ["Lorem ipsum dolor sit amet."])]),
    page(markup(SHOP)),
    page(markup(MINISTRY), f"وزارة المثال | {TITLE}"),
    page(f"{H1}{COOKIES}"),
    page(f'{H1}{markup(SHOP)}<div style="display:none">Loading...</div>'),
    page(f'{H1}{markup(SHOP)}<form><input type="password"></form>'),
    policy_page().removesuffix("</body></html>"),
    f"{H1}{markup(SHOP)}",
    f"<!doctype html><html><body><div>{H1}{markup(SHOP, paragraph='<p>{}')}</div>",
    PLAIN,
    " ".join(lines(SHOP)).replace(".", "").replace("،", ""),
    " ".join(lines(MINISTRY)),
    "نجمع اسمك وبريدك الإلكتروني لإنشاء حسابك، ولا نبيع بياناتك.",
    PLAIN.replace("ي", "ی").replace("ك", "ک"),
    PLAIN.replace("ب", "بـ").replace("ن", "نَ").replace(" ", " \u200f"),
    PLAIN.replace("ب", "\ufe91").replace("لا", "\ufefb").replace("ي", "\ufef3"),
    "".join(letter + "ـَ\u200d" * letter.isalpha() for letter in PLAIN.split("راسلنا")[0]),
    PLAIN.replace("ة", "ه").replace("أ", "ا").replace("إ", "ا"),
]


@pytest.mark.parametrize("n", range(len(ACCEPTED)))
def test_real_policies_are_not_refused(n):
    reading = read(ACCEPTED[n])
    assert (reading.reason, reading.language) == ("policy", "ar")


@pytest.mark.parametrize(
    "excerpt",
    [
        "لا نجمع أي بيانات شخصية من مستخدمي التطبيق.",
        "تلتزم الشركة بعدم الإفصاح عن البيانات الشخصية للعميل.",
        "لصاحب البيانات الحق في الوصول إلى بياناته وطلب التصحيح.",
        "نستخدم ملفات تعريف الارتباط ونجمع بريدك الإلكتروني لإرسال النشرة.",
        f"{TITLE}: نقوم بجمع الاسم والعنوان لتوصيل الطلب ولا نشاركها مع أحد",
    ],
    ids=range(5),
)
def test_an_excerpt_handed_in_to_be_checked_is_read(excerpt):
    assert read(excerpt, url="policy.txt").reason == "policy"


OTHER_LANGUAGES = {
    "en": f"{H1}<p>هذه السياسة متوفرة بالإنجليزية فقط.</p>{markup(ENGLISH)}",
    "it": "<h1>Informativa sulla privacy</h1><p>Raccogliamo i tuoi dati personali e li utilizziamo "
    "per fornire il servizio. Conserviamo i dati per un anno e non li condividiamo con nessuno "
    "senza il tuo consenso, salvo quando la legge lo richiede espressamente.</p>",
    "fa": "<h1>سیاست حریم خصوصی</h1><p>ما اطلاعات شخصی شما را هنگام ثبت نام گردآوری می‌کنیم و "
    "آن را برای پردازش سفارش‌ها به کار می‌بریم. این داده‌ها بدون اجازه شما به هیچ کس دیگری "
    "فروخته نمی‌شود و پس از یک سال پاک می‌گردد.</p>",
    "ur": "<h1>رازداری کی پالیسی</h1><p>ہم آپ کی ذاتی معلومات جمع کرتے ہیں اور انہیں آپ کے آرڈر "
    "کی تکمیل کے لیے استعمال کرتے ہیں۔ ہم آپ کی معلومات کسی کو فروخت نہیں کرتے اور ایک سال بعد "
    "حذف کر دیتے ہیں۔</p>",
    "de": "<h1>Datenschutzerklärung</h1><p>Wir erheben Ihren Namen und Ihre Anschrift, wenn Sie "
    "bei uns bestellen, und geben diese Angaben nur an den Paketdienst weiter. Nach einem Jahr "
    "werden sie gelöscht, sofern kein Gesetz etwas anderes verlangt.</p>",
}


@pytest.mark.parametrize("language", OTHER_LANGUAGES)
def test_a_policy_in_another_language_keeps_its_text(language):
    reading = read(page(OTHER_LANGUAGES[language]))
    assert (reading.state, reading.language) == ("not_arabic", language)
    assert len(reading.document.text) > 150
