"""A site's privacy documents. Each but the main one is a further row of `sites`."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, func, select

from crawler.urls import absolute, identity
from db import tables as t
from documents.errors import InputError
from documents.kinds import title_of_kind
from documents.messages import Message
from documents.snapshot import State
from monitor.history.scoring import scores
from monitor.history.views import IS_SITE, SITES_NOW
from monitor.i18n.states import explain_reason
from monitor.settings import Settings

Listed = Row[Any]  # of `documents_by_site`
OWNER = func.coalesce(t.sites.c.side_of, t.sites.c.id)  # the site that a row belongs to
ABOUT_A_DOCUMENT = t.sites.c["side_of", "document_kind", "edition"]
# A further document that is no longer published leaves nothing to put right.
IS_UNPUBLISHED = ~IS_SITE & (t.summaries.c.state == State.NO_POLICY)
IS_REGRESSED = (t.summaries.c.regressions != "") & ~IS_UNPUBLISHED
_DOCUMENTS = (
    select(OWNER.label("site_id"), t.sites.c.id, *ABOUT_A_DOCUMENT, t.sites.c.former_aim)
    .add_columns(*t.summaries.c["policy_url", "versions", "state", "reason", "detail"])
    .add_columns(*t.summaries.c["checked_at", "regressions"], *t.versions.c["language", "present"])
    .select_from(SITES_NOW)
    .where(t.summaries.c.versions > 0)
    .order_by(t.sites.c.id)
)


def documents_by_site(
    connection: Connection, *conditions: ColumnElement[bool]
) -> dict[int, list[Listed]]:
    """Those that have been read. The main one is first."""
    found = defaultdict(list)
    for row in connection.execute(_DOCUMENTS.where(*conditions)):
        found[row.site_id].append(row)
    return found


def with_their_documents(site_ids: Collection[int]) -> ColumnElement[bool]:
    return t.sites.c.id.in_(site_ids) | t.sites.c.side_of.in_(site_ids)


def is_of_site(site_id: int) -> ColumnElement[bool]:
    return with_their_documents([site_id])


def documents_of(connection: Connection, site_id: int) -> list[Listed]:
    return documents_by_site(connection, is_of_site(site_id))[site_id]


def describe_document(row: Listed) -> dict[str, Any]:
    what = {"kind": row.document_kind, "language": row.language, "url": row.policy_url}
    return what | {"versions": row.versions, "main": row.side_of is None}


def standing_of(settings: Settings, row: Listed, language: str) -> dict[str, Any]:
    """`describe_document`, with its latest check and what was found."""
    checked = {"state": row.state, "reason": explain_reason(row.reason, row.detail, language)}
    checked |= {"checked_at": row.checked_at, "regressions": row.regressions.split()}
    return {"id": row.id} | describe_document(row) | checked | scores(settings, row.present)


def side_title(row: Row[Any], language: str) -> str | None:
    """From a row with `ABOUT_A_DOCUMENT`. None for a main document, which goes by its site."""
    return title_of_kind(row.document_kind, row.edition).say(language) if row.side_of else None


def document_named(connection: Connection, site_id: int, name: str | None) -> int:
    """The id of its history. `name` is "main", a kind, a language, both, or an address."""
    if name is None or name.strip().lower() == "main":
        return site_id
    documents = documents_of(connection, site_id)
    named = [row for row in documents if _answers_to(row, name.strip())]
    named = [row for row in named if row.language == "ar"] or named
    if len({row.policy_url for row in named}) == 1:  # the main one may have moved there
        return int(named[-1].id)
    known = "; ".join(f"{d.document_kind}:{d.language} {d.policy_url}" for d in named or documents)
    if named:
        raise InputError(
            Message(
                "{name} names several documents; give the address of one: {known}",
                name=name,
                known=known,
            )
        )
    raise InputError(
        Message("this site has no document {name}; it has: {known}", name=name, known=known or "-")
    )


def _answers_to(row: Listed, name: str) -> bool:
    kind, language = row.document_kind, row.language
    if name.lower() in (kind, f"{kind}:{language}"):
        return True
    if name.lower() in (language, {"en": "english", "ar": "arabic"}.get(language)):
        return bool(row.edition or not row.side_of)
    address = absolute(row.policy_url, name) if row.policy_url and "/" in name else None
    return address is not None and identity(address) == identity(row.policy_url)
