"""What kind of file some bytes are. Their content counts for more than their name or header."""

import re
from typing import Literal

from documents import limits
from documents.errors import Unreadable
from documents.snapshot import Part

Format = Literal["html", "markdown", "text", "docx", "pdf", "image"]

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1256", "iso8859_6", "cp1252"]
_OPENS_AS_HTML = re.compile(r"\s*<(?:!doctype|\?xml|html|head|body|meta|script|title)\b", re.I)
_HTML_TAG = re.compile(r"<(?:html|body|div|p|h[1-6]|br|li|table|section|main)\b[^<>]*>", re.I)
_MARKDOWN = re.compile(
    r"^#{1,6}[ \xa0]\S|\*\*[^*\n]+\*\*|\]\(https?:|\A---\s*$|^\|? ?:?--+:? ?\|", re.M
)
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19\ufffd]")
_IMAGE = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|II\*\0|MM\0\*", re.S)
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old or protected Office file: save it as DOCX",
    b"{\\rtf": "RTF: save it as DOCX",
    b"GIF8": "a GIF image: save it as PNG",
    b"\x1f\x8b": "a compressed file",
}


def is_crawled(part: Part) -> bool:
    return part.url.lower().startswith(("http://", "https://"))


def decode(body: bytes) -> str:
    """Declared charsets are ignored: sites get them wrong, and rendering leaves them stale."""
    text = body.decode("utf-8-sig", "replace")
    # Teasers cut mid-letter leave a few bad bytes in pages that are UTF-8 all the same.
    if text.count("\ufffd") * 10 <= len(body) - len(text) and "\0" not in text[:100]:
        return text
    from charset_normalizer import from_bytes

    return str(from_bytes(body, cp_isolation=_ENCODINGS, threshold=0.5).best() or text)


def format_of(part: Part) -> Format:
    limits.enforce(len(part.body), limits.FILE_BYTES, "bytes")
    if b"%PDF-" in part.body[:1024] and b"<" not in part.body[: part.body.index(b"%PDF-")]:
        return "pdf"
    if part.body.startswith(b"PK\x03\x04"):
        return "docx"
    if _IMAGE.match(part.body):
        return "image"
    for signature, name in _OTHER_FORMATS.items():
        if part.body.startswith(signature):
            raise Unreadable("unsupported_format", name)
    limits.enforce(len(part.body), limits.TEXT_BYTES, "bytes of text")
    return _text_format(part)


def _text_format(part: Part) -> Format:
    # Markup is ASCII in every encoding, once UTF-16's zero bytes and any byte-order mark are gone.
    start = part.body[:20_000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").decode("latin-1")
    name = part.url.lower().partition("?")[0]
    if _OPENS_AS_HTML.match(start):
        return "html"
    text = decode(part.body)
    if len(_BINARY.findall(text[:5000])) * 10 > len(text[:5000]):
        raise Unreadable("unsupported_format")
    if name.endswith((".md", ".markdown")):
        return "markdown"
    if _HTML_TAG.search(start) and not re.search(r"^#{1,6} ", start, re.M):
        return "html"
    return "markdown" if _MARKDOWN.search(text) else "text"
