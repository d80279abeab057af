"""A printout in the format asked for."""

from typing import Literal

from monitor.rendering.printouts import Printout

Format = Literal["pdf", "docx", "html"]
MEDIA_TYPES = {
    "pdf": "application/pdf",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "html": "text/html",
}


def typeset(printout: Printout, file_format: Format) -> bytes:
    from monitor.rendering.printouts.html import as_html
    from monitor.rendering.printouts.pdf import as_pdf
    from monitor.rendering.printouts.word import as_docx

    return {"pdf": as_pdf, "docx": as_docx, "html": as_html}[file_format](printout)
