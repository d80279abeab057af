import hashlib
import io
import re
import zlib
from zipfile import ZipFile

import lxml.html
import pytest
from sqlalchemy import update
from warcio.archiveiterator import ArchiveIterator

from db import tables as t
from documents.errors import InputError
from monitor.backfill.warc import import_warcs
from monitor.regulator.evidence.pack import write_pack
from tests.support.outcomes import HOSTILE, IMPLIED_CONSENT
from tests.support.policies import policy_html
from tests.support.stores import open_store
from tests.support.watching import NO_POLICY, WatchedSite

OLD, NEW = policy_html(), policy_html("breach", extra=f"نجمع بياناتك {HOSTILE}")


def pack_of(site, folder, language="en"):
    sha256 = write_pack(site.store, site.id, file := folder / "pack.zip", language)
    assert sha256 == hashlib.sha256(file.read_bytes()).hexdigest()
    with ZipFile(file) as pack:
        return {name: pack.read(name) for name in pack.namelist()}


def test_every_file_can_be_checked_and_the_pages_are_as_received(any_store, tmp_path):
    WatchedSite(any_store, "https://other.example.sa").see(policy_html("rights"))
    files = pack_of(WatchedSite(any_store).see(OLD, NEW, NEW), tmp_path)
    sums = dict(line.split("  ")[::-1] for line in files.pop("SHA256SUMS").decode().splitlines())
    assert sums == {name: hashlib.sha256(body).hexdigest() for name, body in files.items()}
    records = ArchiveIterator(io.BytesIO(files["snapshots.warc.gz"]), check_digests="raise")
    assert [record.content_stream().read().decode() for record in records] == [OLD, NEW]
    assert files[f"pages/{hashlib.sha256(OLD.encode()).hexdigest()}.bin"].decode() == OLD
    assert "\n-تسرب البيانات\n" in files["diffs/1-2.diff"].decode()
    assert b"other.example" not in b"".join(files.values())


@pytest.mark.parametrize("language", ["ar", "en"])
def test_the_summary_shows_what_was_lost_and_runs_nothing(store, tmp_path, language):
    site = WatchedSite(store, name=HOSTILE).see(OLD, NEW, NEW)
    page = lxml.html.fromstring(pack_of(site, tmp_path, language)["summary.html"])
    assert "تسرب" in "".join(page.xpath("//del/text()"))
    assert (page.xpath("//script"), HOSTILE in page.findtext(".//h1")) == ([], True)


def test_a_loss_that_one_fetch_alone_showed_is_told_as_such(store, tmp_path):
    files = pack_of(WatchedSite(store).see(OLD, NEW, OLD), tmp_path)
    assert "Missing, but not on the next fetch" in files["summary.html"].decode()


def test_the_summary_quotes_each_concern_beside_its_article(store, tmp_path):
    site = WatchedSite(store).see(policy_html(extra=IMPLIED_CONSENT))
    page = lxml.html.fromstring(pack_of(site, tmp_path)["summary.html"])
    rows = [" | ".join(cell.text_content() for cell in row) for row in page.iter("tr")]
    assert any(
        re.match(rf"Use is taken.*11\(1\) \| Found.*{IMPLIED_CONSENT}", r, re.S) for r in rows
    )
    assert any(row.startswith("Names the PDPL") for row in rows)


def test_its_warc_gives_another_marsad_the_same_versions(store, tmp_path):
    site = WatchedSite(store).see(OLD, NEW, NEW)
    with open_store(tmp_path / "other") as other:
        other.clock, copy = store.clock, WatchedSite(other)
        import_warcs(other, [("x", io.BytesIO(pack_of(site, tmp_path)["snapshots.warc.gz"]))])
        assert [v["snapshot"] for v in copy.versions] == [v["snapshot"] for v in site.versions]


def test_a_site_with_no_policy_has_its_checks_as_evidence(store, tmp_path):
    site = WatchedSite(store)
    with pytest.raises(InputError, match="not been checked"):
        pack_of(site, tmp_path)
    assert b"no_policy" in pack_of(site.see(NO_POLICY), tmp_path)["checks.csv"]


@pytest.mark.parametrize("stored", [zlib.compress(b"forged"), b"not compressed"])
def test_a_page_that_no_longer_matches_its_hash_is_never_vouched_for(store, tmp_path, stored):
    site = WatchedSite(store).see(OLD)
    with store.writing() as connection:
        connection.execute(update(t.blobs), {"compressed": stored})
    with pytest.raises(InputError, match="damaged"):
        pack_of(site, tmp_path)
    assert not (tmp_path / "pack.zip").exists()
