"""Word files: the text as it reads with tracked changes accepted, then its notes.

Headers, footers, comments and hidden text are left out.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from lxml import etree

from documents import limits
from documents.document import Block
from documents.errors import Unreadable
from documents.readers.blocks import INFERRED, infer_headings, make_block, table_rows

_Element = etree._Element
_SPACING = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_MAIN_PART = re.compile(r"word/document\d*\.xml")
_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
_BROKEN = (zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError, EOFError, ValueError, OSError)


def read_docx(body: bytes) -> list[Block]:
    try:
        document, styles = _open(body)
    except (*_BROKEN, RuntimeError) as error:
        raise Unreadable("damaged_file", "not a whole DOCX file") from error
    # A text box is stored twice, and moved text stays at its old place too.
    etree.strip_elements(document, "{*}Fallback", "{*}moveFrom", "{*}del", "{*}tabs")
    for mark in document.findall(".//{*}r/{*}rPr/{*}vanish"):
        if _is_on(mark):
            next(mark.iterancestors("{*}r")).clear()
    blocks = list(_blocks(document, styles))
    limits.enforce(len(blocks), limits.BLOCKS, "lines")
    return (
        blocks if sum(block.kind == "heading" for block in blocks) > 1 else infer_headings(blocks)
    )


def _open(body: bytes) -> tuple[_Element, dict[str, str]]:
    with zipfile.ZipFile(io.BytesIO(body)) as archive:
        unzipped = sum(member.file_size for member in archive.infolist())
        limits.enforce(unzipped, limits.UNZIPPED_BYTES, "bytes once unzipped")
        names = archive.namelist()
        main = next(filter(_MAIN_PART.fullmatch, names), None)
        if main is None:
            raise Unreadable("unsupported_format", "a zip file that is not a Word document")
        sheet = archive.read("word/styles.xml") if "word/styles.xml" in names else b"<none/>"
        # Arabic Word gives styles ids such as "1", but always names them in English.
        styles = {
            _attribute(style, "styleId"): _attribute(style.find("{*}name")).lower()
            for style in _parse(sheet).iter("{*}style")
        }
        document = _parse(archive.read(main))
        document.extend(_parse(archive.read(name)) for name in _NOTES if name in names)
        return document, styles


def _parse(xml: bytes) -> _Element:
    limits.enforce(xml.count(b"<") // 2, 5 * limits.ELEMENTS, "elements")
    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False, remove_comments=True))


def _attribute(element: _Element | None, name: str = "val") -> str:
    pairs = element.items() if element is not None else []
    return next((value for key, value in pairs if key.endswith("}" + name)), "")


def _blocks(container: _Element, styles: dict[str, str]) -> Iterator[Block]:
    for child in container.iterchildren("{*}*"):
        match etree.QName(child).localname:
            case "p":
                yield from _paragraph(child, styles)
            case "tbl" if _holds_data(child):
                rows = _rows(child)
                yield from table_rows([[_text(c) for c in row.iter("{*}tc")] for row in rows])
            case _:
                yield from _blocks(child, styles)


def _rows(table: _Element) -> list[_Element]:
    """A template's rows are wrapped in content controls."""
    return [row for row in table.iter("{*}tr") if next(row.iterancestors("{*}tbl")) is table]


def _holds_data(table: _Element) -> bool:
    sizes = [len(cell.findall("{*}p")) for cell in table.iter("{*}tc")]
    return len(sizes) > len(_rows(table)) > 1 and max(sizes) <= 6


def _paragraph(paragraph: _Element, styles: dict[str, str]) -> Iterator[Block]:
    style_id = _attribute(paragraph.find("{*}pPr/{*}pStyle"))
    style = styles.get(style_id, style_id.lower())
    if style.startswith("toc"):
        return
    level = _attribute(paragraph.find("{*}pPr/{*}numPr/{*}ilvl"))
    depth = int(level) + 1 if level.isdecimal() else int(style.startswith(("list b", "list n")))
    rank = _rank(paragraph, style)
    for line in _text(paragraph).split("\n"):
        if block := make_block(line, rank, 0 if rank else depth):
            yield block


def _rank(paragraph: _Element, style: str) -> int:
    if named := re.fullmatch(r"title|heading ?([1-6])", style):
        return int(named[1] or 1)
    runs = [run for run in paragraph.iter("{*}r") if run.findtext("{*}t", "").strip(" :")]
    return INFERRED if runs and all(map(_is_bold, runs)) else 0


def _is_bold(run: _Element) -> bool:
    marks = (*run.iterfind("{*}rPr/{*}b"), *run.iterfind("{*}rPr/{*}bCs"))
    return any(map(_is_on, marks))


def _is_on(mark: _Element) -> bool:
    return _attribute(mark) not in ("0", "false", "off")


def _text(element: _Element) -> str:
    pieces = element.iter("{*}t", "{*}p", *(f"{{*}}{name}" for name in _SPACING))
    names = ((piece, etree.QName(piece).localname) for piece in pieces)
    return "".join((p.text or "") if name == "t" else _SPACING.get(name, "\n") for p, name in names)
