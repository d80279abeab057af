"""Pages that show their policy as a picture or draw it on a canvas. Its text is there, unread."""

import re
from enum import IntEnum

from lxml.html import HtmlElement

from documents.policy.titles import PRIVACY, title_of
from documents.readers.furniture import Zone, zone_of
from documents.snapshot import Part

_DECORATION = re.compile(r"logo|icon|banner|hero|avatar|spinner|loader|pixel|flag|captcha", re.I)
_EMBEDDED = re.compile(rb"word/media/|/Subtype ?/Image|^!\[", re.M)
_ENLARGES = re.compile(r"^#|^javascript:|\.(?:png|jpe?g|webp|pdf)\b", re.I)
_PIXELS = r"(?<![\w-]){}\s*:\s*(\d{{1,5}})px"
_LEAST_SIDE = 300  # pixels
_PAGE_HEIGHT = 700
_WIDEST_RATIO = 2  # a wider picture is a banner
_LONGEST_NAME = 200  # characters
_MOST_EXAMINED = 50
_OUTLINED_LETTERS = 100  # paths in one drawing


class Picture(IntEnum):
    NONE = 0
    POSSIBLE = 1  # it could hold a text, on a page that has none
    PAGE_SIZED = 2  # it is likelier to be the policy than a few words beside it are


def has_picture(part: Part) -> bool:
    """For a Word, PDF or Markdown file."""
    return _EMBEDDED.search(part.body) is not None


def largest_picture(root: HtmlElement) -> Picture:
    return max(map(_by_size, pictures_in(root)), default=Picture.NONE)


def pictures_in(root: HtmlElement) -> list[HtmlElement]:
    """Those large enough to hold a text. Those above the page's title are its template's."""
    shown = list(root.iter("h1", "img", "canvas", "svg", "object"))
    titles = (n for n, each in enumerate(shown) if each.tag == "h1" and _is_the_title(each))
    sized = [each for each in shown[next(titles, 0) :] if each.tag != "h1" and _by_size(each)]
    return [each for each in sized[:_MOST_EXAMINED] if not _is_in_furniture(each)]


def _is_the_title(heading: HtmlElement) -> bool:
    return title_of(heading.text_content().strip()[:_LONGEST_NAME]) in PRIVACY


def _by_size(element: HtmlElement) -> Picture:
    names = " ".join(element.get(name, "")[:_LONGEST_NAME] for name in ("src", "class", "id"))
    is_inline = names.startswith("data:")
    if _DECORATION.search(names[_LONGEST_NAME:] if is_inline else names):
        return Picture.NONE
    if element.tag == "svg" and sum(1 for _ in element.iter("path", "use")) < _OUTLINED_LETTERS:
        return Picture.NONE
    width, height = _side(element, "width"), _side(element, "height")
    if (
        any(0 < side < _LEAST_SIDE for side in (width, height))
        or width > _WIDEST_RATIO * height > 0
    ):
        return Picture.NONE
    return Picture.PAGE_SIZED if height >= max(width, _PAGE_HEIGHT) else Picture.POSSIBLE


def _side(element: HtmlElement, name: str) -> int:
    """In pixels, or 0 if the markup does not say."""
    styled = re.search(_PIXELS.format(name), element.get("style", "")[:500])
    stated = styled[1] if styled else element.get(name, "").removesuffix("px")[:6]
    return int(stated) if stated.isdecimal() else 0


def _is_in_furniture(element: HtmlElement) -> bool:
    """A slider is not: a policy's pages may be its slides."""
    return any(
        zone_of(outer) >= Zone.FRAME or outer.tag == "header" or _leads_elsewhere(outer)
        for outer in element.iterancestors()
    )


def _leads_elsewhere(element: HtmlElement) -> bool:
    """As a logo or a badge does. A page's picture links only to a larger copy of itself."""
    return element.tag == "a" and not _ENLARGES.search(element.get("href", "#"))
