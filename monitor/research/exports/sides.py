"""One site's rows in the tables of its documents. The other tables are of its main one alone."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from classifier.catalogue import FINDINGS
from monitor.history.bits import BIT
from monitor.history.side_documents import Listed, describe_document
from monitor.research.exports.dictionary import Record
from monitor.research.exports.records import Site

BySite = Mapping[int, list[Listed]]


def documents(listed: BySite, site: Site) -> Iterator[Record]:
    for row in listed[site.id]:
        ids = {"site_id": site.id, "document_id": row.id}
        yield describe_document(row) | ids | {"state": row.state}


def of_sides(
    listed: BySite, records_of: Callable[[Site], Iterable[Record]], site: Site
) -> Iterator[Record]:
    for row in listed[site.id]:
        whose = {"site_id": site.id, "document_id": row.id, "document_kind": row.document_kind}
        for record in records_of(row) if row.side_of else ():
            found = [key for key in FINDINGS if (record.get("present") or 0) & BIT[key]]
            yield record | whose | {"findings": found}
