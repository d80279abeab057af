"""The six tasks in a chain: from a policy's text to clauses with linked terms and a level."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from classifier.f1 import rates
from classifier.study.vague.tasks import Predictor, item_at, macro_f1, spans_of
from classifier.vagueness.lexicon import lexicon
from classifier.vagueness.training.corpus import TERMS, Policy, Span

_REACH = 400  # characters back to a category in an earlier sentence


def annotate(policy: Policy, predictors: Mapping[str, Predictor]) -> Policy:
    """The policy with the predictors' annotations in place of its own."""

    def ask(task: str, spans: Sequence[Span]) -> Iterator[tuple[Span, str]]:
        items = [item_at(policy, span) for span in spans]
        return zip(spans, predictors[task](items) if items else [], strict=True)

    def tagged(task: str) -> list[Span]:
        return [s for one, tags in ask(task, clauses) for s in spans_of(item_at(policy, one), tags)]

    clauses = [sentence for sentence, answer in ask("cat", policy.sentences) if answer == "yes"]
    terms = [term._replace(grade=grade) for term, grade in ask("type", tagged("spans"))]
    terms = [term._replace(kind=kind) for term, kind in ask("kind", terms)]
    lists = [one._replace(grade=_list_type(policy, one)) for one in tagged("specification")]
    linked = link(policy.text, terms, lists)
    graded = [clause._replace(grade=level_by_rules(clause, linked)) for clause in clauses]
    return replace(policy, spans=(*graded, *linked))


def _list_type(policy: Policy, specification: Span) -> str:
    text = policy.text[specification.start : specification.end]
    roles = {mark.role for mark in lexicon(policy.language).mark(text).marks}
    return "Closed" if "closer" in roles and not roles & {"opener", "tail"} else "Open"


def link(text: str, terms: Sequence[Span], specifications: Sequence[Span]) -> list[Span]:
    """A line's first term is its category, unless it stands in a list. The rest belong to it."""
    linked: list[Span] = []
    for term in terms:
        previous = linked[-1] if linked and term.start - linked[-1].end < _REACH else None
        if any(map(term.overlaps, specifications)) or (previous and _goes_on(text, previous, term)):
            owner = previous and (
                previous[:2] if previous.role == "Category" else previous.category
            )
            linked.append(term._replace(role="SubCategory", category=owner))
        else:
            linked.append(term._replace(role="Category", category=None))
    categories = [term for term in linked if term.role == "Category"]
    for one in specifications:
        earlier = [term[:2] for term in categories if one.start - _REACH < term.end <= one.start]
        linked.append(one._replace(role="Specification", category=earlier[-1] if earlier else None))
    return linked


def _goes_on(text: str, previous: Span, term: Span) -> bool:
    between = text[previous.end : term.start]
    return "\n" not in between or (":" in between and previous.role == "Category")


def level_by_rules(clause: Span, spans: Sequence[Span]) -> str:
    """Grundler et al.'s table. A clause is vague if any category that it speaks of is."""
    inside = [span for span in spans if span.role != "cat" and span.overlaps(clause)]
    spoken_of = {span[:2] if span.role == "Category" else span.category for span in inside}
    for category in (s for s in spans if s.role == "Category" and s[:2] in spoken_of):
        parts = [span for span in spans if span.category == category[:2]]
        spelt_out = bool(parts) and all(part.grade == "Closed" for part in parts)
        if category.grade != "Closed" and not spelt_out:
            return "2"
    unowned = [span for span in inside if span.role != "Category" and span.category is None]
    return "1" if inside and all(span.grade == "Closed" for span in unowned) else "2"


def end_to_end(truth: Sequence[Policy], predictors: Mapping[str, Predictor]) -> dict[str, float]:
    """Every sentence as no clause, informative or vague; and terms and links by overlap."""
    found = [annotate(policy, predictors) for policy in truth]
    modelled = [_regraded(policy, predictors["level"]) for policy in found]
    known = list(chain(*map(_levels, truth)))
    pairs = list(zip(truth, found, strict=True))
    return {
        "level_by_rules": macro_f1(known, list(chain(*map(_levels, found)))),
        "level_by_model": macro_f1(known, list(chain(*map(_levels, modelled)))),
        "terms_with_kind": _f1([(_kinds(a), _kinds(b)) for a, b in pairs]),
        "links": _f1([(_links(a), _links(b)) for a, b in pairs]),
    }


def _regraded(policy: Policy, predict: Predictor) -> Policy:
    clauses = policy.having("cat")
    levels = predict([item_at(policy, clause) for clause in clauses]) if clauses else []
    graded = (one._replace(grade=level) for one, level in zip(clauses, levels, strict=True))
    return replace(policy, spans=tuple(graded))


def _levels(policy: Policy) -> list[str]:
    clauses = policy.having("cat")
    return [
        max((clause.grade or "2" for clause in clauses if clause.overlaps(sentence)), default="")
        for sentence in policy.sentences
    ]


_Claim = tuple[str | None, Span, Span]  # a label, and two places that must both be right


def _kinds(policy: Policy) -> list[_Claim]:
    return [(term.kind, term, term) for term in policy.having(*TERMS)]


def _links(policy: Policy) -> list[_Claim]:
    return [(one.role, one, Span(*one.category)) for one in policy.spans if one.category]


def _f1(policies: Sequence[tuple[list[_Claim], list[_Claim]]]) -> float:
    """Each true claim is matched by at most one predicted claim."""
    right = 0
    for known, found in policies:
        unmatched = list(known)
        for label, first, second in found:
            same = (k for k in unmatched if k[0] == label and k[1].overlaps(first))
            if match := next((k for k in same if k[2].overlaps(second)), None):
                unmatched.remove(match)
                right += 1
    all_known, all_found = (sum(len(policy[side]) for policy in policies) for side in (0, 1))
    return rates(right, all_found - right, all_known - right)["f1"]
