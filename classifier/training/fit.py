"""A support vector machine for each key, calibrated on policies that it was not trained on."""

import zlib
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from classifier.catalogue import ITEMS
from classifier.labelled import Policy
from classifier.training.examples import UNKNOWN, Examples, Targets, targets
from classifier.verdicts import features
from classifier.verdicts.judged import WINDOW_DOUBT
from classifier.verdicts.labels import LABELS
from classifier.verdicts.scorer import Floats, Scorer, with_implied

FOLDS = 3
STEPS = FOLDS + 2
_REGULARISATION = 0.2
_KEY_FREEDOM = 0.25  # how far one key's threshold may stray from the common one
_ENOUGH_TO_CALIBRATE = 300  # verdicts
_USUAL_SLOPE, _USUAL_OFFSET = 5.0, 1.0


def fit(policies: Sequence[Policy], report: Callable[[int, int], None] = lambda *_: None) -> Scorer:
    examples = Examples(policies)
    labels = sentence_labels(examples)
    report(1, STEPS)
    folds = np.array([zlib.crc32(policy.family.encode()) % FOLDS for policy in policies])
    whole = np.array([policy.is_whole for policy in policies])
    margins = np.zeros(labels.shape, np.float32)
    for fold in range(FOLDS):
        held = (whole & (folds == fold))[examples.policy]
        weights, bias = _machines(examples, np.where(held[:, None], UNKNOWN, labels))
        margins[held] = with_implied(examples.matrix[held] @ weights + bias)
        report(2 + fold, STEPS)
    margins[examples.is_window] -= WINDOW_DOUBT / _USUAL_SLOPE
    slope, offsets = _calibration(policies, examples, margins)
    weights, bias = _machines(examples, labels)
    report(STEPS, STEPS)
    return Scorer(examples.vocabulary, weights * slope, bias * slope + offsets, features.digest())


def sentence_labels(examples: Examples) -> Targets:
    """Which sentences of a longer line state its keys is judged by a first, rough model."""
    undecided = (examples.of_line == 1) & examples.shares_line[:, None]
    labels = np.where(undecided, UNKNOWN, examples.of_line)
    windows = examples.is_window[:, None]
    weights, bias = _machines(examples, np.where(windows, UNKNOWN, labels))
    margins = np.where(windows, -np.inf, examples.matrix @ weights + bias)
    best = _best_of(margins, examples.line)[examples.line]
    return np.where(undecided & ((margins == best) | (margins > 0)), 1, labels)


def _machines(examples: Examples, labels: Targets) -> tuple[Floats, Floats]:
    weights = np.zeros((examples.matrix.shape[1], len(LABELS)), np.float32)
    bias = np.zeros(len(LABELS), np.float32)
    for column, stated in enumerate(labels.T):
        known = stated != UNKNOWN
        if len(set(stated[known].tolist())) < 2:
            bias[column] = 1 if stated.max() == 1 else -1
            continue
        matrix = examples.matrix[known]
        relevance = _relevance(matrix, stated[known] == 1)
        matrix.data *= relevance[matrix.indices]
        machine = LinearSVC(
            C=_REGULARISATION, dual=True, tol=0.1, class_weight={0: 1, 1: 3}, random_state=0
        ).fit(matrix, stated[known], examples.weight[known])
        weights[:, column], bias[column] = machine.coef_[0] * relevance, machine.intercept_[0]
    return weights, bias


def _relevance(matrix: csr_matrix, stated: NDArray[np.bool_]) -> NDArray[np.float64]:
    """A feature that alone tells the classes apart is held back less (Wang and Manning, 2012)."""
    share, width = stated.mean(), matrix.shape[1]
    among_stated = np.bincount(matrix[stated].indices, minlength=width)
    among_rest = np.bincount(matrix.indices, minlength=width) - among_stated
    ratio = (among_stated / share + 4) / (among_rest / (1 - share) + 4)
    return np.asarray(np.sqrt(np.abs(np.log(ratio)) + 0.3))


def _calibration(
    policies: Sequence[Policy], examples: Examples, margins: Floats
) -> tuple[np.float32, Floats]:
    """From the margin of a policy's best sentence to the log-odds that it states the key."""
    best = _best_of(margins, examples.policy)
    present = [policies[n] for n in np.unique(examples.policy)]
    verdicts = targets(policy.verdicts for policy in present)[:, : len(ITEMS)]
    whole = np.array([policy.is_whole for policy in present])
    rows, columns = np.nonzero((verdicts != UNKNOWN) & whole[:, None])
    if len(rows) < _ENOUGH_TO_CALIBRATE:
        return np.float32(_USUAL_SLOPE), np.full(len(LABELS), _USUAL_OFFSET, np.float32)
    inputs = np.c_[best[rows, columns], np.eye(len(LABELS))[columns] * _KEY_FREEDOM]
    trust = np.array([policy.weight for policy in present])[rows] ** 3
    line = LogisticRegression(C=10).fit(inputs, verdicts[rows, columns], trust / trust.max())
    offsets = line.intercept_[0] + line.coef_[0, 1:] * _KEY_FREEDOM
    return np.float32(line.coef_[0, 0]), offsets.astype(np.float32)


def _best_of(margins: Floats, groups: NDArray[np.intp]) -> Floats:
    return np.maximum.reduceat(margins, np.unique(groups, return_index=True)[1])
