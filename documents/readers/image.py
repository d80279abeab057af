"""A photograph or screenshot of a text, read by OCR."""

import io

from PIL import Image, ImageOps, ImageSequence

from documents import limits
from documents.document import Block
from documents.errors import Unreadable
from documents.readers.ocr import read_picture
from documents.readers.printed import Page, paragraphs

_PAGE_WIDTH = 595  # points
_LEAST_WIDTH = 1800  # pixels; Tesseract misreads letters at a screen's size
_MOST_ENLARGED = 2


def read_image(body: bytes) -> list[Block]:
    try:
        with Image.open(io.BytesIO(body)) as file:
            limits.enforce(getattr(file, "n_frames", 1), limits.SCANNED_PAGES, "scanned pages")
            return paragraphs([_read(frame) for frame in ImageSequence.Iterator(file)])
    except Image.DecompressionBombError as error:
        raise Unreadable("over_limit") from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise Unreadable("damaged_file") from error


def _read(frame: Image.Image) -> Page:
    limits.enforce(frame.width * frame.height, limits.PIXELS, "pixels")
    upright = ImageOps.exif_transpose(frame).convert("RGBA")
    grey = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert("L")
    if grey.width < _LEAST_WIDTH:
        grey = ImageOps.scale(grey, min(_LEAST_WIDTH / grey.width, _MOST_ENLARGED))
    return read_picture(grey, grey.width / _PAGE_WIDTH)
