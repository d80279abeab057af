"""A short policy may speak of what notices tell, and a notice of what policies tell."""

import pytest

from documents.snapshot import State
from tests.support.policy_texts import TITLE, page, policy_page, read

POLICIES = [
    ("حماية البيانات", "نحمي بياناتك بجدار حماية وبالتشفير."),
    ("جدار الحماية", "تحفظ معلومات العملاء خلف جدار الحماية، ولا يطلع عليها إلا المختصون."),
    ("التحقق الأمني", "قد نطلب منك إكمال التحقق الأمني قبل تسليمك نسخة من بياناتك الشخصية."),
    ("الأمن", "نطبق جدار حماية متقدماً ونراقب الشبكة. ولا نبيع بياناتك لأي جهة."),
    ("الإجراءات", "من إجراءاتنا منع الدخول غير المصرح به. نلتزم بسرية بياناتك."),
    ("حقوقك", "لك الحق في تصحيح بياناتك. ويجوز للهيئة رفض الطلب المتكرر."),
    ("الحظر", "إذا تم حظر الوصول إلى حسابك فإننا نحتفظ ببياناتك سنة."),
    ("حذف الحساب", "لحذف بياناتك يجب تسجيل الدخول ثم اختيار حذف الحساب."),
    ("الحوادث", "في حال حدث خلل أدى إلى تسرب بياناتك فسنبلغك فوراً."),
    ("المواعيد", "تستخدم العيادة بياناتك لحجز المواعيد وترتيب قائمة الانتظار."),
    ("الاشتراك", "بعد انتهاء اشتراكك نحذف بياناتك خلال شهر."),
    ("الصيانة", "نجمع اسمك وعنوانك لإرسال فني الصيانة، ولا نشارك بياناتك."),
    ("الروبوتات", "لحماية بياناتك نستخدم reCAPTCHA للتأكد من أنك لست روبوتاً."),
    ("الرسائل", "نعتذر إن وصلتك رسالة لا تريدها، ويمكنك سحب موافقتك على استخدام بياناتك."),
    ("Security", "We protect your personal data with a web application firewall."),
    ("Crashes", "The app collects your data after an unexpected error, and we never share it."),
]
NOTICES = [
    ("عزيزي الزائر", "حفاظاً على أمن بياناتك نتحقق من طلبك قبل السماح بالدخول."),
    ("تحقق أمني", "نستخدم هذا الاختبار لحماية بياناتك. ضع علامة في المربع."),
    ("جدار الحماية", "تم حجب طلبك بواسطة جدار الحماية، وقد سجلنا عنوان IP وبيانات جهازك."),
    ("صيانة", "بياناتك محفوظة لدينا ولن نشاركها. نراكم بعد ساعات."),
    ("الموقع تحت الصيانة", "نحتفظ ببياناتك وطلباتك كما هي."),
    ("قائمة الانتظار", "نستخدم ملفات الارتباط لحفظ مكانك. سيتم تحويلك تلقائياً."),
    ("الدخول ممنوع", "يجمع النظام بيانات كل محاولة دخول ويحتفظ بها."),
    ("تنويه", "حدث خطأ في الخادم ولم يتم حفظ بياناتك."),
    ("تنويه", "إذا كنت ترى هذه الصفحة فقد تم حظر عنوانك، ونحتفظ ببياناتك يوماً واحداً."),
    ("تنويه", "يرجى تسجيل الدخول للمتابعة، ولن نشارك بياناتك."),
    ("تنويه", "قد تكون الخدمة غير متاحة حالياً. بياناتك في أمان."),
    ("تنويه", "نواجه مشكلة تقنية ونعمل على حلها. معلوماتك الشخصية آمنة ولا نشاركها مع أحد."),
    ("تنويه", "انتهى اشتراك هذا المتجر. سنحتفظ ببياناتك 60 يوماً."),
    ("تنويه", "اكتشفنا أنك تستخدم VPN. أوقفه لنحمي بياناتك."),
    ("Access denied", "We collect your IP address and keep this data for a day."),
    ("Notice", "To protect your personal data, please verify you are human."),
]
PAGES = [policy_page([(heading, [text])]) for heading, text in (*POLICIES, *NOTICES)]


@pytest.mark.parametrize("n", range(len(POLICIES)))
def test_a_clause_on_blocks_or_errors_is_no_notice_of_them(n):
    assert POLICIES[n][1] in read(PAGES[n]).document.text


@pytest.mark.parametrize("n", range(len(POLICIES), len(PAGES)))
def test_a_notice_under_the_policys_title_is_a_failed_check(n):
    assert read(PAGES[n]).state in (State.BLOCKED, State.UNREACHABLE)


def test_a_firms_name_beside_the_title_tells_of_no_failure():
    content = f"<h1>{TITLE}</h1><p>لا نشارك بياناتك مع أي جهة.</p>"
    assert read(page(content, f"{TITLE} | شركة جدار الحماية")).reason == "policy"


def test_an_excerpt_on_security_is_read():
    assert read("نحمي بياناتك الشخصية بجدار حماية.", url="policy.txt").reason == "policy"
