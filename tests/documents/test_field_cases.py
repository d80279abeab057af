"""The field cases that need no browser, and other inputs of each kind."""

import io
import json
from pathlib import Path

import docx
import pytest
from PIL import Image

from documents.arabic import without_marks
from documents.readers import ocr
from documents.reading import read_policy
from documents.snapshot import Part
from documents.wording import wording
from tests.documents.test_states import bare
from tests.support.policy_texts import SHOP, TITLE, URL, lines, markup, page, read, text_of

CASES = Path(__file__).parents[1] / "field_cases"
H1, BODY, WHOLE = f"<h1>{TITLE}</h1>", markup(SHOP), [TITLE, *lines(SHOP)]
needs_tesseract = pytest.mark.skipif(not ocr.can_read_scans(), reason="needs Tesseract with Arabic")


def read_case(path):
    return read_policy([Part(URL, (CASES / path).read_bytes())])


@pytest.mark.parametrize(
    "path",
    [
        "closing-list-with-links/privacy.html",
        "nested-noscript/privacy.html",
        "shadow-declarative/privacy.html",
        "flipbook/files/d17.pdf",
        "pdf-fake-bold/policy.pdf",
        "pdf-justified/policy.pdf",
        pytest.param("pdf-lam-as-mim/policy.pdf", marks=needs_tesseract),
    ],
)
def test_a_case_is_read_whole(path):
    case = json.loads((CASES / path.partition("/")[0] / "case.json").read_text("utf-8"))
    text = without_marks(" ".join(text_of(read_case(path))))
    assert [phrase for phrase in case["expected"]["phrases"] if phrase not in text] == []


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("image-only/privacy.html", "picture"),
        ("docs-canvas/document/d/1AbC/edit/index.html", "picture"),
        ("waiting-room-ar/2/privacy.html", "waiting_room"),
    ],
)
def test_a_case_is_a_failed_check(path, reason):
    assert read_case(path).reason == reason


def test_wrong_letters_that_cannot_be_mended_are_not_read(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert read_case("pdf-lam-as-mim/policy.pdf").reason == "needs_ocr"


def shadow(content, light=""):
    return f'<x-text><template shadowrootmode="closed">{content}</template>{light}</x-text>'


@pytest.mark.parametrize(
    "content",
    [
        shadow(H1 + markup(SHOP[:2]) + shadow(f"<style>p {{}}</style>{markup(SHOP[2:])}")),
        shadow(
            f'<slot name="t">عنوان</slot>{markup(SHOP[:1])}<slot>لا نص</slot>{markup(SHOP[3:])}',
            f'{markup(SHOP[1:3])}<h1 slot="t">{TITLE}</h1>',
        ),
        f"{H1}{BODY}<template><p>نبيع بياناتك.</p></template>",
        f"<NOSCRIPT><NOSCRIPT><img src=a></NOSCRIPT>{H1}{BODY}",
        f'{H1}{markup(SHOP[:2])}<noscript><iframe src="a"/></noscript>{markup(SHOP[2:])}',
        f"<noscript><div><table><tr><td>فعّل البرمجيات</noscript>{H1}{BODY}",
        f"<script>'<noscript><b>'</script>{H1}{BODY}<noscript><img src=a></noscript>",
    ],
    ids=range(7),
)
def test_markup_is_read_as_a_browser_reads_it(content):
    assert text_of(read(page(content))) == WHOLE


def links(*labels, target="/form"):
    return "<ul>" + "".join(f'<li><a href="{target}">{each}</a></li>' for each in labels) + "</ul>"


@pytest.mark.parametrize(
    ("opener", "entries", "target"),
    [
        ("<h2>ممارسة حقوقك</h2>", ["طلب نسخة", "طلب التصحيح", "طلب الإتلاف"], "/form"),
        ("<p>ولك ما يلي:</p>", ["حق العلم", "حق الوصول", "حق التصحيح"], "#rights"),
        ("<h3>الجهات التي نشاركها</h3>", ["سمسا", "أرامكس", "مدى"], "https://a.example/"),
    ],
)
@pytest.mark.parametrize("wrapper", ["{}", "<section><div>{}</div></section>"])
def test_a_closing_list_of_links_is_part_of_the_policy(opener, entries, target, wrapper):
    closing = wrapper.format(opener + links(*entries, target=target))
    assert text_of(read(page(H1 + BODY + closing)))[-3:] == entries


@pytest.mark.parametrize(
    "menu",
    [
        "<h3>معلومات تهمك</h3>" + links("الشحن", "المقاسات", "العروض"),
        "<h3>مشاركة</h3>" + links("فيسبوك", "تويتر"),
    ],
)
def test_a_closing_menu_is_not(menu):
    assert text_of(read(page(f"{H1}{BODY}<div>{menu}</div>"))) == WHOLE


@pytest.mark.parametrize(
    "closing",
    [
        "<div><p>تختص محاكم الرياض بكل ما ينشأ عن هذا النص.</p><a href=/form>النموذج</a></div>",
        "<div><b>تنبيه</b><p>يعتمد النص العربي عند اختلافه عن أي ترجمة له.</p></div>",
    ],
)
def test_a_clause_outside_the_texts_box_is_found_by_the_second_reader(closing):
    found = text_of(read(page(f"<article>{H1}{BODY}</article>{closing}")))
    assert closing.partition("<p>")[2].partition("</p>")[0] in found


@pytest.mark.parametrize(
    "bullet",
    [
        "o&nbsp;&nbsp; ",
        "§ ",
        "Ø",
        "\uf076 ",
        '<span style="font-family:Wingdings"><span>J<span>&nbsp;</span></span></span>',
        '<![if !supportLists]><span style="mso-list:Ignore">v<span>&nbsp;</span></span><![endif]>',
        "iv. ",
    ],
)
def test_words_bullets_make_no_version(bullet):
    bulleted = markup(SHOP, paragraph=f"<p>{bullet}{{}}</p>")
    assert wording(read(page(H1 + bulleted)).document) == wording(read(page(H1 + BODY)).document)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (f'{H1}<p><img src="/uploads/1.jpg"></p>', "picture"),
        (f"{H1}<div class=swiper><img data-src=1.jpg><img data-src=2.jpg></div>", "picture"),
        ('<canvas width="800" height="1200"></canvas><script></script>', "picture"),
        (f'{H1}<p>نحترم خصوصيتك ونحمي بياناتك دائماً.</p><img src=p.png height="1400">', "picture"),
        (f"{H1}<p>نحترم خصوصيتك ونحمي بياناتك دائماً.</p><img src=p.png>", "policy"),
        (f'{H1}{BODY}<img src=p.png height="1400">', "policy"),
        (f'<img src="/logo.png">{H1}<img src=a.jpg width=1600 height=400>', "empty_policy"),
        (
            f'<img src="/a8f3.png">{H1}<a href="https://a.example"><img src=b.png></a>',
            "empty_policy",
        ),
    ],
    ids=range(8),
)
def test_a_policy_that_is_a_picture_is_not_missing(content, reason):
    assert read(page(content, TITLE)).reason == reason


def test_a_picture_at_a_policys_address_needs_no_title():
    untitled = bare("متجر", '<img src="1.jpg">')
    urls = ("https://a.example/privacy", "https://privacy.example/offers")
    assert [read(untitled, url=url).reason for url in urls] == ["picture", "empty_page"]


def blank_picture():
    saved = io.BytesIO()
    Image.new("RGBA", (300, 300)).save(saved, "PNG")
    return saved


def test_a_word_file_of_pictures_is_not_an_empty_one():
    document, saved = docx.Document(), io.BytesIO()
    document.add_picture(blank_picture())
    document.save(saved)
    assert read_policy([Part("a.docx", saved.getvalue())]).reason == "picture"


@needs_tesseract
def test_an_image_is_read_by_ocr_or_is_unreadable():
    assert "لا نبيع بياناتك" in read_case("image-only/policy.png").document.text
    blank = blank_picture().getvalue()
    reasons = [read_policy([Part("a.png", body)]).reason for body in (blank, blank[:60])]
    assert reasons == ["picture", "damaged_file"]


FIREWALLS = [
    '<script>window["bobcmn"] = "101";</script><script src="/TSPD/08ab?type=9"></script>',
    '<script src="/_Incapsula_Resource?SWJIYLWA=7"></script>',
    '<script src="https://a.awswaf.example/challenge.js"></script><script>awsWafCookie</script>',
    '<div class="g-recaptcha"></div><script src="https://a.example/recaptcha/api.js"></script>',
]
APPS = [
    "<app-root></app-root>",
    '<div id="root"><i class="dots"></i></div>',
    '<script type="module" src="/assets/index.js"></script>',
]


@pytest.mark.parametrize("firewall", FIREWALLS, ids=range(4))
def test_a_firewalls_script_is_a_challenge_only_by_itself(firewall):
    reasons = [read(bare("متجر", firewall + app)).reason for app in ("", *APPS)]
    assert reasons == ["bot_challenge"] + 3 * ["script_shell"]


def test_a_captchas_style_is_no_challenge():
    style = "<style>.g-recaptcha { margin: 0 }</style><script>start()</script>"
    assert read(bare("متجر", style)).reason == "script_shell"


NOTICES = {
    "waiting_room": [
        "<h1>You are now in line.</h1><p>Your estimated wait time is 3 minutes.</p>",
        "<p>نظراً لكثرة الزوار سيتم إدخالك إلى الموقع عندما يحين دورك.</p>",
        f"{H1}<p>رقمك في الطابور 1520. نحمي بياناتك أثناء الانتظار.</p>",
        '<meta http-equiv="Refresh" content="30"><p>شكراً لصبرك، لا تغلق هذه النافذة.</p>',
        "<p>الموقع يشهد ضغطاً عالياً حالياً، وسيتم تحويلك تلقائياً عند توفر مكان.</p>",
        "<h1>Thanks for your patience</h1><p>Lots of people are visiting right now.</p>",
    ],
    "maintenance": [
        "<h1>عيدكم مبارك</h1><p>المتجر مغلق خلال إجازة عيد الفطر.</p>",
        "<p>بمناسبة إجازة اليوم الوطني نتوقف عن استقبال الطلبات، ونعود يوم الأحد.</p>",
        "<h2>نحن في إجازة</h2><p>كل عام وأنتم بخير.</p>",
        "<p>We are closed for the Eid holidays.</p>",
        "<h1>كل عام وأنتم بخير</h1><p>لن يستقبل المتجر الطلبات من 5 إلى 12 يونيو.</p>",
        "<h2>عساكم من عواده</h2><p>المتجر مقفل ونرجع لكم رابع يوم.</p>",
    ],
    "provider_notice": [
        "<h1>عزيزي العميل</h1><p>تم إيقاف الخدمة لعدم السداد. يرجى سداد فاتورتك.</p>",
        "<p>لقد استهلكت كامل باقتك. اشحن رصيدك لمواصلة التصفح.</p>",
        "<h1>Your internet service has been suspended</h1><p>Please pay your bill.</p>",
        "<p>Sign in to the network to access the internet.</p>",
        "<p>لديك مبلغ مستحق على حسابك.</p><p>للاستمرار في استخدام الإنترنت تواصل معنا.</p>",
    ],
}


@pytest.mark.parametrize("reason", NOTICES)
def test_a_notice_in_place_of_the_page_is_a_failed_check(reason):
    pages = [design for text in NOTICES[reason] for design in (bare("", text), page(text, TITLE))]
    assert [read(each).reason for each in pages] == [reason] * len(pages)


def test_a_utilitys_own_site_is_no_providers_notice():
    menu = links(*(f"خدمة {n}" for n in range(12)))
    home = page(f"<h1>ادفع فاتورتك بسهولة</h1><p>مياه نقية لكل بيت في المدينة.</p>{menu}")
    assert read(home).reason == "not_a_policy"


def test_a_policy_in_the_third_person_needs_no_title():
    clauses = [
        "تجمع الشركة البيانات الشخصية للعميل عند التعاقد.",
        "تستخدم الشركة البيانات لإصدار الفواتير.",
        "لا تشارك الشركة البيانات مع أي جهة.",
        "تحتفظ الشركة بالبيانات خمس سنوات.",
    ]
    assert text_of(read(page("<h1>التزاماتنا</h1>" + markup([("", clauses)]))))[-4:] == clauses
