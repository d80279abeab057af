"""Comparing addresses."""

import re
from functools import lru_cache
from urllib.parse import parse_qsl, unquote, urljoin, urlsplit

_CACHED = 2048
_SECOND_LEVELS = {"ac", "co", "com", "edu", "gob", "gov", "med", "net", "org", "pub", "sch"}
_TRACKING = re.compile(r"utm_.*|fbclid|gclid|_ga|_gl|srsltid|phpsessid|jsessionid|sid", re.I)
_PATH_SESSION = re.compile(r";jsessionid=[^/?#]*|/\([A-Z]\(\w+\)\)", re.I)
_INDEX = re.compile(r"/(?:index|default)\.\w+$")
_LANGUAGE = r"(?:ar|en|arabic|english)(?:[-_][a-z]{2})?|(?:sa|ksa|saudi)[-_](?:ar|en)"
_HOME = re.compile(rf"(?:/(?:{_LANGUAGE}|(?:pages|home|homepage|main)(?:\.\w+)?))*")
_NOT_A_SHOP = re.compile(
    rf"{_LANGUAGE}|pages|home|wps|portal|web|.*\.(?:html?|php|aspx?|jsp)", re.I
)
_ARABIC = re.compile(
    r"(?<![A-Za-z0-9])(?i:ar|ara|arabic)(?![A-Za-z0-9])|[a-z]A[rR](?![a-z])|[\u0621-\u064a]"
)
_PORTAL_STATE = re.compile(r"/(?:!|%21)ut/[^?#]*")
_PORTAL_ROOT = re.compile(rf"/(?:(?:my)?portal|wps|home|main|{_LANGUAGE})/*$", re.I)
_REFRESH = re.compile(r"""\s*(\d{1,4})(?:\.[\d.]*)?[\s;,]+(?:url\s*=\s*)?['"]?([^'"]+)""", re.I)
_LONGEST_REFRESH = 15  # seconds
_FILE = re.compile(r"\.(?:pdf|docx)$", re.I)


@lru_cache(_CACHED)
def absolute(base: str, reference: str) -> str | None:
    """The http(s) address that a link leads to, less any credentials, or None."""
    try:
        address = urlsplit(urljoin(base, reference.strip().replace("\\", "/")))
        if address.scheme not in ("http", "https") or not address.hostname or address.port == 0:
            return None
        host = address.netloc.rpartition("@")[2]
        host = host if host.isascii() else _in_punycode(address.hostname, address.port)
    except ValueError:
        return None
    url = address._replace(netloc=host).geturl()
    return url if len(url) < 4000 else None


def _in_punycode(name: str, port: int | None) -> str:
    return name.encode("idna").decode() + (f":{port}" if port else "")


@lru_cache(_CACHED)
def identity(url: str) -> str:
    """Equal for the spellings of one address."""
    address = urlsplit(url)
    query = sorted(pair for pair in parse_qsl(address.query) if not _TRACKING.fullmatch(pair[0]))
    route = address.fragment if is_route(url) else ""
    return f"{host_of(url)}{path_of(url)}?{'&'.join(map('='.join, query))}#{route}"


@lru_cache(_CACHED)
def host_of(url: str) -> str:
    """With its port, if that is not the usual one."""
    host = urlsplit(url).netloc.lower().removeprefix("www.")
    return host.removesuffix(":80").removesuffix(":443")


@lru_cache(_CACHED)
def path_of(url: str) -> str:
    path = urlsplit(without_portal_state(url)).path
    return _INDEX.sub("", unquote(_PATH_SESSION.sub("", path))).rstrip("/")


def without_portal_state(url: str) -> str:
    """WebSphere adds a new state to each address. It is needed only where no page is named."""
    state = _PORTAL_STATE.search(url)
    if not state or _PORTAL_ROOT.search(url[: state.start()][-100:]):
        return url
    return url[: state.start()] + url[state.end() :]


def refresh_address(value: str, url: str) -> str | None:
    """Where a Refresh header or tag soon sends the visitor."""
    refresh = _REFRESH.match(value)
    return absolute(url, refresh[2]) if refresh and int(refresh[1]) <= _LONGEST_REFRESH else None


def origin_of(url: str) -> str:
    address = urlsplit(url)
    return f"{address.scheme}://{address.netloc}"


def at_origin_of(site: str, url: str) -> str:
    return origin_of(site) + url[len(origin_of(url)) :]


def domain_of(url: str) -> str:
    """The registered name that a host belongs to. An IP address or a port stands alone."""
    host = host_of(url)
    labels = host.split(".")
    if ":" in host or labels[-1].isdigit():
        return host
    under_country = len(labels) > 2 and len(labels[-1]) == 2 and labels[-2] in _SECOND_LEVELS
    return ".".join(labels[-3 if under_country else -2 :])


def registered_name(url: str) -> str:
    """Its domain, whatever the port."""
    return domain_of(f"//{urlsplit(url).hostname}")


def label_of_domain(url: str) -> str:
    """`nada` of www.nada.com.sa. An IP address has none."""
    host = urlsplit(url).hostname or ""
    is_address = ":" in host or host.rpartition(".")[2].isdigit()
    return "" if is_address else domain_of(f"//{host}").partition(".")[0]


def root_of(url: str) -> str:
    """Where a site begins: its origin and, on a shared platform, the shop's path."""
    root = origin_of(url) + "/"
    for segment in filter(None, urlsplit(url).path.split("/")):
        if _NOT_A_SHOP.fullmatch(segment):
            break
        root += segment + "/"
    return root


def is_under(url: str, root: str) -> bool:
    return host_of(url) == host_of(root) and (path_of(url) + "/").startswith(path_of(root) + "/")


def is_home(url: str, root: str) -> bool:
    rest = path_of(url).removeprefix(path_of(root)).lower()
    is_page = re.search(r"(?:^|&)(?:p|page|page_id|id|route|view)=", urlsplit(url).query)
    return is_under(url, root) and bool(_HOME.fullmatch(rest)) and not (is_page or is_route(url))


def is_route(url: str) -> bool:
    """Whether the fragment names a page of a script application."""
    return "#/" in url or "#!/" in url


def is_file(url: str) -> bool:
    return _FILE.search(urlsplit(url).path) is not None


def looks_arabic(url: str) -> bool:
    return _ARABIC.search(unquote(url.partition("://")[2] or url)) is not None
