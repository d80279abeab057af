"""From a site's checks to its stored history: find the versions, assess them, write them.

Call these through `assessing.write_judged`, so that the model does not run in the transaction.
"""

from collections.abc import Sequence

from sqlalchemy import update

from db import tables as t
from monitor.history.derive import History
from monitor.history.storing import hold_sites, write_histories
from monitor.history.texts import Texts
from monitor.inspections.storing import follow_policies
from monitor.pipeline.assessing import assess_versions
from monitor.pipeline.rereading import require_readings


def rebuild(texts: Texts, site_id: int) -> History:
    hold_sites(texts.connection, [site_id])
    return rebuild_held(texts, [site_id])[site_id]


def rebuild_held(texts: Texts, site_ids: Sequence[int]) -> dict[int, History]:
    """For at most a few hundred sites, after `hold_sites`."""
    if not site_ids:
        return {}
    require_readings(texts, site_ids)
    histories = {site_id: History.load(texts, site_id) for site_id in site_ids}
    assess_versions(*histories.values())
    write_histories(texts.connection, histories)
    theirs = update(t.visits).where(t.visits.c.site_id.in_(site_ids))
    texts.connection.execute(theirs, {"edition_id": texts.edition.id})
    follow_policies(texts, site_ids)
    return histories
