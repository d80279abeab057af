"""A model-written site that publishes several privacy documents."""

from tests.support.policies import ENGLISH, policy_html
from tests.support.web import home_page, link

LABELS = {
    "/a": "إشعار خصوصية المتقدمين للوظائف",
    "/b": "سياسة خصوصية التطبيق",
    "/c": "سياسة خصوصية العملاء",
    "/cookies": "سياسة ملفات تعريف الارتباط",
}
COOKIES = """<html lang="ar"><meta charset="utf-8"><body><main><h1>سياسة ملفات تعريف الارتباط</h1>
<p>نستخدم ملفات تعريف الارتباط لحفظ لغتك وسلة مشترياتك، ولقياس عدد زيارات الموقع.</p>
<p>تبقى ملفات تعريف الارتباط على جهازك ستة أشهر، ويمكنك حذفها من إعدادات المتصفح.</p>
<p>لا نستخدم ملفات تعريف الارتباط الإعلانية إلا بعد موافقتك.</p></main></body></html>"""


def titled(title, *without, **options):
    page = policy_html(*without, **options)
    return page.replace("<h1>سياسة الخصوصية</h1>", f"<h1>{title}</h1>")


def document(path, *without, extra=""):
    footer = link("/en/c", "English") if path == "/c" else ""
    own = f"تصف هذه الصفحة ما نفعله بالبيانات، وعنوانها {LABELS[path]}."
    return titled(LABELS[path], *without, extra=f"{own} {extra}", footer=footer)


def linking(*paths):
    return home_page(" ".join(link(path, LABELS[path]) for path in paths))


def several():
    """The applicants' notice is linked first."""
    policies = {path: document(path) for path in ("/a", "/b", "/c")}
    return {"/": linking(*LABELS), "/cookies": COOKIES, "/en/c": ENGLISH} | policies
