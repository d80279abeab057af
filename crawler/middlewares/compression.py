"""Compressed answers."""

import struct
import zlib

from scrapy import Request
from scrapy.downloadermiddlewares import httpcompression
from scrapy.exceptions import DecompressionError, IgnoreRequest
from scrapy.http import Response

from crawler.reasons import Failure

_TAIL_BYTES = 2000


class CompressionMiddleware(httpcompression.HttpCompressionMiddleware):
    """Scrapy returns as much of a broken gzip stream as it can, which would be half a policy."""

    async def process_response(self, request: Request, response: Response) -> Request | Response:  # type: ignore[override]
        try:
            decoded = await super().process_response(request, response)
        except IgnoreRequest as error:
            raise Failure("over_limit", "after decompression") from error
        except DecompressionError as error:
            raise Failure("cut_off") from error
        packed, body = response.body, decoded.body
        if packed.startswith(b"\x1f\x8b") and body != packed and not _is_whole(packed, body):
            raise Failure("cut_off")
        return decoded


def _is_whole(packed: bytes, body: bytes) -> bool:
    """Some servers put bytes after the stream's checksum, and some leave the checksum out."""
    checksum = struct.pack("<II", zlib.crc32(body), len(body))
    return checksum in packed or b"</html>" in body[-_TAIL_BYTES:].lower()
