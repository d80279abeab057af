"""Marsad's own method: judge each sentence, and judge a change by the evidence that it took."""

from collections.abc import Sequence
from functools import cache

from classifier import labelled
from classifier.catalogue import CATEGORIES, DISCLOSURES
from classifier.changes import track
from classifier.corpus_files import Policy, Section
from classifier.findings import Comparison
from classifier.labelled import written_policies
from classifier.model import Model, load_model
from classifier.study.policies.judging import Case, Judge, Judgement
from classifier.study.policies.options import Options, with_merged
from classifier.training.fit import fit
from classifier.verdicts.labels import IMPLIED_BY
from documents.document import Block, Document

# If what implies a category were unknown, so would the category be, wherever it is not stated.
_UNLABELLED = labelled.BEYOND_FINDINGS.union(DISCLOSURES).difference(*IMPLIED_BY.values())


def retrained(train: Sequence[Policy], labels: Sequence[str], options: Options) -> Judge:
    return _judge(Model("study", fit([_labelled(p, str(n)) for n, p in enumerate(train)])))


def written(train: Sequence[Policy], labels: Sequence[str], options: Options) -> Judge:
    return _judge(_written_model())


def shipped(train: Sequence[Policy], labels: Sequence[str], options: Options) -> Judge:
    return _judge(load_model())


@cache
def _written_model() -> Model:
    return Model("study", fit(written_policies()))


def _judge(model: Model) -> Judge:
    def verdict(case: Case) -> Judgement:
        before = _document(case.policy)
        assessed = model.assess(before)
        lost = {}
        for label, edited in case.without.items():
            after = _document(edited)
            # Sections are only deleted, so there is no rewording for the edit model to judge.
            step = track(
                [(before, assessed), (after, model.assess(after))], lambda *_: Comparison()
            )
            worse = [change.key for change in step[1].changes if change.is_worse]
            lost[label] = with_merged(frozenset(CATEGORIES.keys() & worse))
        return Judgement(with_merged(assessed.present), lost)

    return lambda cases: [verdict(case) for case in cases]


def _sections(policy: Policy) -> Sequence[Section]:
    return policy.sections or [Section(Block(" ".join(policy.text.split())), policy.labels)]


def _document(policy: Policy) -> Document:
    return Document(tuple(section.block for section in _sections(policy)))


def _labelled(policy: Policy, name: str) -> labelled.Policy:
    unknown = policy.unknown | _UNLABELLED
    return labelled.Policy(
        name,
        _document(policy),
        [labelled.Labels(section.labels, unknown) for section in _sections(policy)],
        labelled.Labels(policy.labels, unknown),
        family=policy.template or name,
        is_whole=not policy.synthetic,
    )
