"""The ways to divide policies into training and test sets."""

import random
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from classifier.corpus_files import Policy
from classifier.study.folds import Fold, grouped_folds, shuffled_folds, templates
from classifier.study.policies.options import Options

_EARLY_SHARE = 0.7


class Trial(NamedTuple):
    train: list[Policy]
    test: list[Policy]


class Splits:
    def __init__(self, policies: Sequence[Policy], test: Sequence[Policy], options: Options):
        self.real = [policy for policy in policies if not policy.synthetic]
        self.synthetic = [policy for policy in policies if policy.synthetic]
        self.options = options
        self._test = [policy for policy in test if not policy.synthetic]
        self._templates = templates([p.text for p in self.real], [p.template for p in self.real])
        texts = [policy.text for policy in [*policies, *self._test]]
        self._copies = dict(zip(texts, templates(texts, [None] * len(texts)), strict=True))
        days = sorted(policy.day for policy in self.real if policy.day)
        self.date = options.split_date or (days[int(_EARLY_SHARE * len(days))] if days else None)

    def trials(self, balanced: bool) -> dict[str, list[Trial]]:
        """Only the paper's split balances its test sets. An impossible split is left out."""
        folds = grouped_folds(self._templates, self.options.folds, self.options.seed)
        honest = {
            "real": [_trial(self.real, fold) for fold in folds],
            "date": [_trial(self.real, self._by_date())],
            "test": [self._on_test_file()],
        }
        splits = {
            name: [self._balanced(trial) if balanced else trial for trial in trials]
            for name, trials in honest.items()
            if all(trials[0])
        }
        if self.options.paper_split:
            splits["paper"] = self._as_in_the_paper(balanced)
        return {name: trials[: self.options.first_folds] for name, trials in splits.items()}

    def _as_in_the_paper(self, balanced: bool) -> list[Trial]:
        seed = self.options.seed
        policies = under_sampled(self.real, seed) + self.synthetic if balanced else self.real
        folds = shuffled_folds(len(policies), self.options.folds, seed)
        return [_trial(policies, fold) for fold in folds]

    def _by_date(self) -> Fold:
        early = {n: p.day < self.date for n, p in enumerate(self.real) if p.day and self.date}
        train = [n for n in early if early[n]]
        seen = {self._templates[n] for n in train}
        return Fold(train, [n for n in early if self._templates[n] not in seen])

    def _on_test_file(self) -> Trial:
        return Trial(self._unlike(self.real, self._test), self._test)

    def _balanced(self, trial: Trial) -> Trial:
        kept = under_sampled(trial.train, self.options.seed)
        return Trial(kept + self._unlike(self.synthetic, trial.test), trial.test)

    def _unlike(self, policies: Sequence[Policy], test: Sequence[Policy]) -> list[Policy]:
        tested: set[Hashable] = {self._copies[policy.text] for policy in test}
        return [policy for policy in policies if self._copies[policy.text] not in tested]


def _trial(policies: Sequence[Policy], fold: Fold) -> Trial:
    return Trial([policies[n] for n in fold.train], [policies[n] for n in fold.test])


def under_sampled(policies: Sequence[Policy], seed: int) -> list[Policy]:
    """Cut the commonest label set down to the size of the next."""
    ranked = Counter(policy.labels for policy in policies).most_common(2)
    if len(ranked) < 2:
        return list(policies)
    (commonest, count), (_, next_count) = ranked
    holders = [n for n, policy in enumerate(policies) if policy.labels == commonest]
    dropped = set(random.Random(seed).sample(holders, count - next_count))
    return [policy for n, policy in enumerate(policies) if n not in dropped]
