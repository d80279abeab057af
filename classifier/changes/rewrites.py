"""From what was found of each clause to one account of each sentence."""

from collections.abc import Iterable, Sequence

from classifier.changes.clauses import clauses
from classifier.changes.edit import Edit
from classifier.changes.version import Version, letters
from classifier.findings import Rewrite

_UNTOUCHED = -10.0  # the log-odds of a loss in a clause that stands word for word


def by_sentences(edit: Edit, of_clauses: Sequence[Rewrite]) -> tuple[Rewrite, ...]:
    judged = {one.old: one for one in of_clauses if not one.is_insertion}
    replaced = (_of_sentence(edit, one.text, judged) for one in edit.removed)
    inserted = (
        one._replace(old=_whole(edit.old, one.old), new=_wholes(edit.new, one.new))
        for one in of_clauses
        if one.is_insertion
    )
    return _each_once([*filter(None, replaced), *inserted])


def _of_sentence(edit: Edit, old: str, judged: dict[str, Rewrite]) -> Rewrite | None:
    """Its worst clause decides, and gives the first of its successors."""
    found = (judged.get(text) or _if_kept(edit, text) for text in clauses(old))
    if not (parts := sorted(filter(None, found), key=lambda part: -part.worse)):
        return None
    new = _wholes(edit.new, (text for part in parts for text in part.new))
    drops = max(part.drops_a_finding for part in parts)
    return Rewrite(old, new, parts[0].worse, drops, parts[0].ways if parts[0].new else ())


def _if_kept(edit: Edit, clause: str) -> Rewrite | None:
    is_kept = edit.new.holds(letters(clause), edit.old)
    return Rewrite(clause, (clause,), _UNTOUCHED, _UNTOUCHED) if is_kept else None


def _whole(version: Version, clause: str) -> str:
    return clause and next(iter(version.sentences_with(clause)), clause)


def _wholes(version: Version, parts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(text for part in parts for text in version.sentences_with(part)))


def _each_once(rewrites: Sequence[Rewrite]) -> tuple[Rewrite, ...]:
    """A sentence that replaced another may have been judged by itself too. It is one edit."""
    once = [one for one in rewrites if not one.is_insertion]
    for added in (one for one in rewrites if one.is_insertion):
        replaced = [n for n, one in enumerate(once) if one.new[:1] == added.new]
        if not replaced:
            once.append(added)
            continue
        n = max(replaced, key=lambda n: (once[n].old == added.old, once[n].worse))
        milder, graver = sorted((once[n], added), key=lambda one: one.worse)
        ways = graver.ways or (milder.ways if milder.worse > 0 else ())
        once[n] = once[n]._replace(worse=graver.worse, ways=ways)
    return tuple(once)
