"""Telling a site's own policy, or its parent's, from that of a company whose services it uses."""

import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from crawler.discovery.labels import plain
from crawler.discovery.leads import Lead
from crawler.discovery.names import mentions, names_a_company
from crawler.discovery.outcome import Outcome, digest_of
from crawler.urls import domain_of, host_of, is_file, is_under, label_of_domain, origin_of, root_of
from documents.document import Document

# Each vendor's domain, less its ending, and the names that it gives itself in folded text.
_VENDORS = {
    "google": r"google|جوجل|قوقل|غوغل",
    "hcaptcha": r"hcaptcha|intuition machines",
    "cloudflare": r"cloudflare|كلاود ?فلير",
    "salla": r"salla|(?:منصه|شركه|موقع|تطبيق) سله",
    "zid": r"zid|(?:منصه|شركه|موقع) زد",
    "shopify": r"shopify|شوبيفاي",
    "wix": r"wix",
    "automattic": r"automattic",
    "microsoft": r"microsoft|مايكروسوفت",
    "facebook": r"facebook|meta|فيسبوك",
    "apple": r"apple",
    "godaddy": r"godaddy",
    "tabby": r"tabby|تابي",
    "tamara": r"tamara|تمارا",
    **{
        name: name
        for name in (
            *("adobe", "akismet", "cookiebot", "cookieyes", "disqus", "expandcart", "hostinger"),
            *("hubspot", "hyperpay", "instagram", "linkedin", "mailchimp", "moyasar", "odoo"),
            *("onetrust", "paypal", "snap", "snapchat", "squarespace", "stripe", "tawk", "tiktok"),
            *("twitter", "whatsapp", "wordpress", "youcan", "youtube", "zendesk", "zoho"),
        )
    },
}
_ANY_VENDOR = re.compile(rf"\b(?:{'|'.join(_VENDORS.values())})\b")
_CUSTOMERS_FILES = re.compile(r"(?:docs|drive|sites|cdn|media|files|static)\.")
_CREDIT = re.compile(
    r"(?:(?:powered|protected|hosted) by|built with|بدعم من|بواسطه|مدعوم من|يعمل علي|عبر|[بل]*منصه)"
    r"(?: منصه| شركه)? (\w{3,})"
)
_BADGE = re.compile(r"captcha|turnstile|google|جوجل")
_VENDORS_LABEL = re.compile(r"خصوصيه (?:ال)?(?:منصه|مزود|بوابه الدفع)|platform|provider")
_SERVES_SITES = re.compile(
    r"captcha|كابتشا|\b(?:ال|لل)(?:تجار|تاجر)\b|اصحاب (?:المتاجر|المواقع)|merchants"
    r"|(?:زوار )?مواقع عملاينا|our customers websites"
)
# Where organisations put files of their own.
_FILE_STORES = re.compile(
    r"\.(?:amazonaws\.com|cloudfront\.net|windows\.net|azureedge\.net|googleapis\.com|r2\.dev"
    r"|digitaloceanspaces\.com|oraclecloud\.com|aliyuncs\.com|filesusr\.com|website-files\.com"
    r"|b-cdn\.net|ctfassets\.net|cloudinary\.com)$|^cdn\.(?:shopify\.com|salla\.sa)$"
)
_SHORTEST_LABEL = 4
_OPENING_LETTERS = 500


@dataclass
class Owner:
    roots: list[str]  # the address given for the site, and the one it led to
    names: list[str] = field(default_factory=list)  # what it calls itself
    owners: list[str] = field(default_factory=list)  # its parent, or who holds its copyright
    titles: list[str] = field(default_factory=list)  # those of `names` that its home page has now
    text: str = ""  # the digest of a policy that is known to be the site's
    home_url: str = ""  # where its address led in this visit

    def settle(self, home_url: str, home: Outcome) -> str:
        """Learns from the home page. Returns the site's root, spelt as the site prefers."""
        self.titles = home.survey.names
        self.names = list(dict.fromkeys([*self.titles, *self.names]))
        self.owners, self.home_url = home.survey.owners, "" if home.is_failure else home_url
        if host_of(home_url) != host_of(self.roots[0]):
            self.roots.append(root_of(home_url))
        return origin_of(home_url) + urlsplit(self.roots[-1]).path

    def adopt(self, url: str) -> None:
        """A site's Arabic version may have a domain of its own."""
        if not self.shares_domain(url) and not _vendor_at(url):
            self.roots.append(root_of(url))

    def holds(self, url: str) -> bool:
        """A shop on a shared host holds only its own path."""
        return any(
            is_under(url, root) or (urlsplit(root).path == "/" and _same_customer(url, root))
            for root in self.roots
        )

    def may_publish_at(self, url: str) -> bool:
        return self.holds(url) or bool(is_file(url) and _FILE_STORES.search(host_of(url)))

    def shares_domain(self, url: str) -> bool:
        return domain_of(url) in map(domain_of, self.roots)

    def disowns_link(self, lead: Lead) -> bool:
        url, label = lead.target.url, lead.label
        if self.holds(url):
            return False
        return _is_vendors_page(url) or bool(
            _BADGE.search(lead.context) or _ANY_VENDOR.search(label)
        )

    def objection(self, url: str, lead: Lead, document: Document) -> str:
        """Why the policy at `url` does not count as the site's, or nothing if it does."""
        if self.holds(url) or digest_of(document.text) == self.text:
            return ""
        text = plain(document.text)
        opening = text[:_OPENING_LETTERS]
        if mentions(opening, _not_vendors(self.names)):
            return ""
        shares_host = any(host_of(url) == host_of(root) for root in self.roots)
        if (
            _is_vendors_page(url)
            or _speaks_as_vendor(opening, text)
            or _VENDORS_LABEL.search(lead.label)
            or any(name in opening or name in url for name in _CREDIT.findall(lead.context))
            or (shares_host and re.search(r"منصه|platform", opening))
        ):
            return "another_company"
        is_own = shares_host or self.may_publish_at(url) or lead.via == "hreflang"
        return "" if is_own or self.is_named_by(url, text) else "owner_unconfirmed"

    def is_named_by(self, url: str, text: str) -> bool:
        """Whether an address, or the folded text there, names the site or its owner."""
        names = _not_vendors([*self.names, *self.owners])
        own = [root for root in self.roots if not _vendor_at(root)]
        domains = [plain(domain_of(root)) for root in own]
        labels = [each for each in map(label_of_domain, own) if len(each) >= _SHORTEST_LABEL]
        return (
            mentions(text[:_OPENING_LETTERS], names)
            or names_a_company(text, names)
            or mentions(text, domains)
            or mentions(plain(url), map(plain, labels))
        )


def _not_vendors(names: list[str]) -> list[str]:
    return [name for name in names if not _ANY_VENDOR.search(name) and name not in ("سله", "زد")]


def _speaks_as_vendor(opening: str, text: str) -> bool:
    named = (re.compile(rf"\b{name}\b") for name in set(_ANY_VENDOR.findall(opening)))
    return _SERVES_SITES.search(opening) is not None or any(
        len(name.findall(opening)) >= 2 or len(name.findall(text)) >= 4 for name in named
    )


def _is_vendors_page(url: str) -> bool:
    return _vendor_at(url) and not (is_file(url) or _CUSTOMERS_FILES.match(host_of(url)))


def _vendor_at(url: str) -> bool:
    return domain_of(url).partition(".")[0].removeprefix("my") in _VENDORS


def _same_customer(url: str, root: str) -> bool:
    """Subdomains are one organisation, except a platform's, which are its customers."""
    on_platform = _vendor_at(root) and host_of(root) != domain_of(root)
    return domain_of(url) == domain_of(root) and not on_platform
