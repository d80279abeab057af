"""Where a page that shows its policy in a viewer, or as pictures, keeps the thing shown."""

import re

from lxml.html import HtmlElement

from crawler.discovery import labels
from crawler.discovery.links import base_of
from crawler.urls import absolute, is_file
from documents.policy.pictures import pictures_in

_MOST_PICTURES = 12
_MOST_FILES = 2  # a page that names more is a library of documents
_LINKING = {"a", "area", "link", "meta", "iframe", "frame", "embed", "object", "option"}
_QUOTED = re.compile(r"""["']([^"'\s<>]{1,500}\.pdf)["'?#]""", re.I)
_EDITOR = re.compile(r"(https?://[^/]+/document/d/[\w-]+)/(?:edit|view|preview)")
_DRIVE = re.compile(r"(https://drive\.google\.com)/file/d/([\w-]+)")


def attachments_in(root: HtmlElement, url: str, is_picture: bool) -> list[str]:
    if editor := _EDITOR.match(url):
        return [f"{editor[1]}/export?format=docx"]
    if drive := _DRIVE.match(url):
        return [f"{drive[1]}/uc?export=download&id={drive[2]}"]
    base = base_of(root, url)
    files = [each for each in _resolved(base, _named_files(root)) if is_file(each)]
    named = [each for each in files if labels.address_rank(each)]
    if named or 0 < len(files) <= _MOST_FILES:
        return (named or files)[:1]
    shown = pictures_in(root) if is_picture else []
    sources = _resolved(base, [each.get("data-src") or each.get("src", "") for each in shown])
    return sources if len(sources) <= _MOST_PICTURES else []


def _named_files(root: HtmlElement) -> list[str]:
    """Those in a script or in a viewer's attribute. Links and frames give leads instead."""
    found = []
    for element in root.iter("*"):
        if element.tag == "script":
            found += _QUOTED.findall((element.text or "").replace("\\/", "/"))
        elif element.tag not in _LINKING:
            for value in (each for each in element.values() if ".pdf" in each.lower()):
                found += _QUOTED.findall(value.replace("\\/", "/")) or [value]
    return found[:100]


def _resolved(base: str, references: list[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, (each and absolute(base, each) for each in references))))
