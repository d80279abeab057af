import pytest

from crawler.inspection.page import read_page
from crawler.web import Page

URL = "https://shop.example.sa/contact"


def read(markup, url=URL, **headers):
    return read_page(Page(url, body=f"<html><body>{markup}".encode(), headers=headers), (), None)


@pytest.mark.parametrize(
    ("fields", "kinds"),
    [
        ('<label for=a>رقم الهُوية / الإقامة *</label><input id=a type=tel>', "national_id"),
        ("<div><span>Iqama No.</span><div><input name=f1></div></div>", "national_id"),
        ("<input name=nationalId><input name=birthDate type=date>", "national_id birth_date"),
        ("<table><tr><td>رقم الجوال<td><input><tr><td>تاريخ الميلاد<td><input></table>",
         "phone birth_date"),
        ("الاسم الكامل: <input name=a><br>البريد الإلكتروني: <input name=b>", "name email"),
        ('<input placeholder="الاسم على البطاقة"><input autocomplete=cc-number>', "payment"),
        ("<label>البريد الإلكتروني أو رقم الجوال <input></label>", "email phone"),
        ("<label>أرفق سيرتك الذاتية <input type=file hidden></label>", "cv"),
        ("<fieldset><legend>هل لديك أمراض مزمنة؟</legend><label><input type=radio>نعم</label>"
         "<label><input type=radio>لا</label></fieldset>", "health"),
        ("<label>العيادة <select><option>الأمراض الجلدية</select></label>", ""),
        ("<label><input type=radio name=pay>بطاقة ائتمانية</label>", ""),
        ("<label>رقم بطاقة الهدية <input name=card_number></label>", ""),
        ("<label>اسم المنتج <input name=name></label><label>مكان الإقامة <input></label>", ""),
        ("<label>رقم الطلب <input name=order_id></label><label>عنوان الرسالة <input></label>", ""),
        ('<input placeholder="ابحث عن الأدوية"><input type=hidden name=email>', ""),
        ('<textarea placeholder="رسالتك، ولا تكتب رقم الهوية"></textarea>', ""),
        ('<div style="display:none"><input name=phone></div><input type=email>', "email"),
        ("<div hidden><input name=phone><input name=iqama></div>", "phone national_id"),
        ("<template><input type=email></template>", ""),
    ],
)  # fmt: skip
def test_the_kinds_of_data_that_a_form_asks_for(fields, kinds):
    forms = read(f"<form>{fields}<button>إرسال</button></form>").forms
    assert [kind for form in forms for kind in form.fields] == kinds.split()


@pytest.mark.parametrize(
    ("url", "form", "headers", "over_tls"),
    [
        (URL, "<form>", {}, True),
        (URL, '<form action="http://shop.example.sa/a">', {}, False),
        (URL, '<form action="http://shop.example.sa/a">', {"strict-transport-security": "1"}, True),
        (URL, '<form><button formaction="http://shop.example.sa/a">.</button>', {}, False),
        ("http://shop.example.sa/", '<form action="https://shop.example.sa/a">', {}, True),
        ("http://shop.example.sa/", "<div>", {}, False),
        (URL, """<b onclick="fetch('http://a.example/', {method: 'POST'})">""", {}, False),
        (URL, """<script>fetch('http://a.example/prices')</script><form>""", {}, True),
    ],
)
def test_whether_a_form_is_sent_over_tls(url, form, headers, over_tls):
    assert read(f"{form}<input type=email>", url, **headers).forms[0].over_tls == over_tls


@pytest.mark.parametrize(
    ("buttons", "banner"),
    [
        ("<button>قبول الكل</button><button>الضرورية فقط</button>", "offers_refusal"),
        ("<button>موافق</button><button hidden>رفض</button>", "no_refusal"),
        ("<a href=/cookies>المزيد</a>", "none"),
    ],
)
def test_whether_a_banner_offers_a_refusal(buttons, banner):
    assert read(f"<div><p>نستخدم ملفات تعريف الارتباط.</p>{buttons}</div>").banner == banner


def test_no_link_that_acts_is_followed():
    links = '<a href="/?add-to-cart=5">السلة</a><a href="/logout">حسابي</a>'
    links += '<a href="/jobs">انضم لفريقنا</a>'
    assert read(links).onward == [("careers", "https://shop.example.sa/jobs")]
