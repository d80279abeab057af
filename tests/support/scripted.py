"""The shipped model, with its word on chosen edits fixed, so that a test outlives its weights."""

from dataclasses import replace

from classifier import model as models
from classifier.changes.losses import ALERT, DOUBT
from classifier.findings import Comparison, Finding

SURE, DOUBTFUL, NEARLY, HARMLESS = ALERT + 5, (ALERT + DOUBT) / 2, DOUBT - 0.5, DOUBT - 9


class ScriptedModel:
    """`worse` gives the log-odds for an edit's new sentence. `misses` maps a sentence to a key."""

    id = "scripted"

    def __init__(self, store, monkeypatch, worse=(), misses=()):
        self._model, self._worse, self._misses = store.model, dict(worse), dict(misses)
        self.on_compare = lambda: None
        monkeypatch.setattr(models, "load_model", lambda folder: self)
        store.reload_model()

    def assess(self, document):
        assessment = self._model.assess(document)
        missed = (key for text, key in self._misses.items() if text in document.text)
        findings = assessment.findings | dict.fromkeys(missed, Finding(False, 0.9, False))
        return replace(assessment, model_id=self.id, findings=findings)

    def compare(self, *versions):
        self.on_compare()
        return Comparison(tuple(map(self._scripted, self._model.compare(*versions).rewrites)))

    def _scripted(self, rewrite):
        worse = next((self._worse[new] for new in rewrite.new if new in self._worse), None)
        return (
            rewrite if worse is None else rewrite._replace(worse=worse, drops_a_finding=-9, ways=())
        )
