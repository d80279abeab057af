"""A page's forms, and the kinds of personal data that their labels ask for."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice

from lxml.html import HtmlElement

from crawler.discovery.labels import plain
from crawler.discovery.links import base_of
from crawler.inspection.markup import is_hidden, is_inert, words_of
from crawler.sightings import Form
from crawler.urls import absolute, host_of
from documents.phrases import phrases

# The narrowest first: "name on the card" is payment data.
KINDS = (
    *("national_id", "payment", "health", "cv", "birth_date"),
    *("email", "phone", "password", "address", "name"),
)
_FIELDS = ("input", "select", "textarea")
_NO_QUESTION = {"hidden", "submit", "button", "image", "reset", "search", "range", "color"}
_TICKS = ("checkbox", "radio")
_BY_TYPE = {"email": "email", "tel": "phone", "password": "password"}
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])")
# "Do not write your ID number here" asks for none.
_WARNING = re.compile(
    r"\bو?(?:لا (?:تكتب|تذكر|تدخل|ترسل|تشارك|تضع)|عدم|دون|بدون|do not|don t|without)\b.*"
)
_POSTS = re.compile(
    r"""(?:\.post\(|\.open\(\s*['"]POST['"]\s*,)\s*['"`]([^'"`]{1,500})"""
    r"""|fetch\(\s*['"`]([^'"`]{1,500})['"`]\s*,[^)]{0,200}POST""",
    re.I,
)
_MOST_FIELDS = 500
_LONGEST_LABEL = 160


def forms_in(root: HtmlElement, url: str, headers: Mapping[str, str]) -> list[Form]:
    """Those that ask for personal data. Fields outside any form count as one, sent by a script."""
    named = {each.get("id"): each for each in root.iter() if each.get("id")}
    labels = {each.get("for"): each for each in root.iter("label") if each.get("for")}
    asked: dict[HtmlElement | None, dict[str, str]] = defaultdict(dict)
    for field in islice(filter(_is_a_question, root.iter(*_FIELDS)), _MOST_FIELDS):
        form = named.get(field.get("form")) if field.get("form") else None
        form = next(field.iterancestors("form"), None) if form is None else form
        if not _is_a_trap(field, form):
            for kind, label in _kinds_of(field, list(_labels_of(field, labels, named))):
                asked[form].setdefault(kind, label)
    return [_sent(root, form, url, headers, fields) for form, fields in asked.items()]


def _is_a_question(field: HtmlElement) -> bool:
    is_closed = "disabled" in field.attrib and "value" in field.attrib
    return _type_of(field) not in _NO_QUESTION and not is_closed and not is_inert(field)


def _is_a_trap(field: HtmlElement, form: HtmlElement | None) -> bool:
    """Hidden by itself, to catch robots. A dialog or a later step is hidden as a whole."""
    if _type_of(field) in ("file", "select", *_TICKS):  # styles often draw these anew
        return False
    return any(is_hidden(each) for each in (field, *_own_wrappers(field)) if each is not form)


def _own_wrappers(field: HtmlElement) -> Iterator[HtmlElement]:
    """The elements around it that hold no other question, and no button."""
    for wrapper in islice(field.iterancestors(), 4):
        inside = islice(wrapper.iter(*_FIELDS, "button"), 30)
        others = (each for each in inside if each is not field and _type_of(each) != "hidden")
        is_choice = _type_of(field) in _TICKS
        if wrapper.tag in ("form", "body") or any(
            not (is_choice and _type_of(each) in _TICKS) for each in others
        ):
            return
        yield wrapper


def _labels_of(
    field: HtmlElement,
    labels: Mapping[str | None, HtmlElement],
    named: Mapping[str | None, HtmlElement],
) -> Iterator[str]:
    """What a person reads at the field, surest first."""
    tied = [labels.get(field.get("id")), *islice(field.iterancestors("label"), 1)]
    tied += [named.get(name) for name in field.get("aria-labelledby", "").split()[:3]]
    said = [words_of(each) for each in tied if each is not None]
    said += [field.get(name, "") for name in ("aria-label", "placeholder", "title")]
    yield from filter(None, said)
    if _type_of(field) in _TICKS:
        yield from islice(filter(None, map(words_of, _own_wrappers(field))), 3)
    elif not any(said[: len(said) - 2]):
        yield from islice(filter(None, _words_beside(field)), 1)


def _words_beside(field: HtmlElement) -> Iterator[str]:
    wrappers = list(_own_wrappers(field))
    yield from map(words_of, wrappers)
    outermost = (field, *wrappers)[-1]
    before = outermost.getprevious()
    if before is not None and before.tag == "br" and not (before.tail or "").strip():
        outermost, before = before, before.getprevious()
    if before is None:
        yield (getattr(outermost.getparent(), "text", "") or "").strip()
    else:
        yield (before.tail or "").strip()
        is_label = before.tag in ("label", "span", "div", "b", "strong", "p", "td", "dt")
        if is_label and not before.get("for") and next(before.iter(*_FIELDS), None) is None:
            yield words_of(before)
    if field.tag == "select":
        yield field.findtext("option", "")


def _kinds_of(field: HtmlElement, labels: list[str]) -> list[tuple[str, str]]:
    """The label decides. A name in the code is read only where the label leaves that open."""
    labels = [" ".join(label.split()) for label in labels if len(label) <= _LONGEST_LABEL]
    said = [_WARNING.sub("", plain(label)).strip() for label in labels]
    coded = [
        field.get(name, "")[:200] for name in ("autocomplete", "name", "formcontrolname", "id")
    ]
    code = [plain(_WORD_BREAK.sub(" ", each)) for each in coded if each]
    if any(map(phrases("forms", "not_personal").search, said[:1] or code)):
        return []
    possible = _possible_kinds(field, said)
    for label, words in zip(labels, said, strict=True):
        if found := _named_in(words, possible):
            return [(kind, label) for kind in found]
    shown = next(iter(labels), next(filter(None, coded), _type_of(field)))
    if any(said):  # a label that names nothing personal outranks a vague name like "name"
        possible = [kind for kind in possible if kind != "name"]
    found = [kind for words in code for kind in _named_in(words, possible)]
    kind = next(iter(found), _BY_TYPE.get(_type_of(field)))
    return [(kind, shown)] if kind else []


def _possible_kinds(field: HtmlElement, said: list[str]) -> list[str]:
    if _type_of(field) not in ("select", *_TICKS):
        return list(KINDS)
    is_choice = any(map(phrases("forms", "choice").search, said))
    return [] if is_choice else ["health", "birth_date"]


def _named_in(words: str, possible: list[str]) -> list[str]:
    """A label may offer a choice, as in "email or mobile"."""
    found = [kind for kind in possible if phrases("forms", kind).search(words)]
    return found if re.search(r"\b(?:او|or)\b", words) else found[:1]


def _type_of(field: HtmlElement) -> str:
    return field.get("type", "text").lower() if field.tag == "input" else str(field.tag)


def _sent(
    root: HtmlElement,
    form: HtmlElement | None,
    url: str,
    headers: Mapping[str, str],
    fields: dict[str, str],
) -> Form:
    written = [] if form is None else [*form.xpath(".//@formaction")[:1], form.get("action", "")]
    action = next(filter(None, map(str.strip, written)), "").partition("#")[0]
    action = action if action and not action.startswith("javascript:") else _scripted(root, form)
    if action.lower().startswith("mailto:"):  # the visitor's own mail program would send it
        return Form("mailto:", fields, over_tls=True)
    target = (action and absolute(base_of(root, url), action)) or url
    is_secure = target.startswith("https:") or _is_upgraded(root, url, target, headers)
    return Form(re.split("[?#]", target)[0], fields, is_secure)


def _scripted(root: HtmlElement, form: HtmlElement | None) -> str:
    """Where a handler sends it, or else the page's scripts, if they post to one address only."""
    handlers = (root if form is None else form).xpath(".//@onsubmit | .//@onclick")
    for code in (handlers, root.xpath("//script[not(@src)]/text()")):
        if len(found := {m[1] or m[2] for each in code for m in _POSTS.finditer(each)}) == 1:
            return str(found.pop())
    return ""


def _is_upgraded(root: HtmlElement, url: str, target: str, headers: Mapping[str, str]) -> bool:
    """A secure page can tell the browser to use TLS whatever an address says."""
    rules = [
        headers.get("content-security-policy", ""),
        *root.xpath("//meta[@http-equiv]/@content"),
    ]
    is_strict = "strict-transport-security" in headers and host_of(target) == host_of(url)
    is_told = is_strict or any("upgrade-insecure-requests" in rule for rule in rules)
    return url.startswith("https:") and is_told
