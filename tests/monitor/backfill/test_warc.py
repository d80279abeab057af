import gzip
import io
import random

import brotli
import pytest

from crawler.unpacking import zstd
from documents.errors import InputError
from monitor.backfill.warc import import_warcs
from monitor.backfill.warc_records import WarcError, read_records
from tests.support.archives import Past, warc
from tests.support.policies import ENGLISH, policy_html
from tests.support.watching import WatchedSite
from tests.support.web import home_page

SHOP = "https://shop.example.sa"
FIRST = Past("2021-01-05", f"{SHOP}/privacy", policy_html())
SECOND = Past("2022-01-05", f"{SHOP}/privacy", policy_html("breach"))


def packed(copy, encoding, pack):
    return copy._replace(body=pack(copy.content), headers={"Content-Encoding": encoding})


def bring(store, *files):
    return import_warcs(store, [(f"{n}.warc", io.BytesIO(file)) for n, file in enumerate(files)])


@pytest.mark.parametrize(
    "content",
    [
        warc(FIRST, SECOND, gzip=False),
        gzip.compress(warc(FIRST, SECOND, gzip=False)),
        warc(
            FIRST._replace(body=gzip.compress(FIRST.content), headers={"Content-Encoding": "gzip"}),
            SECOND._replace(
                body=b"%x\r\n%s\r\n0\r\n\r\n" % (len(SECOND.content), SECOND.content),
                headers={"Transfer-Encoding": "chunked"},
            ),
        ),
        warc(packed(FIRST, "br", brotli.compress), packed(SECOND, "zstd", zstd.compress)),
    ],
    ids=["plain", "compressed whole", "encoded bodies", "brotli and zstd"],
)
def test_each_way_of_writing_one_gives_the_same_history(store, content):
    site = WatchedSite(store)
    bring(store, content)
    assert [version["regressions"] for version in site.versions] == [[], ["breach"]]
    assert bring(store, warc(FIRST, SECOND)).new_checks == 0


def test_a_body_that_cannot_be_unpacked_is_named_and_the_rest_is_kept(store):
    site = WatchedSite(store)
    cut = packed(SECOND, "zstd", lambda body: zstd.compress(body)[:-40])
    with pytest.raises(InputError, match=f"{SECOND.url} cannot be unpacked"):
        bring(store, warc(FIRST, cut))
    assert [version["regressions"] for version in site.versions] == [[]]


def test_a_revisit_record_lengthens_a_version(store):
    site = WatchedSite(store)
    bring(store, warc(FIRST, FIRST._replace(day="2021-06-01"), revisits=True))
    assert [f"{version['last_seen']:%F}" for version in site.versions] == ["2021-06-01"]


def test_the_files_of_one_crawl_are_read_together(store):
    site = WatchedSite(store)
    totals = bring(store, warc(Past("2021-01-05", f"{SHOP}/", home_page())), warc(FIRST))
    assert (totals.checks, len(site.versions)) == (1, 1)


def test_without_a_home_page_other_policies_are_not_taken_for_versions(store):
    site = WatchedSite(store)
    jobs = Past("2021-06-05", f"{SHOP}/careers/privacy", policy_html("rights"))
    bring(store, warc(FIRST, jobs, Past("2021-01-05T09:00", f"{SHOP}/e/privacy", ENGLISH), SECOND))
    assert {version["policy_url"] for version in site.versions} == {f"{SHOP}/privacy"}


def test_a_neighbours_page_on_a_platform_is_not_the_shops(store):
    shop = WatchedSite(store, "https://salla.sa/nada")
    own = Past("2021-01-05", "https://salla.sa/ar/nada/privacy", policy_html())
    bring(store, warc(own, SECOND._replace(url="https://salla.sa/ar/ward/privacy")))
    assert [version["policy_url"] for version in shop.versions] == [own.url]


@pytest.mark.parametrize("compressed", [True, False])
def test_a_file_that_is_cut_off_is_an_error_and_what_was_whole_stays(store, compressed):
    site = WatchedSite(store)
    no_link = Past("2021-09-01", f"{SHOP}/", home_page(""))
    whole = warc(FIRST, no_link, SECOND, gzip=compressed)
    with pytest.raises(InputError, match=r"0\.warc is cut off"):
        bring(store, whole[:-300])
    assert (len(site.versions), site.status["state"]) == (1, "ok")
    bring(store, whole)
    assert len(site.versions) == 2


def test_an_altered_record_is_not_imported(store):
    site = WatchedSite(store)
    altered = warc(FIRST, gzip=False).replace(b" 30 ", b" 90 ")
    with pytest.raises(InputError, match="does not match its digest"):
        bring(store, altered)
    assert site.versions == []


@pytest.mark.parametrize("content", [b"", policy_html().encode(), b"PK\x03\x04" + bytes(99)])
def test_what_is_no_warc_file_is_refused(store, content):
    with pytest.raises(InputError, match="is not a WARC file"):
        bring(store, content)


def test_an_archive_of_other_sites_is_refused(store):
    WatchedSite(store, "https://another.example.sa")
    with pytest.raises(InputError, match="no page of a listed site"):
        bring(store, warc(FIRST))


def test_limits_hold_after_unpacking(store):
    site = WatchedSite(store)
    huge = SECOND._replace(body=SECOND.body + " " * 3_000_000)
    store.settings.crawl.max_bytes = 100_000
    with pytest.raises(InputError, match=r"privacy is larger than crawl\.max_bytes"):
        bring(store, warc(FIRST, huge))
    store.settings.backfill.max_warc_bytes = 1_000_000
    with pytest.raises(InputError, match="unpacks to more than"):
        bring(store, warc(huge))
    with pytest.raises(InputError, match="is larger than backfill"):
        bring(store, warc(huge, gzip=False))
    assert len(site.versions) == 1


def test_a_header_that_never_ends_is_not_read_into_memory():
    file = io.BytesIO(b"WARC/1.0\r\n" + b"x" * 20_000_000)
    with pytest.raises(WarcError):
        list(read_records(file, 10**9, 10**6))


@pytest.mark.parametrize("compressed", [True, False])
def test_damage_anywhere_never_gives_a_wrong_page(compressed):
    whole, chance = warc(FIRST, SECOND, gzip=compressed), random.Random(6)
    for _ in range(400):
        place = chance.randrange(len(whole))
        rest = chance.choice([b"", chance.randbytes(1) + whole[place + 1 :], whole[place + 9 :]])
        try:
            for record in read_records(io.BytesIO(whole[:place] + rest), 10**7, 10**6):
                assert record.page.body in (FIRST.content, SECOND.content)
        except WarcError:
            continue


def test_a_cut_at_any_place_within_a_record_is_noticed():
    small = FIRST._replace(body="<p>نص</p>")
    start, whole = len(warc(gzip=False)), warc(small, gzip=False)
    for end in range(start + 1, len(whole) - len("\r\n\r\n")):
        with pytest.raises(WarcError):
            list(read_records(io.BytesIO(whole[:end]), 10**7, 10**6))
