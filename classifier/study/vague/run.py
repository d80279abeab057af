"""Running methods and transfers over a training and a test set."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from statistics import fmean
from typing import Any, NamedTuple

from classifier.encoders import DEFAULT_ENCODER, embed
from classifier.llm import LlmOptions
from classifier.study.finetune import FineTuning
from classifier.study.vague.comparisons import fit_encoder, fit_finetuned, fit_svm
from classifier.study.vague.options import Method, Options, Task, Transfer
from classifier.study.vague.pipeline import end_to_end
from classifier.study.vague.prompting import fit_prompted
from classifier.study.vague.structured import Structured
from classifier.study.vague.tasks import TAGGED, Cases, Learner, Training, cases, scores
from classifier.study.vague.translation import Translator, translated
from classifier.vagueness.training.corpus import Policy
from documents.errors import InputError

Scores = dict[str, float]
_DEFAULT_FINETUNED = "google-bert/bert-base-multilingual-cased"
_SEEDED = (Method.FINETUNE, Method.FEW_SHOT)  # the others give the same result under every seed
_PROMPTED = (Method.ZERO_SHOT, Method.FEW_SHOT, Method.NEAREST)


class Setting(NamedTuple):
    name: str
    training: Training
    test: Training
    policies: Sequence[Policy] = ()  # to run the whole chain on
    language: str = ""  # of the test policies, if they were translated out of it


def run_study(
    train: Sequence[Policy],
    test: Sequence[Policy],
    options: Options,
    llm: LlmOptions,
    tell: Callable[[str], None],
) -> dict[str, Any]:
    """The first method's figures at the top, and every run under `runs`."""
    if set(options.methods) & set(_PROMPTED) and not (llm.base_url and llm.model):
        raise InputError("No language model is configured: set llm.base_url and llm.model.")
    for side, policies in (("training", train), ("test", test)):
        if not any(policy.having("cat") for policy in policies):
            raise InputError(f"The {side} policies hold no annotated clause.")
    translators = _translators(train, test, options)
    direct = Setting("direct", _cases(train, options), _cases(test, options), test)
    runs = []
    for setting in (direct, *_transfers(train, test, options, translators)):
        for method in options.methods:
            tell(f"Running {method}: {setting.name}")
            runs.append(_run(method, setting, options, llm))
    companies = [sorted({policy.company for policy in side}) for side in (train, test)]
    return runs[0] | {
        "train_companies": companies[0],
        "test_companies": companies[1],
        "companies_in_both": sorted(set(companies[0]) & set(companies[1])),
        "limit": options.limit,
        "runs": runs,
    }


def _cases(policies: Sequence[Policy], options: Options) -> Training:
    return {task: _sample(cases(task, policies), options.limit) for task in Task}


def _sample(whole: Cases, limit: int | None) -> Cases:
    size = len(whole.items)
    kept = sorted(random.Random(0).sample(range(size), min(limit or size, size)))
    return Cases([whole.items[n] for n in kept], [whole.answers[n] for n in kept])


def _translators(
    train: Sequence[Policy], test: Sequence[Policy], options: Options
) -> dict[tuple[str, str], Translator]:
    """Loaded first, so that a wrong name costs no training."""
    directions = _directions(train, test)
    if options.transfers and not directions:
        raise InputError("A transfer needs training policies in one language, test in the other.")
    needed = {
        pair if transfer == Transfer.TRANSLATE_TRAIN else pair[::-1]
        for transfer in set(options.transfers) - {Transfer.MULTILINGUAL}
        for pair in directions
    }
    return {pair: Translator(options.translator, *pair) for pair in sorted(needed)}


def _directions(train: Sequence[Policy], test: Sequence[Policy]) -> list[tuple[str, str]]:
    pairs = {(one.language, other.language) for one in train for other in test}
    return sorted(pair for pair in pairs if pair[0] != pair[1])


def _transfers(
    train: Sequence[Policy],
    test: Sequence[Policy],
    options: Options,
    translators: dict[tuple[str, str], Translator],
) -> Iterator[Setting]:
    for source, target in _directions(train, test) if options.transfers else ():
        taught = _cases([policy for policy in train if policy.language == source], options)
        asked = _cases([policy for policy in test if policy.language == target], options)
        for transfer in options.transfers:
            name = f"{transfer} {source}>{target}"
            if transfer == Transfer.MULTILINGUAL:
                yield Setting(name, taught, asked)
            elif transfer == Transfer.TRANSLATE_TRAIN:
                yield Setting(name, _in(taught, options.tasks, translators[source, target]), asked)
            else:
                # Tags could only follow a test clause into translation by giving its spans away.
                tasks = [task for task in options.tasks if task not in TAGGED]
                asked_there = _in(asked, tasks, translators[target, source])
                yield Setting(name, taught, asked_there, language=target)


def _in(whole: Training, tasks: Sequence[Task], translate: Translator) -> Training:
    return {t: translated(t, whole[t], translate) if t in tasks else Cases([], []) for t in Task}


def _run(method: Method, setting: Setting, options: Options, llm: LlmOptions) -> dict[str, Any]:
    tasks = [
        task
        for task in options.tasks
        if setting.training[task].items and setting.test[task].items
        if not (method == Method.ENCODER and task in TAGGED)
    ]
    seeds = range(options.seeds if method in _SEEDED else 1)
    learners = (_learner(method, setting.training, options, llm, seed) for seed in seeds)
    # The chain would ask a language model everything a second time.
    chained = len(tasks) == len(Task) and not options.limit and method not in _PROMPTED
    by_seed = [_measure(cache(learner), tasks, setting, chained) for learner in learners]
    mean = {
        part: {name: fmean(one[part][name] for one in by_seed) for name in figures}
        for part, figures in by_seed[0].items()
    }
    pooled, chain = mean.pop("all"), mean.pop("chain", None)
    return {
        "method": method,
        "setting": setting.name,
        "macro_f1": {task.value: pooled.get(task) for task in Task},
        "macro_f1_io": {task: pooled.get(f"{task}_io") for task in TAGGED},
        "by_language": mean,
        "by_seed": [one["all"] for one in by_seed],
        "end_to_end": chain,
        "cases": {task.value: len(setting.test[task].items) for task in tasks},
    }


def _measure(
    learn: Learner, tasks: Sequence[Task], setting: Setting, chained: bool
) -> dict[str, Scores]:
    found: dict[str, Scores] = {"all": {}}
    for task in map(str, tasks):
        items, answers = setting.test[task]
        rows = list(zip(items, answers, learn(task)(items), strict=True))
        for part in ("all", *sorted({item.language for item in items})):
            chosen = [row[1:] for row in rows if part in ("all", row[0].language)]
            name = part if part == "all" else setting.language or part
            found.setdefault(name, {}).update(scores(task, *zip(*chosen, strict=True)))
    if chained and setting.policies:
        found["chain"] = end_to_end(setting.policies, {t: learn(t) for t in map(str, tasks)})
    return found


def _learner(
    method: Method, training: Training, options: Options, llm: LlmOptions, seed: int
) -> Learner:
    match method:
        case Method.BLEND:
            model = options.model or DEFAULT_ENCODER
            encode = partial(embed, model=model, cache_folder=options.cache_folder)
            return Structured(training, encode)
        case Method.STRUCTURED:
            return Structured(training)
        case Method.SVM:
            return lambda task: fit_svm(task, training[task])
        case Method.ENCODER:
            model = options.model or DEFAULT_ENCODER
            return lambda task: fit_encoder(training[task], model, options.cache_folder)
        case Method.FINETUNE:
            model = options.model or _DEFAULT_FINETUNED
            tuning = FineTuning(
                model, options.epochs, max_tokens=options.max_tokens, seed=seed, light=options.light
            )
            return lambda task: fit_finetuned(task, training[task], tuning)
    return lambda task: fit_prompted(task, training[task], method, llm, seed)
