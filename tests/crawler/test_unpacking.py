import gzip
import zlib

import brotli
import pytest

from crawler.reasons import Failure
from crawler.unpacking import unpacked, zstd
from tests.support.policies import policy_html

PAGE = policy_html().encode()
PACKED = {
    "gzip": gzip.compress(PAGE),
    "X-Gzip": gzip.compress(PAGE),
    "deflate": zlib.compress(PAGE),
    " deflate": zlib.compress(PAGE, wbits=-15),
    "br": brotli.compress(PAGE),
    "zstd": zstd.compress(PAGE[:99]) + zstd.compress(PAGE[99:]),
    "gzip, br": brotli.compress(gzip.compress(PAGE)),
}


@pytest.mark.parametrize("encoding", PACKED)
def test_a_body_is_unpacked_whole_or_not_at_all(encoding):
    body = PACKED[encoding]
    assert unpacked(body, encoding, len(PAGE)) == PAGE
    with pytest.raises(Failure, match="cut_off"):
        unpacked(body[: len(body) // 2], encoding, len(PAGE))
    with pytest.raises(Failure, match="over_limit"):
        unpacked(body, encoding, len(PAGE) - 1)


@pytest.mark.parametrize("encoding", [*PACKED, "", "identity", "UTF-8"])
def test_a_body_that_was_unpacked_already_is_kept(encoding):
    assert unpacked(PAGE, encoding, len(PAGE)) == PAGE
