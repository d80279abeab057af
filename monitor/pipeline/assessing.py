"""The step between a stored document and its history: running the model on what is new.

Comparing two versions can take seconds, so it is not done while other writers wait.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import pairwise
from typing import TYPE_CHECKING, TypeVar

from sqlalchemy import Connection

from classifier.findings import Assessment
from documents.document import Document
from documents.errors import InputError
from documents.messages import Message
from documents.reading import READER_VERSION
from monitor.history.derive import History
from monitor.history.editions import Edition, announced_edition
from monitor.history.judgements import Judgements, Unjudged, Wanted
from monitor.history.texts import Texts
from monitor.pipeline.rereading import Unread, read_again
from monitor.store import Store

if TYPE_CHECKING:
    from classifier.model import Model

T = TypeVar("T")


def write_judged(
    store: Store,
    work: Callable[[Texts], T],
    ready: Mapping[str, Assessment] | None = None,
    flush: bool = True,
) -> T:
    """Do `work` in one transaction. If it needs the model or the reader, run that and try again.

    `ready` holds assessments by document, from `preparing`.
    """
    made = Judgements({(sha256, one.model_id): one for sha256, one in (ready or {}).items()})
    while True:
        try:
            with store.writing(flush) as connection:
                texts = Texts(store, connection, _edition_to_follow(connection), made)
                return work(texts)
        except Unjudged as missing:
            _run_model(store, texts.edition.model_id, missing.wanted, made)
        except Unread as missing:
            read_again(store, texts.edition, missing.snapshots)


def _edition_to_follow(connection: Connection) -> Edition | None:
    """Any process can load its model, but only its own release has its reader and rules."""
    edition = announced_edition(connection)
    if edition and not (edition.reader == READER_VERSION and edition.is_of_this_release):
        raise InputError(
            Message("another release of Marsad is using this store; stop the older one")
        )
    return edition


def assess_versions(*histories: History) -> None:
    """Store all that these histories need from the edition's model. They share one `Texts`."""
    while wanted := [one for history in histories for one in _wanted_by(history)]:
        texts = histories[0].texts
        if texts.is_tried_again:
            raise Unjudged(wanted)
        _run_model(texts.store, texts.edition.model_id, wanted, texts.made)


def _wanted_by(history: History) -> Iterator[Wanted]:
    """The usual ones are asked for together. The rest show only as the history is worked out."""
    texts = history.texts
    versions = [version for version in history.timeline.versions if version.in_arabic]
    steps = [(old.document, new.document) for old, new in pairwise(versions) if old.era == new.era]
    wanted = [
        (version.document,) for version in versions if not texts.is_assessed(version.document)
    ]
    if lacking := [*wanted, *(step for step in steps if not texts.is_compared(*step))]:
        yield from (texts.wanted(*documents) for documents in lacking)
        return
    try:
        _ = history.changes, history.by_model.still_standing
    except Unjudged as missing:
        yield from missing.wanted


def _run_model(store: Store, model_id: str, wanted: Iterable[Wanted], made: Judgements) -> None:
    model = _model_of(store, model_id)

    def assessed(document: Document, known: Assessment | None) -> tuple[Document, Assessment]:
        key = document.sha256, model_id
        if not known and key not in made.assessments:
            made.assessments[key] = model.assess(document)
        return document, known or made.assessments[key]

    for one in wanted:
        for (old, was), (new, now) in pairwise([assessed(*side) for side in one]):
            if (step := (old.sha256, new.sha256, model_id)) not in made.comparisons:
                made.comparisons[step] = model.compare(old, was, new, now)


def _model_of(store: Store, model_id: str) -> "Model":
    if store.model.id != model_id:
        store.reload_model()
    if store.model.id != model_id:
        raise InputError(
            Message("the history was assessed by another model; run `marsad reassess`")
        )
    return store.model
