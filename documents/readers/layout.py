"""A page as lines of text, and the nested boxes that hold them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from lxml.html import HtmlElement

from documents.document import Block


@dataclass(slots=True, eq=False)
class Box:
    """A block element, and the lines that it holds."""

    element: HtmlElement
    parent: "Box | None"
    start: int
    stop: int = 0

    @property
    def span(self) -> range:
        return range(self.start, self.stop)

    def outwards(self) -> Iterator["Box"]:
        """This box, then each one around it."""
        box: Box | None = self
        while box is not None:
            yield box
            box = box.parent


@dataclass(slots=True, eq=False)
class Line:
    block: Block
    box: Box
    link: str | None = None  # where it leads, if it is little more than a link; "" for a button


class Layout(NamedTuple):
    lines: list[Line]
    boxes: list[Box]  # those that hold a line, each after the boxes inside it
