"""Keeping what shows that a site has no policy: the addresses tried, and the home page."""

import hashlib
import zlib
from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import Connection, delete, insert

from crawler.jobs import Result
from db import tables as t


def keep_fruitless_searches(
    connection: Connection, results: Iterable[Result], now: datetime
) -> None:
    """Each replaces the site's last, as home pages change daily and the checks remain."""
    rows = [
        {
            "site_id": result.site_id,
            "at": now,
            "trail": result.trail,
            "url": home.url,
            "headers": dict(home.headers),
            "sha256": hashlib.sha256(home.body).hexdigest(),
            "compressed": zlib.compress(home.body),
        }
        for result in results
        if (home := result.home)
    ]
    if rows:
        earlier = t.fruitless_searches.c.site_id.in_([row["site_id"] for row in rows])
        connection.execute(delete(t.fruitless_searches).where(earlier))
        connection.execute(insert(t.fruitless_searches), rows)
