"""Fine-tuning a Hugging Face encoder, to label whole texts or to tag their words."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from classifier.extras import require, unloadable
from documents.errors import InputError

Chances = NDArray[np.float64]
_Chunk = dict[str, Any]  # `input_ids`, and `labels` in training
_UNSCORED = -100
_NEW_PARTS_RATE = 1e-3  # the classifier on top starts from nothing


@dataclass(frozen=True)
class FineTuning:
    model: str  # a name on Hugging Face, or a folder
    epochs: int = 3
    learning_rate: float = 5e-5
    batch_size: int = 16
    max_tokens: int = 512
    overlap: int = 0  # tokens that a chunk shares with the one before it
    frozen_layers: int = 0  # above 0, the word embeddings are frozen too
    layers: int | None = None  # keep only this many of the lowest layers
    seed: int = 42
    light: bool = False  # for a CPU: 16-bit sums, fixed word vectors, a text's first chunk only


def fit_texts(
    texts: Sequence[str], targets: NDArray[Any], options: FineTuning, classes: int = 0
) -> Callable[[Sequence[str]], Chances]:
    """Train on chunks that carry their text's target. The result averages a text's chunks.

    `targets` is a 0/1 matrix with a column per label, or a vector of class numbers.
    """
    multilabel = targets.ndim == 2
    tokenizer, model = _load(
        "AutoModelForSequenceClassification",
        options,
        num_labels=targets.shape[1] if multilabel else max(classes, int(targets.max()) + 1),
        problem_type=f"{'multi' if multilabel else 'single'}_label_classification",
    )
    labels = targets.astype(float if multilabel else int).tolist()
    _, chunks, owners = _split(tokenizer, list(texts), options)
    examples = [chunk | {"labels": labels[n]} for chunk, n in zip(chunks, owners, strict=True)]
    _train(model, examples, _collator("DataCollatorWithPadding", tokenizer), options)

    def predict(new: Sequence[str]) -> Chances:
        _, chunks, owners = _split(tokenizer, list(new), options)
        logits = _logits(model, tokenizer, chunks, options)
        chances = np.array([(x.sigmoid() if multilabel else x.softmax(-1)).numpy() for x in logits])
        return np.array([chances[np.equal(owners, n)].mean(0) for n in range(len(new))], float)

    return predict


def fit_tags(
    sentences: Sequence[Sequence[str]],
    tags: Sequence[Sequence[int]],
    classes: int,
    options: FineTuning,
) -> Callable[[Sequence[Sequence[str]]], list[list[int]]]:
    """Train a tagger of words. A word that the tokenizer drops is tagged 0."""
    tokenizer, model = _load("AutoModelForTokenClassification", options, num_labels=classes)
    encoded, chunks, owners = _split(tokenizer, [list(s) for s in sentences], options)
    for number, (chunk, owner) in enumerate(zip(chunks, owners, strict=True)):
        chunk["labels"] = [_UNSCORED] * len(chunk["input_ids"])
        for word, position in _first_tokens(encoded.word_ids(number)).items():
            chunk["labels"][position] = tags[owner][word]
    _train(model, chunks, _collator("DataCollatorForTokenClassification", tokenizer), options)

    def predict(new: Sequence[Sequence[str]]) -> list[list[int]]:
        encoded, chunks, owners = _split(tokenizer, [list(s) for s in new], options)
        found = [[0] * len(sentence) for sentence in new]
        # Backwards, so that a word cut by a chunk's end is tagged by its first token.
        for number, logits in reversed([*enumerate(_logits(model, tokenizer, chunks, options))]):
            best = logits.argmax(-1).tolist()
            for word, position in _first_tokens(encoded.word_ids(number)).items():
                found[owners[number]][word] = best[position]
        return found

    return predict


def check_model(options: FineTuning) -> None:
    """Refuse a model that cannot be loaded now, rather than after an hour of other work."""
    _load("AutoModelForSequenceClassification", options)


def _load(architecture: str, options: FineTuning, **config: Any) -> tuple[Any, Any]:
    require("transformers", "study", "Fine-tuning a transformer")
    if not 0 <= options.overlap < options.max_tokens - 2:
        raise InputError(f"Chunks of {options.max_tokens} tokens cannot share {options.overlap}.")
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    transformers.set_seed(options.seed)
    if options.layers:
        config["num_hidden_layers"] = options.layers
    try:
        whole = transformers.AutoConfig.from_pretrained(options.model)
        tokenizer = transformers.AutoTokenizer.from_pretrained(options.model)
        model = getattr(transformers, architecture).from_pretrained(
            options.model, ignore_mismatched_sizes=True, dtype="float32", **config
        )
    except (OSError, ValueError) as error:
        raise unloadable(options.model, error) from error
    _check_size(whole, options)
    _freeze(model, options.frozen_layers)
    if options.light:
        model.get_input_embeddings().requires_grad_(False)
    return tokenizer, model.to("cuda" if transformers.utils.is_torch_cuda_available() else "cpu")


def _check_size(config: Any, options: FineTuning) -> None:
    if options.layers and options.layers > config.num_hidden_layers:
        raise InputError(f"{options.model} has only {config.num_hidden_layers} layers.")
    window = getattr(config, "max_position_embeddings", math.inf)
    if options.max_tokens > window:
        raise InputError(f"{options.model} reads at most {window} tokens at once.")


def _freeze(model: Any, layers: int) -> None:
    for name, weights in model.base_model.named_parameters():
        layer = next((int(part) for part in name.split(".") if part.isdigit()), None)
        if layers and ("embeddings" in name if layer is None else layer < layers):
            weights.requires_grad = False


def _split(
    tokenizer: Any, texts: list[Any], options: FineTuning
) -> tuple[Any, list[_Chunk], list[int]]:
    """The encoding, its chunks, and the number of the text that each chunk came from."""
    if not texts:
        return None, [], []
    is_tagged = isinstance(texts[0], list)
    encoded = tokenizer(
        texts,
        is_split_into_words=is_tagged,
        truncation=True,
        max_length=options.max_tokens,
        stride=options.overlap,
        return_overflowing_tokens=is_tagged or not options.light,
    )
    chunks = [{"input_ids": ids} for ids in encoded["input_ids"]]
    return encoded, chunks, encoded.get("overflow_to_sample_mapping", [*range(len(texts))])


def _first_tokens(word_ids: Sequence[int | None]) -> dict[int, int]:
    return {word: at for at, word in reversed(list(enumerate(word_ids))) if word is not None}


def _collator(name: str, tokenizer: Any) -> Any:
    import transformers

    return getattr(transformers, name)(tokenizer)


def _train(model: Any, chunks: list[_Chunk], collate: Any, options: FineTuning) -> None:
    import torch
    from transformers import get_linear_schedule_with_warmup

    weights = [w for w in model.parameters() if w.requires_grad]
    pretrained = [w for w in model.base_model.parameters() if w.requires_grad]
    new = [w for w in weights if all(w is not other for other in pretrained)]
    groups = [{"params": pretrained}, {"params": new, "lr": _NEW_PARTS_RATE}]
    optimizer = torch.optim.AdamW(groups, options.learning_rate, fused=True)
    steps = options.epochs * math.ceil(len(chunks) / options.batch_size)
    schedule = get_linear_schedule_with_warmup(optimizer, steps // 10, steps)
    chance = random.Random(options.seed)
    model.train()
    for _ in range(options.epochs):
        for batch in _batches(chunks, options.batch_size, chance):
            _run(model, collate(batch), options).loss.backward()
            torch.nn.utils.clip_grad_norm_(weights, 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
    model.eval()


def _batches(chunks: list[_Chunk], size: int, chance: random.Random) -> list[list[_Chunk]]:
    """Shuffled batches of chunks of roughly one length, so that little of the work is padding."""
    ordered = sorted(chunks, key=lambda chunk: len(chunk["input_ids"]) * chance.uniform(0.8, 1.2))
    batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    chance.shuffle(batches)
    return batches


def _logits(model: Any, tokenizer: Any, chunks: list[_Chunk], options: FineTuning) -> list[Any]:
    import torch

    found: dict[int, Any] = {}
    by_length = sorted(range(len(chunks)), key=lambda n: len(chunks[n]["input_ids"]))
    for start in range(0, len(chunks), options.batch_size):
        numbers = by_length[start : start + options.batch_size]
        batch = tokenizer.pad([chunks[n] for n in numbers], return_tensors="pt")
        with torch.inference_mode():
            found.update(
                zip(numbers, _run(model, batch, options).logits.float().cpu(), strict=True)
            )
    return [found[n] for n in range(len(chunks))]


def _run(model: Any, batch: Any, options: FineTuning) -> Any:
    import torch

    with torch.autocast(model.device.type, torch.bfloat16, enabled=options.light):
        return model(**batch.to(model.device))
