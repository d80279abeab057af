"""Learning what each sign of an edit is worth, from whole edits that no network was trained on."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from classifier.changes.edit import Edit
from classifier.changes.signs import Signs
from classifier.changes.version import Version
from classifier.changes.weighing import BIAS, weigh
from classifier.model import Model
from classifier.training.revisions import Revision
from classifier.training.trials import Step
from documents.document import Document

_ROUNDS = 6
_REGULARISATION = 1.0
_COSTS = {False: 1.5, True: 1}  # of misjudging a harmless edit, and a worse one
_WEIGHT_OF_A_REVISION, _WEIGHT_OF_A_PATCH = 2, 0.5  # each revision has two patches


class Case(NamedTuple):
    is_worse: bool
    sentences: list[Signs]  # for each that was judged
    weight: float


def cases(model: Model, steps: Iterable[Step], weight: float = 1) -> list[Case]:
    found = (Case(is_worse, _signs(model, old, new), weight) for is_worse, old, new in steps)
    return [case for case in found if case.sentences]


def revision_cases(model: Model, revisions: Iterable[Revision]) -> list[Case]:
    """A patch must be found by itself, and not by a false alarm elsewhere in its revision."""
    found = []
    for one in revisions:
        harmless = _signs(model, one.old, one.new)
        found.append(Case(False, harmless, _WEIGHT_OF_A_REVISION))
        known = {signs["network"] for signs in harmless}
        for patch in one.patches:
            own = [s for s in _signs(model, one.old, patch.document) if s["network"] not in known]
            found.append(Case(bool(patch.key), own, _WEIGHT_OF_A_PATCH))
    return [case for case in found if case.sentences]


def _signs(model: Model, *documents: Document) -> list[Signs]:
    edit = Edit(*(Version(one, model.assess(one)) for one in documents))
    return [one.signs for one in model.comparer.readings(edit)]


def fit_signs(labelled: Sequence[Case]) -> dict[str, float]:
    """An edit is as bad as its worst sentence, so each round learns from those of the last."""
    names = DictVectorizer(sparse=False).fit(one for case in labelled for one in case.sentences)
    rows = [names.transform(case.sentences) for case in labelled]
    weights = names.transform({"network": 1})[0]
    truths = [case.is_worse for case in labelled]
    for _ in range(_ROUNDS):
        worst = np.array([own[(own @ weights).argmax()] for own in rows])
        line = LogisticRegression(C=_REGULARISATION, class_weight=_COSTS, max_iter=1000)
        weights = line.fit(worst, truths, [case.weight for case in labelled]).coef_[0]
    fitted = zip([*names.feature_names_, BIAS], [*weights, *line.intercept_], strict=True)
    return {name: round(float(weight), 2) for name, weight in fitted}


def flagged(labelled: Sequence[Case], least: float) -> tuple[float, ...]:
    """The shares of the worse and of the harmless edits that reach these log-odds."""
    reached = np.array([max(map(weigh, case.sentences)) >= least for case in labelled])
    is_worse = np.array([case.is_worse for case in labelled])
    return reached[is_worse].mean(), reached[~is_worse].mean()
