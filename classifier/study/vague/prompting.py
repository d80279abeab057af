"""A language model on the six tasks: with no examples, fixed ones, or the nearest ones."""

import random
import re
from collections.abc import Callable, Sequence

from classifier.llm import LlmOptions, ask
from classifier.study.vague.linear import Views, letter_runs
from classifier.study.vague.options import Method
from classifier.study.vague.tasks import TAGGED, Answer, Cases, Item, Predictor, spans_of, tags_of
from classifier.vagueness.training.corpus import Span

_EXAMPLES = 8
_NOTHING = "NONE"
_COPY = f"Copy each one exactly, one to a line, in order. If there is none, reply {_NOTHING}."
_INSTRUCTIONS = {
    "cat": "Does this sentence tell the reader which personal data is processed?",
    "level": (
        "This clause says which personal data is processed. Its level is 1 if its category of data"
        " is concrete, or is spelt out by a complete list of concrete items. Its level is 2 if the"
        " category is abstract and has no list, only examples, or a list with an abstract item."
    ),
    "type": (
        "This term names personal data. It is Closed if it is concrete, like an email address,"
        " and Open if it is abstract, like information about you."
    ),
    "kind": "This term names personal data. Which kind of data is it?",
    "spans": f"Find the phrases that name a category or subcategory of personal data. {_COPY}",
    "specification": (
        "Find the specifications: lists that spell out a category of data, from their opening"
        f' words, like "such as", to their last item. {_COPY}'
    ),
}


def fit_prompted(task: str, cases: Cases, method: Method, llm: LlmOptions, seed: int) -> Predictor:
    labels = [] if task in TAGGED else sorted(set(cases.answers))
    choice = f" Reply with one of these and nothing else: {', '.join(labels)}." if labels else ""
    system = f"You annotate privacy policies. {_INSTRUCTIONS[task]}{choice}"
    choose = _chooser(cases, method, seed)

    def answer(item: Item) -> Answer:
        shown = [(cases.items[n], cases.answers[n]) for n in choose(item)]
        examples = [(one.text, truth if labels else _quotes(one, truth)) for one, truth in shown]
        reply = ask(llm, item.text, system=system, examples=examples, seed=seed)
        return _label(reply, labels, cases) if labels else _tags(reply, item)

    return lambda items: [answer(item) for item in items]


def _chooser(cases: Cases, method: Method, seed: int) -> Callable[[Item], Sequence[int]]:
    if method == Method.NEAREST:
        views = Views(1)
        known = views.fit([[letter_runs(item.text)] for item in cases.items])

        def nearest_last(item: Item) -> Sequence[int]:
            likeness = (known @ views.rows([[letter_runs(item.text)]]).T).toarray().ravel()
            return list(likeness.argsort()[-_EXAMPLES:])

        return nearest_last
    fixed = _balanced(cases, random.Random(seed)) if method == Method.FEW_SHOT else []
    return lambda item: fixed


def _balanced(cases: Cases, chance: random.Random) -> list[int]:
    """As many examples of each label, and at least one."""
    groups: dict[str, list[int]] = {}
    for number, answer in enumerate(cases.answers):
        groups.setdefault(answer if isinstance(answer, str) else "", []).append(number)
    each = max(_EXAMPLES // len(groups), 1)
    chosen = [n for group in groups.values() for n in chance.sample(group, min(each, len(group)))]
    return chance.sample(chosen, len(chosen))


def _label(reply: str, labels: list[str], cases: Cases) -> str:
    """The first label in the reply. A reply with none counts as the commonest label."""
    by_case = {label.lower(): label for label in labels}
    found = re.search(rf"\b(?:{'|'.join(map(re.escape, by_case))})\b", reply.lower())
    return by_case[found[0]] if found else max(labels, key=cases.answers.count)


def _quotes(item: Item, tags: list[str]) -> str:
    quotes = (" ".join(item.part(span).text.split()) for span in spans_of(item, tags))
    return "\n".join(quotes) or _NOTHING


def _tags(reply: str, item: Item) -> list[str]:
    spans, done = [], 0
    for line in reply.splitlines():
        words = line.strip(' -*•"').split()
        quote = re.compile(r"\s+".join(map(re.escape, words)), re.IGNORECASE)
        found = quote.search(item.text, done) or quote.search(item.text)
        if found and words and words != [_NOTHING]:
            spans.append(Span(item.start + found.start(), item.start + found.end()))
            done = found.end()
    return tags_of(item, spans)
