"""Drawing the sample: within each sector, every finding in force has the same chance."""

import random
import secrets
from collections.abc import Collection, Iterator, Sequence
from itertools import compress, groupby
from typing import Any

from sqlalchemy import Connection, Row, func, insert, select

from classifier.catalogue import FINDINGS, ITEMS
from db import tables as t
from documents.errors import InputError
from documents.messages import Message
from monitor.history.bits import BIT
from monitor.history.editions import require_one_edition
from monitor.history.spans import Lens
from monitor.history.texts import Texts, assessed_keys
from monitor.history.views import IS_SITE, SITES_NOW
from monitor.store import Store
from monitor.trends.observations import observe

PER_SECTOR = 30
SEEDS = 2**31
_LONGEST_NAME = 64


def draw_audit(
    store: Store,
    name: str,
    per_sector: int = PER_SECTOR,
    seed: int | None = None,
    keys: Collection[str] = (),
) -> int:
    """From `keys`, or else the findings. Returns the number of items.

    The same seed on the same findings draws the same sample.
    """
    if not (0 < len(name) <= _LONGEST_NAME and name.isprintable() and name == name.strip()):
        raise InputError(
            Message(
                "an audit's name is 1 to {n} printable character",
                plural="an audit's name is 1 to {n} printable characters",
                n=_LONGEST_NAME,
            )
        )
    seed = secrets.randbelow(SEEDS) if seed is None else seed
    with store.writing() as connection:
        if connection.scalar(select(t.audits.c.id).filter_by(name=name)):
            raise InputError(Message('there is an audit called "{name}" already', name=name))
        require_one_edition(connection)
        chosen, sites = _known_keys(connection, keys), _assessed_sites(store, connection)
        items = list(_sample(sites, chosen or list(FINDINGS), per_sector, random.Random(seed)))
        if not items:
            raise InputError(
                Message(
                    "there is nothing to audit: no listed site has an Arabic policy that was read "
                    "within history.unread_after_days"
                )
            )
        model_id = Texts(store, connection).edition.model_id
        audit = {"name": name, "drawn_at": store.clock.now(), "seed": seed, "model_id": model_id}
        audit_id = connection.scalar(
            insert(t.audits).returning(t.audits.c.id), audit | {"only_keys": chosen or None}
        )
        connection.execute(insert(t.audit_items), [item | {"audit_id": audit_id} for item in items])
    return len(items)


def find_audit(connection: Connection, name: str) -> Row[Any]:
    if audit := connection.execute(select(t.audits).filter_by(name=name)).first():
        return audit
    raise InputError(
        Message('there is no audit called "{name}"; see `marsad audit list`', name=name)
    )


def list_audits(connection: Connection) -> list[dict[str, Any]]:
    """Newest first."""
    counts = (
        func.count(t.audit_items.c.id.distinct()).label("items"),
        func.count(t.audit_labels.c.item_id.distinct()).label("labelled"),
        func.count(t.audit_labels.c.reviewer.distinct()).label("reviewers"),
    )
    joined = t.audits.join(t.audit_items).outerjoin(t.audit_labels)
    query = select(t.audits, *counts).select_from(joined).group_by(t.audits.c.id)
    return [row._asdict() for row in connection.execute(query.order_by(t.audits.c.id.desc()))]


def _known_keys(connection: Connection, keys: Collection[str]) -> list[str]:
    known = assessed_keys(connection)
    if unknown := [key for key in keys if key not in known]:
        raise InputError(
            Message('"{key}" is not an item that the model has assessed', key=unknown[0])
        )
    return [key for key in ITEMS if key in keys]


def _assessed_sites(store: Store, connection: Connection) -> Sequence[Row[Any]]:
    """Those that trends count today: not a policy that is gone, or that was not read lately."""
    seen = observe(connection, store.settings, Lens())
    counted = {site.id for site in compress(seen.sites, seen.at(store.clock.now()).assessed)}
    columns = (*t.sites.c["id", "sector"], *t.versions.c["document", "model_present"])
    query = select(*columns).select_from(SITES_NOW).order_by(t.sites.c.sector, t.sites.c.id)
    in_arabic = query.where(IS_SITE, t.versions.c.model_present.is_not(None))
    return [site for site in connection.execute(in_arabic) if site.id in counted]


def _sample(
    sites: Sequence[Row[Any]], keys: Sequence[str], per_sector: int, chance: random.Random
) -> Iterator[dict[str, Any]]:
    for sector, group in groupby(sites, lambda site: site.sector):
        members = list(group)
        findings = len(members) * len(keys)
        drawn = chance.sample(range(findings), min(per_sector, findings))
        for site, key in ((members[n // len(keys)], keys[n % len(keys)]) for n in sorted(drawn)):
            yield {
                "site_id": site.id,
                "sector": sector,
                "document": site.document,
                "key": key,
                "model_present": bool(site.model_present & BIT[key]),
                "weight": findings / len(drawn),
            }
