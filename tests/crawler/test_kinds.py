import pytest

from crawler.discovery.kinds import kind_of_link
from crawler.discovery.labels import plain

HOME = "https://jobs.example.sa/kids/"
LINKS = {
    None: [
        "سياسة الخصوصية",
        "سياسة الخصوصية وملفات تعريف الارتباط",
        "سياسة خصوصية شركة النخبة للتوظيف",
        "Privacy & Cookies",
    ],
    "general": ["إشعار خصوصية العملاء", "خصوصية الموقع والتطبيق", "Customer and staff privacy"],
    "app": ["سياسة الخصوصية لتطبيق الجوال", "خصوصية مستخدمي التطبيق", "Mobile App Privacy"],
    "applicants": ["إشعار الخصوصية للمتقدمين", "خصوصية الموظفين", "Job application privacy"],
    "cookies": ["سياسة الكوكيز", "إشعار ملفات الارتباط", "Cookie Policy"],
    "other": ["إشعار خصوصية الموردين", "Children's Privacy Notice"],
}


@pytest.mark.parametrize("kind", LINKS)
def test_a_links_words_tell_its_kind(kind):
    told = {label: kind_of_link(plain(label), f"{HOME}privacy", HOME) for label in LINKS[kind]}
    assert told == dict.fromkeys(LINKS[kind], kind)


def test_an_address_tells_what_the_words_do_not():
    for url in ("https://careers.example.sa/privacy", "https://example.sa/ar/careers/privacy"):
        assert kind_of_link("", url, "https://example.sa/") == "applicants"
