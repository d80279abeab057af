"""Web addresses as people type them, and the part of one that names a site."""

import ipaddress
import re
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

import idna

from documents.errors import InputError
from documents.messages import Message

MAX_LENGTH = 2000
_INVISIBLE = re.compile("[\u061c\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_SCHEME = re.compile(r"([a-z][a-z0-9+-]*):(?!\d+(?:/|$))", re.IGNORECASE)
_LANGUAGE = re.compile(r"(?:ar|en)(?:[-_]\w+)?|\w+[-_](?:ar|en)|arabic|english")
_FRONT_PAGE = re.compile(
    r"pages|sitepages|home|index|default|portal|wps|.*\.(?:aspx?|html?|php|jsp)"
)
_NO_PLACE = re.compile(r"pages|sitepages|portal|wps|(?:home|homepage|index|default)(?:\.\w+)?")
_NO_PLACE_IN_QUERY = re.compile(r"(?:sc_)?lang\w*|locale|culture|hl|utm_\w+|ref|\w+clid")
_SHOP_FOLDERS = {"view", "site", "sites", "store", "stores", "shop", "shops"}


class SiteKey(NamedTuple):
    host: str  # in ASCII, less `www.`, with its port unless that is the usual one
    shop: str  # what would name the site if its host were a shared platform


def clean_url(typed: str) -> str:
    """The address as typed, with a scheme and a lower-case host."""
    text = _INVISIBLE.sub("", typed).strip()
    if not text:
        raise InputError(Message("the address is empty"))
    if len(text) > MAX_LENGTH:
        raise InputError(
            Message(
                "the address is longer than {n} character",
                plural="the address is longer than {n} characters",
                n=MAX_LENGTH,
            )
        )
    scheme = _SCHEME.match(text)
    if scheme and scheme[1].lower() not in ("http", "https"):
        raise InputError(Message('"{text}" is not an http or https address', text=text))
    try:
        url = urlsplit(text if scheme else f"https://{text.removeprefix('//')}")
        if "@" in url.netloc or not text.isprintable() or url.port == 0:
            raise ValueError
        _ascii_host(url.hostname or "")
    except ValueError:
        raise InputError(Message('"{text}" is not a web address', text=text)) from None
    return url._replace(netloc=url.netloc.lower()).geturl()


def site_key(url: str) -> SiteKey:
    parts = urlsplit(clean_url(url))
    host = _ascii_host(parts.hostname or "").removeprefix("www.")
    port = "" if parts.port in (None, 80, 443) else f":{parts.port}"
    return SiteKey(host + port, _shop(parts.path))


def place_of(url: str) -> list[str]:
    """The steps of an address that are more than a language or a name for the front page."""
    parts = urlsplit(clean_url(url))
    asked = sorted(parse_qsl(parts.query.lower().replace("%00", "")))
    query = [f"?{name}={value}" for name, value in asked if not _NO_PLACE_IN_QUERY.fullmatch(name)]
    steps = _steps(parts.path)
    while steps and _NO_PLACE.fullmatch(steps[-1]):
        steps.pop()
    return steps + query


def _steps(path: str) -> list[str]:
    names = unquote(path).lower().replace("\0", "").split("/")
    return [name for name in names if name and not _LANGUAGE.fullmatch(name)]


def _ascii_host(host: str) -> str:
    if ":" in host or host.replace(".", "").isdigit():
        return str(ipaddress.ip_address(host))
    name = idna.encode(host, uts46=True).decode().removesuffix(".")
    if name != "localhost" and not re.search(r"\.[a-z][\w-]+$", name):
        raise ValueError
    return name


def _shop(path: str) -> str:
    names = _steps(path)
    if not names or _FRONT_PAGE.fullmatch(names[0]):
        return ""
    return "/".join(names[: 2 if names[0] in _SHOP_FOLDERS else 1])
