"""Starting to use a new reader, model or set of rules, and seeing that the history follows."""

from collections.abc import Callable
from contextlib import suppress

from sqlalchemy import Connection, delete, insert, select, update

from db import tables as t
from db.locks import exclusive
from documents.reading import READER_VERSION
from monitor.history.editions import Edition, announced_edition, edition_of_site, editions_in_use
from monitor.history.side_documents import is_of_site
from monitor.history.texts import Texts
from monitor.pipeline.assessing import write_judged
from monitor.pipeline.reassessor import Reassessment, Reassessor
from monitor.pipeline.rebuild import rebuild
from monitor.runtime.progress import Progress, silent
from monitor.store import Store


class _Taken(Exception):
    pass


def _leave() -> None:
    raise _Taken


def _go_on() -> None:
    pass


def announce(store: Store) -> Edition:
    """Call before adding checks: whatever is written next follows this program's edition."""
    if edition := own_if_announced(store):
        return edition
    with exclusive(store.engine, "announce"), store.writing() as connection:
        own, old = _own_edition(store), announced_edition(connection)
        if own != old:
            _add(store, connection, own, old)
    return announce(store)


def own_if_announced(store: Store) -> Edition | None:
    with store.reading() as connection:
        announced = announced_edition(connection)
    if announced != _own_edition(store):
        store.reload_model()
    return announced if announced == _own_edition(store) else None


def is_under_way(store: Store) -> bool:
    """Whether some site does not follow the announced edition yet."""
    with store.reading() as connection:
        edition = announced_edition(connection)
        return bool(edition and (not edition.applied or len(editions_in_use(connection)) > 1))


def is_up_to_date(store: Store) -> bool:
    return bool(own_if_announced(store)) and not is_under_way(store)


def bring_up_to_date(store: Store, progress: Progress = silent, wait: bool = False) -> None:
    """Without `wait`, it is left to any other process that is doing it."""
    announce(store)
    if not is_under_way(store):
        return
    with suppress(_Taken), exclusive(store.engine, "reassess", _go_on if wait else _leave):
        if is_under_way(store):  # another process may have just ended it
            Reassessor(store, announce(store), progress).run()


def bring_site_up_to_date(store: Store, site_id: int) -> None:
    """With its further documents. It takes seconds, where the whole history may take hours."""

    def catch_up(texts: Texts) -> None:
        own = select(t.sites.c.id).where(is_of_site(site_id))
        for each in texts.connection.scalars(own.order_by(t.sites.c.id)).all():
            if edition_of_site(texts.connection, each) != texts.edition:
                rebuild(texts, each)

    announce(store)
    if is_under_way(store):
        write_judged(store, catch_up)


def reassess(
    store: Store, progress: Progress = silent, on_wait: Callable[[], None] = _go_on
) -> Reassessment:
    """Even if the history is up to date, which mends whatever is derived."""
    with exclusive(store.engine, "reassess", on_wait):
        return Reassessor(store, announce(store), progress).run()


def _own_edition(store: Store) -> Edition:
    return Edition.of(READER_VERSION, store.model.id, store.settings.history)


def _add(store: Store, connection: Connection, new: Edition, old: Edition | None) -> None:
    what = {"reader": new.reader, "model_id": new.model_id, "rules": new.rules}
    standing = {"started_at": store.clock.now(), "applied": old is None}
    connection.execute(insert(t.editions), what | standing)
    if old and old.reader != new.reader:
        connection.execute(delete(t.dateless_wordings))
        connection.execute(update(t.visits), {"snapshot": None})  # fetch each in full once
