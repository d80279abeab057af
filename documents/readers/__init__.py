"""Any file that Marsad reads as blocks, with no judgement of what it says."""

from documents import limits
from documents.document import Block, Document
from documents.errors import Unreadable
from documents.formats import Format, decode, format_of
from documents.snapshot import Part

__all__ = ["Unreadable", "read_blocks", "read_document"]


def read_document(part: Part) -> Document:
    return Document(tuple(read_blocks(part, format_of(part))))


def read_blocks(part: Part, kind: Format) -> list[Block]:
    """Each reader is imported on first use, so that a file pays only for its own format."""
    match kind:
        case "html":
            from documents.html import parse_html
            from documents.readers.main_text import main_text
            from documents.readers.markup import read_layout

            return main_text(read_layout(parse_html(part)))
        case "markdown":
            from documents.readers.markdown import read_markdown

            return read_markdown(_text_of(part))
        case "docx":
            from documents.readers.docx import read_docx

            return read_docx(part.body)
        case "pdf":
            from documents.readers.pdf import read_pdf

            return read_pdf(part.body)
        case "image":
            from documents.readers.image import read_image

            return read_image(part.body)
        case "text":
            from documents.readers.text import read_text

            return read_text(_text_of(part))


def _text_of(part: Part) -> str:
    limits.enforce(part.body.count(b"\n") // 2, limits.BLOCKS, "lines")
    return decode(part.body)
