"""The further pages of a policy that is spread over frames, tabs or sub-pages."""

import re
from collections.abc import Iterator
from itertools import islice
from urllib.parse import parse_qsl, urldefrag, urlsplit

from lxml.html import HtmlElement

from crawler.discovery import labels
from crawler.discovery.links import base_of, file_in_viewer, label_of
from crawler.urls import absolute, domain_of, host_of, identity, is_file, path_of

_MOST_EXAMINED = 3000
_PAGING_KEYS = {"page", "pg", "paged", "tab", "section", "part", "step"}
_WIDGETS = re.compile(
    r"youtu|vimeo|/maps|maps\.|googletagmanager|doubleclick|captcha|challenges\.|facebook|twitter"
    r"|chat|tawk|analytics|/ads?/|banner|widget",
    re.I,
)
_GOES_ON = re.compile(
    r"^(?:اقرا|عرض|قراءه) (?:ال)?(?:مزيد|اكثر)$|^(?:الصفحه )?التاليه?$|^read more$"
)
_COOKIES = re.compile("ارتباط|كوكيز|cookie")
_TABS = re.compile(r"\btabs?\b|tablist|pagina|pager|\bnext\b", re.I)
# Spares most links the cost of being resolved.
_MAY_CONTINUE = re.compile(
    r"priv|protect|خصوص|حماي|%d8%ae%d8%b5|%d8%ad%d9%85|\?|^[^/#:]+/?$|^\./", re.I
)


def frames_in(root: HtmlElement, url: str, has_policy: bool) -> Iterator[str]:
    """A page that has a policy of its own takes in only the frames that are surely part of it."""
    base = base_of(root, url)
    for frame in root.iter("iframe"):
        reference = frame.get("src") or frame.get("data-src")
        source = absolute(base, reference) if reference else None
        if not source or is_file(file_in_viewer(source)) or frame.get("height") in ("0", "1"):
            continue
        own = domain_of(source) == domain_of(url) or not has_policy
        is_named = labels.address_rank(source) or labels.label_rank(
            labels.plain(frame.get("title", "")[:200])
        )
        if is_named or (own and not _WIDGETS.search(source)):
            yield source


def sub_pages_in(root: HtmlElement, url: str, first_url: str) -> Iterator[str]:
    base = base_of(root, url)
    written = ((each, each.get("href") or each.get("data-url") or "") for each in root.iter("a"))
    likely = (pair for pair in written if _MAY_CONTINUE.search(pair[1]))
    for anchor, reference in islice(likely, _MOST_EXAMINED):
        found = absolute(base, reference)
        if found and host_of(found) == host_of(first_url) and _continues(anchor, found, first_url):
            yield urldefrag(found).url


def _continues(anchor: HtmlElement, url: str, first_url: str) -> bool:
    path, first = path_of(url), path_of(first_url)
    folder = first.rpartition("/")[0]
    if (path == first or labels.address_rank(url)) and _GOES_ON.search(label_of(anchor)):
        follows = identity(url) != identity(first_url)
    elif path == first:
        follows = _turns_page(url, first_url)
    elif path.startswith(f"{first}/"):
        follows = _is_named_for_privacy(first)
    elif path.rpartition("/")[0] != folder:
        follows = False
    elif _is_named_for_privacy(first):
        follows = bool(labels.address_rank(url)) and _is_tab(anchor)
    else:  # as /privacy/rights is to /privacy/introduction
        follows = _is_named_for_privacy(folder)
    if not follows or (anchor.xpath("ancestor::header | ancestor::footer") and not _is_tab(anchor)):
        return False
    return not _is_other_document(anchor, url, first_url)


def _is_named_for_privacy(path: str) -> bool:
    return labels.names_privacy(labels.plain(path.removesuffix("/Pages").rpartition("/")[2]))


def _turns_page(url: str, first_url: str) -> bool:
    query, first = (dict(parse_qsl(urlsplit(each).query.lower())) for each in (url, first_url))
    changed = {key for key in query.keys() | first.keys() if query.get(key) != first.get(key)}
    if not changed or not changed <= _PAGING_KEYS:
        return False
    # In index.php?page=privacy the key chooses the document, not a page of it.
    chooses = any(labels.names_privacy(labels.plain(first.get(key, ""))) for key in changed)
    numbered = changed.isdisjoint(first) and all(query[key].isdecimal() for key in changed)
    return not chooses and (numbered or bool(labels.address_rank(first_url)))


def _is_tab(anchor: HtmlElement) -> bool:
    around = [anchor, *islice(anchor.iterancestors(), 3)]
    return any(
        _TABS.search(each.get(key, "")) for each in around for key in ("role", "class", "rel")
    )


def _is_other_document(anchor: HtmlElement, url: str, first_url: str) -> bool:
    label = label_of(anchor)
    new = set(labels.address_words(url).split()) - set(labels.address_words(first_url).split())
    said = f"{label} {' '.join(new)}"
    if is_file(url) or labels.titles_a_policy(label) or labels.LANGUAGE_NAME.search(said):
        return True
    # A tab on cookies is a chapter of the policy; a link to them is a document of its own.
    return bool(labels.OTHER_DOCUMENT.search(said)) or (
        bool(_COOKIES.search(said)) and not _is_tab(anchor)
    )
