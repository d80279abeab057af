"""The step between a stored document and its history: running the model on each new version."""

from collections.abc import Mapping

from classifier.findings import Assessment
from documents.document import Document
from documents.errors import InputError
from documents.messages import Message
from monitor.history.derive import History
from monitor.history.texts import Texts

Ready = Mapping[str, Assessment]  # by document, from `preparing`, which saves running the model


def assess_versions(history: History, ready: Ready | None = None) -> None:
    """Store an assessment of each Arabic version that has none by the edition's model."""
    texts = history.texts
    for version in history.timeline.versions:
        if version.in_arabic and not texts.is_assessed(version.document):
            assessment = (ready or {}).get(version.document)
            if assessment is None or assessment.model_id != texts.edition.model_id:
                assessment = _run_model(texts, texts.document(version.document))
            texts.add_assessment(version.document, assessment)


def _run_model(texts: Texts, document: Document) -> Assessment:
    store = texts.store
    if store.model.id != texts.edition.model_id:
        store.reload_model()
    if store.model.id != texts.edition.model_id:
        raise InputError(
            Message("the history was assessed by another model; run `marsad reassess`")
        )
    return store.model.assess(document)
