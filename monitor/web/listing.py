"""Ordering and describing sites, for every table of them."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache, partial
from typing import Any, NamedTuple

from classifier.catalogue import CONCERNS, gravity
from monitor.history.bits import to_bits, to_keys
from monitor.history.scoring import scores
from monitor.history.side_documents import side_title
from monitor.history.texts import Texts
from monitor.history.timeline import Standing
from monitor.history.views import status_of
from monitor.regulator.cases.views import cases_of_sites
from monitor.web.filters import Filters, folded
from monitor.web.labels import STANDING_KEYS
from monitor.web.paging import PAGE_SIZE, page_of
from monitor.web.search import best_passage, search_terms
from monitor.web.since import since
from monitor.web.site_cache import Site
from monitor.web.view import Outlook, View

_ASSESSED = int(Standing.ASSESSED)
_STATE_ORDER = {"no_policy": 1, "not_arabic": 2, "ok": 3}
_CONCERNS = to_bits(CONCERNS)
_gravity = cache(gravity)


class Listed(NamedTuple):
    site: Site
    standing: int
    since: datetime  # from when it has been as the filters ask
    merit: tuple[float, int] | None  # its score and Article 12 count, if it is assessed now
    regressed: Sequence[Site]  # its documents that have an open regression


def chosen_sites(view: Outlook, asked: Filters, needing_attention: bool) -> list[Listed]:
    seen = view.cached.seen()
    chosen = list(zip(seen.sites, seen.at(view.now).standing.tolist(), strict=True))
    for keeps in asked.tests(view, needing_attention):
        chosen = [each for each in chosen if keeps(*each)]
    listed = _listed(view, asked, chosen)
    if asked.days:
        listed = [each for each in listed if (view.now - each.since).days >= asked.days]
    listed.sort(key=_ORDERS[asked.sort or ("urgency" if needing_attention else "best")])
    return listed


def list_sites(view: View, asked: Filters, needing_attention: bool = False) -> dict[str, Any]:
    listed = chosen_sites(view, asked, needing_attention)
    shown, paging = page_of(view, listed, asked.page)
    rows: list[dict[str, Any]] = [
        describe_site(view, site) | {"standing": STANDING_KEYS[standing], "since": began}
        for site, standing, began, *_ in shown
    ]
    if asked.text.strip() and len(shown) <= PAGE_SIZE:
        _add_passages(view, asked.text, shown, rows)
    if "csv" in view.request.query_params:
        for row in rows:
            row["side_regressions"] = [k for side in row["side_regressions"] for k in side["keys"]]
    else:
        cases = cases_shown(view, [row["id"] for row in rows])
        for row in rows:
            row["cases"] = [
                {"id": case.id, "status": case.status} for case in cases.get(row["id"], [])
            ]
    return {"filters": asked.model_dump(), "sites": rows, "paging": paging}


def cases_shown(view: View, site_ids: Sequence[int]) -> dict[int, list[Any]]:
    if not view.may("reviewer"):
        return {}
    with view.store.reading() as connection:
        return cases_of_sites(connection, site_ids)


def describe_site(view: View, site: Site) -> dict[str, Any]:
    status = status_of(view.settings, site, view.language, view.cached.assessed)
    return {"id": site.id, **status} | {
        "needs_review": sorted(to_keys(site.needs_review or 0), key=gravity),
        "origin": site.origin,
        "pinned_url": site.pinned_url,
        "archived_at": site.archived_at,
        "side_of": site.side_of,
        "side_document": side_title(site, view.language),
        "side_regressions": [
            {
                "id": side.id,
                "title": side_title(side, view.language),
                "keys": side.regressions.split(),
            }
            for side in view.cached.regressed.get(site.id, ())
            if side.side_of
        ],
    }


def _listed(view: Outlook, asked: Filters, chosen: Sequence[tuple[Site, int]]) -> list[Listed]:
    """A site that is not assessed now is not ranked by a score that it once had."""
    began, regressed = since(view, asked), view.cached.regressed

    @cache
    def merit(present: int) -> tuple[float, int]:
        own = scores(view.settings, present)
        return own["score"], own["article_12"]

    return [
        Listed(
            site,
            standing,
            began(site),
            merit(site.present) if standing == _ASSESSED and site.present is not None else None,
            regressed.get(site.id, ()),
        )
        for site, standing in chosen
    ]


def _concerns(listed: Listed) -> int:
    return (listed.site.present & _CONCERNS).bit_count() if listed.merit else 0


def _by_merit(listed: Listed, sign: int) -> tuple[bool, float, int, int]:
    """Of two equal scores, the one with fewer concerns is the better."""
    score, article_12 = listed.merit or (0, 0)
    return listed.merit is None, sign * score, -sign * _concerns(listed), sign * article_12


def _urgency(listed: Listed) -> tuple[object, ...]:
    """Regressions by legal level, then by state and concerns, and the longest standing first."""
    if listed.regressed:
        gravest = min(_gravity(each.regressions.partition(" ")[0]) for each in listed.regressed)
        return 0, gravest[:2], listed.since
    state = _STATE_ORDER.get(listed.site.state, 4)
    return state, -_concerns(listed), _by_merit(listed, 1), listed.since


_ORDERS: dict[str, Callable[[Listed], Any]] = {
    "urgency": _urgency,
    "best": partial(_by_merit, sign=-1),
    "worst": partial(_by_merit, sign=1),
    "concerns": lambda listed: (-_concerns(listed), _by_merit(listed, 1)),
    "longest": lambda listed: listed.since,
    "name": lambda listed: folded(listed.site.name),
}


def _add_passages(
    view: View, typed: str, shown: Sequence[Listed], rows: list[dict[str, Any]]
) -> None:
    hashes, terms = view.app_state.policy_index.hashes(view.cached), search_terms(typed)
    with view.store.reading() as connection:
        texts = Texts(view.store, connection)
        for (site, *_), row in zip(shown, rows, strict=True):
            found = best_passage(texts.document(site.document), hashes[site.document], terms)
            row["passage"], row["matches"] = found
