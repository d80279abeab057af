"""One site's rows in the tables of its inspections."""

import json
from collections.abc import Iterator

from sqlalchemy import Connection

from db import tables as t
from monitor.inspections.catalogue import OBSERVATIONS
from monitor.inspections.records import load_inspections, own_sites, sighting_of
from monitor.inspections.third_parties import third_parties
from monitor.inspections.views import select_observations
from monitor.research.exports.dictionary import Record
from monitor.research.exports.records import Site
from monitor.settings import Settings


def observations(connection: Connection, site: Site) -> Iterator[Record]:
    for row in connection.execute(select_observations(t.sites.c.id == site.id)):
        evidence = json.dumps(row.evidence, ensure_ascii=False)
        yield row._asdict() | {
            "evidence": evidence,
            "citation": OBSERVATIONS[row.key].citation("en"),
        }


def inspections(settings: Settings, connection: Connection, site: Site) -> Iterator[Record]:
    for visit in load_inspections(connection, site.id):
        seen, own = sighting_of(visit), own_sites(connection, site.id)
        parties = [party for page in seen.pages for party in third_parties(settings).on(page, own)]
        yield {
            "site_id": site.id,
            "at": visit.at,
            "rendered": seen.rendered,
            "pages": [page.url for page in seen.pages],
            "third_parties": sorted({party.host for party in parties}),
            "categories": sorted({party.category for party in parties}),
            "cookies": sorted({cookie.name for cookie in seen.cookies}),
            "banner": seen.banner,
            "fields": sorted(
                {k for page in seen.pages for form in page.forms for k in form.fields}
            ),
            "apps": list(seen.apps),
        }
