"""The test web: ordinary sites that each make the policy hard to find in one way.

Unless a kind is about guessing, its policy is at an address that no guess would reach.
"""

import gzip
import json
from typing import NamedTuple
from urllib.parse import quote, unquote

from tests.support import web_pages as pages
from tests.support.policies import ENGLISH, SECTIONS
from tests.support.web import Reply, Site, home_page, link, redirect
from tests.support.web_pages import (
    POLICY,
    POLICY_CONTENT,
    page,
    policy_with,
    sections,
    shell,
    shows,
)

WHOLE = [line for _, *lines in SECTIONS.values() for line in lines]


class Kind(NamedTuple):
    site: Site
    expected: str  # the policy's path or address, or else the reason why there is none
    state: str = "ok"
    start: str = "/"
    whole: bool = True  # the document must hold every line of the policy

    def fault_in(self, result):
        """What is wrong with a crawl's result, if anything."""
        reading, trail = result.reading, "\n".join(map(str, result.trail))
        got = unquote(result.policy_url or reading.reason).removeprefix(self.site.origin)
        if (reading.state, got) != (self.state, self.expected):
            return f"{reading.state} {got}, not {self.state} {self.expected}\n{trail}"
        if self.state == "ok" and self.whole and not result.unchanged:
            lost = [line for line in WHOLE if line not in reading.document.text]
            return f"lost {lost}\n{trail}" if lost else None
        return None


def _linked(web, footer, path="/d/7", more=(), **home):
    return Kind(web.site({"/": home_page(footer, **home), path: POLICY, **dict(more)}), path)


def links(web):
    for label in (
        *("سياسة الخصوصية", "إشعار الخصوصية", "بيان الخصوصية", "سرية المعلومات", "حماية البيانات"),
        *(
            "سياسه الخصوصيه",
            "سياسة الخصوية",
            "سياسة الخوصصية",
            "سِياسة الخصـــوصية",
            "Privcay Policy",
        ),
        *("سياسة الاستخدام والخصوصية", "<span>سياسة</span><span>الخصوصية</span>", "PRIVACY"),
        *("الأمن والسرية", "حقوق أصحاب البيانات"),
        '<img alt="سياسة الخصوصية" src="/lock.png">',
    ):
        yield f"label {label}", _linked(web, link("/d/7", label))
    path = "/صفحات/سياسة خصوصيتنا"
    yield "Arabic path", _linked(web, link(path, "اقرأ"), path)
    yield "percent-encoded path", _linked(web, link(quote(path).lower(), "هنا"), path)
    yield "base element", _linked(web, link("7"), head='<base href="/d/">')
    yield "onclick", _linked(web, "<button onclick=\"location.href='/d/7'\">الخصوصية</button>")
    yield "javascript: link", _linked(web, link("javascript:window.open('/d/7')"))
    yield "query address", _linked(web, link("/index.php?id=3&amp;x=1"), "/index.php?id=3&x=1")
    legacy = home_page(link("/d/7")).replace("utf-8", "windows-1256").encode("cp1256")
    yield "windows-1256 home", _linked(web, "", more={"/": legacy})
    row = "<tr><td>{}</td><td><a href='/f/{}.docx'>تحميل</a></td></tr>"
    rows = row.format("لائحة الموارد البشرية", 1) + row.format("سياسة خصوصية البيانات", 2)
    table = f"<table>{rows}</table>"
    file = {"/f/2.docx": pages.policy_docx()}
    yield "download titled by its neighbour", _linked(web, table, "/f/2.docx", file)
    landing = {"/d/7": policy_with(link("/f/2.docx", "تحميل الملف")), **file}
    yield "download on a landing page", _linked(web, link("/d/7"), "/f/2.docx", landing)
    summary = {"/d/7": policy_with(link("/f/2.docx", "تحميل السياسة كاملة")), **file}
    yield "download of the full text", _linked(web, link("/d/7"), "/f/2.docx", summary)
    banner = (
        f"<p>باستمرارك في التصفح فأنت توافق على سياسة الخصوصية {link('/d/7', 'اعرف المزيد')}</p>"
    )
    yield "link after a sentence", _linked(web, banner)
    form = {"/join": page(f"<h1>إنشاء حساب</h1><p>أوافق على {link('/d/7')}</p>")}
    yield "link on the sign-up page", _linked(web, link("/join", "إنشاء حساب"), more=form)
    modal = f'<div class="modal" id="m1" style="display:none">{POLICY_CONTENT}</div>'
    home = home_page('<a href="#" data-bs-target="#m1">سياسة الخصوصية</a>')
    yield "modal", Kind(web.site({"/": home.replace("</body>", modal + "</body>")}), "/#m1")
    narrower = link("/d/1", "إشعار خصوصية المتقدمين للوظائف") + link("/d/7")
    yield "narrower policy first", _linked(web, narrower, more={"/d/1": pages.OTHER_POLICY})
    yield "dead link first", _linked(web, link("/d/1") + link("/d/7", "بيان الخصوصية"))
    yield "malformed links", _linked(web, link("http://[x") + link("file:///x") + link("/d/7"))


def languages(web):
    english = link("/en/p", "Privacy Policy")
    arabic = home_page(link("/d/7"))
    arabic_home = {"/en/p": ENGLISH, "/main": arabic, "/index_ar.html": arabic}
    for name, footer, head in (
        ("switch by path", link("/main", "العربية"), ""),
        ("switch by one letter", link("/main", "ع"), ""),
        ("switch in a menu", '<select><option value="/main">عربي</option></select>', ""),
        ("switch by a flag", link("/index_ar.html", '<img src="sa.png">'), ""),
        ("hreflang", "", '<link rel="alternate" hreflang="ar-SA" href="/main">'),
    ):
        yield name, _linked(web, english + footer, more=arabic_home, head=head, language="en")
    yield "unlinked Arabic site", _linked(web, "", more={"/ar/": arabic}, language="en")
    by_query = {"/?lang=ar": home_page(link("/d/7")), "/en/p": ENGLISH}
    yield (
        "switch by query",
        _linked(web, english + link("?lang=ar", "AR"), more=by_query, language="en"),
    )
    declared = {"/en/p": ENGLISH.replace("<body>", '<link hreflang="ar" href="/d/7"><body>')}
    yield "hreflang on the policy", _linked(web, english, more=declared, language="en")
    yield "unlinked twin", _linked(web, english, "/ar/p", {"/en/p": ENGLISH}, language="en")
    yield "Arabic link to English", _linked(web, link("/en/p"), "/ar/p", {"/en/p": ENGLISH})
    yield "switch by cookie", Kind(cookie_switched(web), "/d/7")
    only = {"/": home_page(english, language="en"), "/en/p": ENGLISH, "/ar/p": ENGLISH}
    yield "Arabic address, English text", Kind(web.site(only), "/en/p", "not_arabic")


def cookie_switched(web, control=None):
    def either(arabic, english):
        return lambda request: arabic if "l=2" in request.headers.get("Cookie", "") else english

    english_home = home_page(
        link("/d/7", "Privacy") + (control or link("/set/2", "العربية")), language="en"
    )
    return web.site(
        {
            "/": either(home_page(link("/d/7")), english_home),
            "/d/7": either(POLICY, ENGLISH),
            "/set/2": redirect("/", Set_Cookie="l=2; Path=/"),
        }
    )


def routes(web):
    home = {"/start": home_page(link("/d/7"))}
    for name, first in (
        ("redirect", redirect("/start")),
        ("meta refresh", page("", head='<meta http-equiv="Refresh" content="0; URL=/start">')),
        ("script redirect", page("<script>window.location = '/start';</script>")),
        ("frameset", '<html><frameset><frame src="/start"></frameset></html>'),
        ("choice of language", page(link("/e", "English") + link("/start", "العربية"))),
        ("splash page", page(link("/start", "دخول الموقع"))),
        ("cookie-setting redirect", _sets_cookie_first(home["/start"])),
        ("sign-in page", pages.LOGIN.replace("</form>", "</form>" + link("/d/7"))),
    ):
        yield name, _linked(web, "", more={"/": first, **home})
    hub = {"/h": page("<h1>السياسات</h1>" + link("/r", "سياسة الاسترجاع") + link("/d/7"))}
    yield "legal hub", _linked(web, link("/h", "السياسات والأحكام"), more=hub)
    for name, mark, path in (
        ("plain", "", "/privacy-policy"),
        ("SharePoint", '<link href="/_layouts/15/x.css">', "/ar/Pages/Privacy.aspx"),
        ("unmarked SharePoint", "", "/ar/Pages/PrivacyPolicy.aspx"),
        ("WordPress", '<link href="/wp-content/x.css">', "/سياسة-الخصوصية/"),
        ("Salla", '<meta content="cdn.salla.network">', "/p/سياسة-الاستخدام-والخصوصية"),
        ("Zid", '<meta content="assets.zid.store">', "/pages/privacy-policy"),
        ("Shopify", '<link href="/cdn/shop/t/1/x.css">', "/policies/privacy-policy"),
    ):
        yield f"usual path: {name}", _linked(web, "", path, head=mark)
    yield "usual path among soft 404s", _linked(web, "", "/privacy", {"*": pages.SOFT_404})
    kind = _linked(web, "", "/info/our-privacy-notice")
    listed = [kind.site.url + path for path in ("blog/privacy-tips", "info/our-privacy-notice")]
    kind.site.pages |= {
        "/robots.txt": f"User-agent: *\nDisallow: /cart\nSitemap: {kind.site.url}maps.xml",
        "/maps.xml": pages.sitemap(kind.site.url + "pages.xml.gz", kind="sitemapindex"),
        "/pages.xml.gz": gzip.compress(pages.sitemap(*listed).encode()),
    }
    yield "sitemap index", kind
    stale = {"/sitemap.xml": pages.sitemap(web.site().url + "info/privacy")}
    yield "sitemap of a test server", _linked(web, "", "/info/privacy", stale)
    terms = {"/": home_page(link("/t", "الشروط والأحكام")), "/t": pages.TERMS_WITH_POLICY}
    yield "section of the terms", Kind(web.site(terms), "/t", whole=False)
    yield "policy beats a section", _linked(web, "", "/privacy-policy", terms)


def _sets_cookie_first(home):
    first = redirect("/", Set_Cookie="seen=1")
    return lambda request: home if request.headers["Cookie"] else first


def spread(web):
    first, second, third = (
        ("collection", "protection"),
        ("sharing", "retention"),
        ("rights", "breach"),
    )
    for name, second_path, third_path in (
        ("sub-pages", "/our-privacy/sharing", "/our-privacy/rights"),
        ("tabs by query", "/our-privacy?tab=2", "/our-privacy?tab=3"),
        ("tabs as files", "/privacy-sharing.html", "/privacy-rights.html"),
    ):
        tabs = (
            link(second_path, "المشاركة")
            + link(third_path, "حقوقك")
            + link("/our-privacy/en", "English")
        )
        more = {
            path: policy_with(f'<div class="tabs">{tabs}</div>{sections(*keys)}')
            for path, keys in (("/our-privacy", first), (second_path, second), (third_path, third))
        }
        yield name, _linked(web, link("/our-privacy"), "/our-privacy", more)
    chain = {
        f"/d/7{query}": policy_with(sections(*keys) + link(f"?page={min(number + 2, 3)}", "التالي"))
        for number, (query, keys) in enumerate(
            (("", first), ("?page=2", second), ("?page=3", third))
        )
    }
    yield "next page", _linked(web, link("/d/7"), more=chain)
    framed = {"/d/7": policy_with('<iframe src="/e/1"></iframe>'), "/e/1": POLICY}
    yield "iframe", _linked(web, link("/d/7"), more=framed)


def owners(web):
    parent = web.site({"/p": pages.vendor_policy("مجموعة الواحة القابضة")})
    parent.pages |= {"/n": pages.vendor_policy("الندى"), "/c": pages.vendor_policy("شركة محادثات")}
    owned = "<p>إحدى شركات <b>مجموعة الواحة القابضة</b></p>"
    yield (
        "parent's policy",
        Kind(web.site({"/": home_page(link(parent.url + "p") + owned)}), parent.url + "p"),
    )
    named = web.site({"/": home_page(link(parent.url + "n"))})
    yield "own policy on another domain", Kind(named, parent.url + "n")
    for name, footer in (
        ("unknown company's policy", link(parent.url + "p")),
        ("chat vendor's policy", f"<div>تحدث معنا {link(parent.url + 'c')}</div>{owned}"),
    ):
        yield name, Kind(web.site({"/": home_page(footer)}), "owner_unconfirmed", "unreadable")
    vendor = web.site({"/g": pages.vendor_policy("Google"), "/s": pages.vendor_policy("منصة سلة")})
    vendor.pages["/u"] = pages.vendor_policy("شركة دكاكين")
    captcha = f"<p>هذا الموقع محمي بواسطة reCAPTCHA وتطبق {link(vendor.url + 'g')}</p>"
    yield (
        "own policy beside a vendor's",
        _linked(web, captcha + f"<p>{link('/d/7', 'Privacy')}</p>"),
    )
    for name, footer, reason in (
        ("CAPTCHA vendor's policy", captcha, "none_found"),
        ("platform's policy", link(vendor.url + "s"), "another_company"),
        (
            "unknown platform's policy",
            f"بدعم من دكاكين {link(vendor.url + 'u')}",
            "another_company",
        ),
    ):
        yield name, Kind(web.site({"/": home_page(footer)}), reason, "no_policy")
    mall = {"/nada": home_page(link("/privacy")), "/privacy": pages.vendor_policy("منصة دكاكين")}
    yield "shop on a platform's host", Kind(web.site(mall), "another_company", "no_policy", "/nada")
    mall["/nada/privacy-policy"] = POLICY
    yield "shop with its own", Kind(web.site(mall), "/nada/privacy-policy", start="/nada")


def impostors(web):
    for name, answer, reason, state in (
        ("terms", pages.TERMS, "terms_page", "no_policy"),
        ("returns", pages.RETURNS, "returns_page", "no_policy"),
        ("filler", pages.FILLER, "filler_text", "no_policy"),
        ("soft 404", pages.SOFT_404, "soft_404", "no_policy"),
        ("redirect home", redirect("/"), "redirected_home", "no_policy"),
        ("challenge", pages.CHALLENGE, "bot_challenge", "blocked"),
        ("error", Reply(status=500), "http_error", "unreachable"),
    ):
        yield (
            f"link to {name}",
            Kind(web.site({"/": home_page(), "/privacy": answer}), reason, state),
        )
    news = {"/": home_page(link("/news/1", "خمس نصائح لحماية الخصوصية")), "/news/1": pages.ARTICLE}
    for name, served in (
        ("article", news),
        ("no link", {"/": home_page("")}),
        ("home at every address", {"*": home_page("")}),
        ("403 at unknown addresses", {"/": home_page(""), "*": Reply(status=403)}),
    ):
        yield name, Kind(web.site(served), "none_found", "no_policy")
    for name, answer, reason, state in (
        ("challenge", pages.CHALLENGE, "bot_challenge", "blocked"),
        ("challenge with 403", Reply(pages.CHALLENGE, 403), "bot_challenge", "blocked"),
        ("firewall", pages.FIREWALL, "firewall", "blocked"),
        ("maintenance", pages.MAINTENANCE, "maintenance", "unreachable"),
        ("parked", pages.PARKED, "parked_domain", "unreachable"),
        ("missing", Reply(status=404), "home_missing", "unreachable"),
    ):
        yield f"home is {name}", Kind(web.site({"/": answer, "/privacy": POLICY}), reason, state)


def scripted(web):
    def rendered(policy, text=""):
        return _linked(web, link("/d/7"), more={"/d/7": policy, "/text": text})

    def router(part, value):
        policy, home = shows(POLICY_CONTENT), shows(link(value))
        return shell(f"if (location.{part} == '{value}') {{{policy}}} else {{{home}}}")

    load = "fetch('/text').then(answer => answer.text()).then(text => app.innerHTML = text);"
    yield "policy from an API", rendered(shell(load), POLICY_CONTENT)
    half = shows("<h1>سياسة الخصوصية</h1>" + sections("collection", "protection", "sharing"))
    late = f"setTimeout(() => {{{shows(POLICY_CONTENT)}}}, 1200)"
    yield "text on a timer", rendered(shell(half + late))
    rest = json.dumps([sections(key) for key in ("retention", "rights", "breach")])
    drip = f"const rest = {rest}; setInterval(() => app.innerHTML += rest.shift() ?? '', 900)"
    yield "text in instalments", rendered(shell(half + drip))
    wall = shows("<p>نستخدم ملفات تعريف الارتباط</p><button onclick='agree()'>موافق</button>")
    yield "cookie wall", rendered(shell(f"{wall} function agree() {{{shows(POLICY_CONTENT)}}}"))
    yield "route served as a 404", rendered(Reply(shell(shows(POLICY_CONTENT)), 404))
    shadow = f"app.attachShadow({{mode: 'open'}}).innerHTML = {json.dumps(POLICY_CONTENT)}"
    yield "shadow DOM", rendered(shell(shadow))
    yield "tabs filled on a click", rendered(_lazy_tabs())
    footer = {"/f.js": f"document.querySelector('footer').innerHTML = {json.dumps(link('/d/7'))}"}
    yield "footer by script", _linked(web, '<script src="/f.js"></script>', more=footer)
    yield "hash route", Kind(web.site({"/": router("hash", "#/p")}), "/#/p")
    yield "one shell at every address", Kind(web.site({"*": router("pathname", "/d/7")}), "/d/7")
    dialog = json.dumps(f'<div role="dialog" id="d">{POLICY_CONTENT}</div>')
    opens = f"function show() {{document.body.insertAdjacentHTML('beforeend', {dialog})}}"
    button = '<a href="#" onclick="show()">سياسة الخصوصية</a>'
    home = home_page(button, f"<script>{opens}</script>")
    yield "modal by script", Kind(web.site({"/": home}), "/#d")
    toggle = "<button onclick=\"document.cookie = 'l=2'; location.reload()\">عربي</button>"
    yield "switch by script", Kind(cookie_switched(web, toggle), "/d/7")
    failing = {"/": home_page(), "/privacy": shell(load), "/text": Reply(status=500)}
    yield "API is down", Kind(web.site(failing), "half_rendered", "unreadable")


def _lazy_tabs():
    keys = list(SECTIONS)
    texts = json.dumps([sections(*keys[:3]), sections(*keys[3:])])
    tab = '<button role="tab" aria-selected="{}" onclick="panel.innerHTML = texts[{}]">{}</button>'
    tabs = tab.format("true", 0, "البيانات") + tab.format("false", 1, "الحقوق")
    panel = f'<div role="tabpanel" id="panel">{sections(*keys[:3])}</div>'
    return policy_with(f'<div role="tablist">{tabs}</div>{panel}<script>texts = {texts}</script>')


PLAIN = (links, languages, routes, spread, owners, impostors)
