"""What a pass asked of the web: its requests, and its retries by reason."""

from collections import Counter

from sqlalchemy import select, update

from crawler.jobs import Traffic
from db import tables as t
from monitor.store import Store


def add_traffic(store: Store, pass_id: int, traffic: Traffic) -> None:
    """Several workers may add to one pass, so the first statement takes its row's lock."""
    of_the_pass = update(t.passes).filter_by(id=pass_id)
    with store.writing(flush=False) as connection:
        connection.execute(of_the_pass.values(requests=t.passes.c.requests + traffic.requests))
        earlier = connection.scalar(select(t.passes.c.retries).filter_by(id=pass_id))
        connection.execute(of_the_pass.values(retries=dict(Counter(earlier) + traffic.retries)))
