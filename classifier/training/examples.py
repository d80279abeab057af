"""Labelled policies as a matrix with a row for each sentence, and each window of a long one."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from classifier.labelled import Labels, Policy
from classifier.verdicts.features import features, passage
from classifier.verdicts.judged import windows_of
from classifier.verdicts.labels import LABELS
from classifier.verdicts.scorer import columns_of, with_implied

UNKNOWN = -1
_WINDOW_WEIGHT = 0.3
_ONLY_BY_ITEMS = np.array(
    [k.startswith(("right_", "contact", "withdraw", "storage")) for k in LABELS]
)
Targets = NDArray[np.int8]  # 1, 0 or UNKNOWN, by key


def targets(labels: Iterable[Labels]) -> Targets:
    given = np.array([_targets(one) for one in labels], np.int8)
    unknown = with_implied(np.abs(given)) == 1
    return np.where(with_implied(given) == 1, 1, -unknown.astype(np.int8))


@lru_cache(maxsize=4096)
def _targets(labels: Labels) -> list[int]:
    return [1 if key in labels.present else -(key in labels.unknown) for key in LABELS]


class Examples:
    def __init__(self, policies: Sequence[Policy]) -> None:
        lines = [(n, line) for n, policy in enumerate(policies) for line in policy.lines()]
        lengths = [len(line.sentences) for _, line in lines]
        said = [one for _, line in lines for one in line.sentences]
        parts = [[whole, *windows_of(whole)] for whole in map(passage, said)]
        found = features([part for of_sentence in parts for part in of_sentence])
        self.sentences = said
        # For each row:
        sentence = np.repeat(np.arange(len(said)), list(map(len, parts)))
        self.is_window = np.diff(sentence, prepend=-1) == 0
        self.line = np.repeat(np.arange(len(lines)), lengths)[sentence]
        self.policy = np.array([n for n, _ in lines])[self.line]
        self.shares_line = np.array(lengths)[self.line] > 1
        self.weight = np.array([policy.weight for policy in policies])[self.policy]
        self.weight[self.is_window] *= _WINDOW_WEIGHT
        self.of_line = targets(line.labels for _, line in lines)[self.line]
        # A lead-in is often labelled with what only its items state, and a window may miss it.
        leads_in = np.array([one.text.endswith(":") for one in said])[sentence]
        unsure = leads_in[:, None] & _ONLY_BY_ITEMS | self.is_window[:, None]
        self.of_line[unsure & (self.of_line == 1)] = UNKNOWN

        in_sentences = found.numbers[~self.is_window.repeat(np.diff(found.starts))]
        numbers, counts = np.unique(in_sentences, return_counts=True)
        self.vocabulary = np.append(0, numbers[counts > 2])
        columns = columns_of(found.numbers, self.vocabulary)
        self.matrix = csr_matrix((found.values * (columns > 0), columns, found.starts), dtype=float)
        self.matrix.eliminate_zeros()
