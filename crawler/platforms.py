"""Shop and site platforms, whose customers share servers and the shape of their addresses."""

from collections.abc import Iterable
from typing import NamedTuple

from crawler.web import Page


class Platform(NamedTuple):
    marks: tuple[bytes, ...]  # in the source of its pages
    paths: tuple[str, ...]  # where its sites keep their policy
    hosted: bool = True


# A hosted platform is named by its domain, so shops with and without their own are paced together.
PLATFORMS = {
    "salla.sa": Platform(
        (b"cdn.salla.network", b"cdn.assets.salla.network"),
        ("p/سياسة-الاستخدام-والخصوصية", "p/سياسة-الخصوصية", "p/privacy-policy"),
    ),
    "zid.store": Platform(
        (b"assets.zid.store",), ("privacy-policy", "pages/privacy-policy", "pages/سياسة-الخصوصية")
    ),
    "myshopify.com": Platform(
        (b"Shopify.shop", b"cdn.shopify.com/s/files/", b"/cdn/shop/t/"),
        ("ar/policies/privacy-policy", "policies/privacy-policy"),
    ),
    "wixsite.com": Platform((b"static.parastorage.com",), ("privacy-policy",)),
    "sharepoint": Platform(
        (b"/_layouts/", b"SharePoint"),
        (
            "ar/Pages/PrivacyPolicy.aspx",
            "ar/Pages/Privacy.aspx",
            "ar/Pages/privacy-policy.aspx",
            "Pages/PrivacyPolicy.aspx",
            "Pages/Privacy.aspx",
        ),
        hosted=False,
    ),
    "wordpress": Platform(
        (b"/wp-content/", b"WordPress"), ("سياسة-الخصوصية/", "privacy-policy/"), hosted=False
    ),
}


def platforms_in(page: Page, among: Iterable[str] = PLATFORMS) -> list[str]:
    head = page.body[:30_000]
    return [name for name in among if any(mark in head for mark in PLATFORMS[name].marks)]


def platform_of(page: Page) -> str:
    """The platform whose servers sent `page`, if any."""
    hosted = (name for name, platform in PLATFORMS.items() if platform.hosted)
    return next(iter(platforms_in(page, hosted)), "")
