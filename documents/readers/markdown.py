"""Markdown, read by way of the HTML that it stands for."""

import re
import textwrap

from markdown_it import MarkdownIt

from documents.document import Block
from documents.html import parse_markup
from documents.readers.blocks import infer_headings
from documents.readers.markup import read_layout

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(?=[\w-]+:)(.*?)^---[ \t]*$", re.S | re.M)
_FIELD = re.compile(r"^([\w-]+):[ \t]*(?:[|>][+-]?)?", re.M)
_ATTRIBUTES = re.compile(r"\{:[^{}\n]*\}|\{ ?#[\w-]+ ?\}")
_BROKEN_LINK = re.compile(r"\] +\]?\((?=https?:|#)")
_RENDERER = MarkdownIt("commonmark", {"breaks": True}).enable("table").disable("code")
_SOFT_WRAP = re.compile(r"(?<=[^\s.:؟?!>])<br />\n(?!<strong>|[•\d])")


def read_markdown(text: str) -> list[Block]:
    text = _ATTRIBUTES.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    text = text.replace("\xa0", " ")  # after a "#" or "-" it would undo the heading or the list
    text = _BROKEN_LINK.sub("](", text)
    text = _FRONT_MATTER.sub(lambda found: _prose_fields(found[1]), text)
    markup = _SOFT_WRAP.sub(_join_if_wrapped, _RENDERER.render(text))
    blocks = [line.block for line in read_layout(parse_markup(markup)).lines]
    return blocks if any(block.kind == "heading" for block in blocks) else infer_headings(blocks)


def _join_if_wrapped(found: re.Match[str]) -> str:
    length = found.start() - found.string.rfind("\n", 0, found.start())
    return " " if 55 <= length <= 125 else found[0]


def _prose_fields(front_matter: str) -> str:
    """Site generators keep titles, and sometimes whole translations, among the settings."""
    _, *fields = _FIELD.split(front_matter)
    kept = []
    for name, value in zip(fields[::2], fields[1::2], strict=True):
        prose = textwrap.dedent(value).strip().strip("\"'")
        if name.endswith("title"):
            kept.append(f"# {prose}")
        elif name.endswith(("header", "text", "body", "content")):
            kept.append(prose)
    return "\n\n".join(kept) + "\n"
