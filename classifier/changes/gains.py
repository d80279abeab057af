"""Changes for the better, other than a finding gained."""

from collections.abc import Iterator

from classifier.catalogue import CONCERNS
from classifier.changes.edit import Edit
from classifier.changes.losses import DOUBT
from classifier.changes.reach import trends
from classifier.findings import Change, Comparison
from classifier.vagueness import turned_vague
from classifier.verdicts.judged import NEGLIGIBLE


def find_gains(edit: Edit, comparison: Comparison) -> list[Change]:
    old, new = edit.old.assessment, edit.new.assessment
    found = [*_concerns_gone(edit), *_narrower(edit, comparison)]
    for now, was in turned_vague(new.data_clauses, old.data_clauses):
        if edit.rewords(was.text, now.text):
            found.append(Change("vagueness", "improvement", (was.text,), (now.text,)))
    return list({change.key: change for change in found}.values())


def _concerns_gone(edit: Edit) -> Iterator[Change]:
    for key in CONCERNS:
        was, now = edit.old.assessment.findings[key], edit.new.assessment.findings[key]
        is_gone = not now.reviewed and now.confidence >= 1 - NEGLIGIBLE and not now.present
        if was.present and is_gone and not any(map(edit.keeps, was.evidence)):
            yield Change(key, "improvement", was.evidence)


def _narrower(edit: Edit, comparison: Comparison) -> Iterator[Change]:
    for rewrite in comparison.rewrites:
        if rewrite.worse < DOUBT and not rewrite.is_insertion:
            for way, trend in trends(edit, rewrite.old, rewrite.new).items():
                if trend < 0:
                    yield Change(way, "improvement", (rewrite.old,), rewrite.new[:1])
