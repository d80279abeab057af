"""Fine-tuning the large encoder, and teaching what it learnt to one that is small enough to ship.

python -m classifier.training.networks.fit FOLDER sentences|edits|adapters
"""

import sys
import time
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from classifier.training.networks.adapters import adapt, save_adapters
from classifier.training.networks.attention import speed_up
from classifier.training.networks.batches import Rows, Texts
from classifier.training.networks.modules import COARSE, Encoder, load, save

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
_UNITS_KEPT = 1536  # of the 3,072 in each layer of the large encoder
_TEACHERS_SAY = 0.6  # where there is a label too
_NEW_PARTS_RATE = 2e-3
_WARM_UP = 0.08
_ALIKE_BATCH, _ALIKE_SHARPNESS, _ALIKE_WEIGHT = 96, 12, 0.3


class Course(NamedTuple):
    epochs: int
    rate: float
    tokens: int  # in a batch


def fit_sentences(folder: Path) -> None:
    texts = Texts(folder / "sentences.large.npz", DEVICE)
    teacher = _new(folder / "large", texts)
    _train(teacher, texts, texts.arrays["targets"], Course(7, 1.2e-4, 14_000))
    targets = _taught(teacher, texts)
    texts = Texts(folder / "sentences.small.npz", DEVICE)
    pupil = _new(folder / "small", texts)
    pupil.train_rounded()
    _train(pupil, texts, targets, Course(13, 2.5e-4, 16_000))
    save(pupil, folder / "sentences", COARSE)


def fit_edits(folder: Path) -> None:
    texts = Texts(folder / "edits.large.npz", DEVICE)
    encoder = _new(folder / "large", texts)
    _train(encoder, texts, texts.arrays["targets"], Course(1, 1e-4, 20_000))
    targets = _taught(encoder, texts)
    encoder.narrow(_most_useful_units(encoder, texts, targets))
    encoder.train_rounded()
    _train(encoder, texts, targets, Course(2, 1.2e-4, 20_000))
    save(encoder, folder / "edits", COARSE)


def fit_adapters(folder: Path) -> None:
    """Teaches the trained edit network the hard edits. One CPU core is enough for this."""
    texts, encoder = Texts(folder / "hard.large.npz", DEVICE), load(folder / "edits")
    speed_up(encoder.body)
    adapt(encoder, folder / "edits")
    _train(encoder.to(DEVICE), texts, texts.arrays["targets"], Course(1, 1.2e-3, 1400))
    save_adapters(encoder, folder / "edits")


def _new(base: Path, texts: Texts) -> Encoder:
    """It starts from how common each answer is, so that rare ones do not swamp the first steps."""
    targets = texts.arrays["targets"].float()
    encoder = load(base, targets.shape[1]).to(DEVICE)
    speed_up(encoder.body)
    encoder.head.bias.data = targets.nanmean(0).logit(1e-3)
    encoder.head.weight.data *= 0.1
    return encoder  # type: ignore[no-any-return]


def _train(encoder: Encoder, texts: Texts, targets: Tensor, course: Course) -> None:
    chance, began = np.random.default_rng(0), time.monotonic()
    batches = [rows for _ in range(course.epochs) for rows in texts.batches(course.tokens, chance)]
    new_parts = [*encoder.marks.parameters(), *encoder.head.parameters()]
    groups = [{"params": encoder.body.parameters()}, {"params": new_parts, "lr": _NEW_PARTS_RATE}]
    optimiser = torch.optim.AdamW(groups, course.rate, betas=(0.9, 0.98), fused=True)
    steps = len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (steps * _WARM_UP), 1) * (1 - step / steps)
    )
    encoder.train()
    for step, rows in enumerate(batches):
        with torch.nn.utils.parametrize.cached():
            loss = _loss(encoder, texts, targets, rows)
            if "alike" in texts.arrays and step % 3 == 0:
                loss = loss + _ALIKE_WEIGHT * _likeness_loss(encoder, texts, chance)
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(encoder.parameters(), 1)
        optimiser.step()
        schedule.step()
        if step % 200 == 0:
            print(f"{step}/{steps}: {loss:.3f} at {time.monotonic() - began:.0f} s", flush=True)


def _read(encoder: Encoder, tokens: Tensor) -> tuple[Tensor, Tensor]:
    with torch.autocast(DEVICE, torch.bfloat16):
        log_odds, vectors = encoder(tokens)
    return log_odds.float(), vectors.float()


def _loss(encoder: Encoder, texts: Texts, targets: Tensor, rows: Rows) -> Tensor:
    log_odds, wanted = _read(encoder, texts.tokens(rows))[0], targets[rows].float()
    weights = texts.arrays["weights"][rows, None] * texts.arrays["importance"] * ~wanted.isnan()
    each = functional.binary_cross_entropy_with_logits(
        log_odds, wanted.nan_to_num(), reduction="none"
    )
    return (each * weights).sum(1).mean()


def _likeness_loss(encoder: Encoder, texts: Texts, chance: np.random.Generator) -> Tensor:
    """Draws a sentence's vector to those of its edits, by which versions are aligned."""
    pairs = texts.arrays["alike"][chance.choice(len(texts.arrays["alike"]), _ALIKE_BATCH, False)]
    vectors = functional.normalize(_read(encoder, texts.tokens(pairs.T.flatten().cpu().numpy()))[1])
    likeness = vectors[:_ALIKE_BATCH] @ vectors[_ALIKE_BATCH:].T * _ALIKE_SHARPNESS
    return functional.cross_entropy(likeness, torch.arange(_ALIKE_BATCH, device=DEVICE))


@torch.no_grad()  # type: ignore[untyped-decorator]
def _taught(teacher: Encoder, texts: Texts) -> Tensor:
    """The teacher's chances, drawn towards the labels where there are any."""
    labels = texts.arrays["targets"].float()
    chances = torch.zeros_like(labels)
    for rows in texts.batches(60_000, np.random.default_rng(0)):
        chances[rows] = _read(teacher.eval(), texts.tokens(rows))[0].sigmoid()
    return torch.where(labels.isnan(), chances, labels.lerp(chances, _TEACHERS_SAY))


def _most_useful_units(encoder: Encoder, texts: Texts, targets: Tensor) -> list[Tensor]:
    """By how much the loss would change without each (Molchanov et al., 2019)."""
    outputs = [layer.output.dense.weight for layer in encoder.body.encoder.layer]
    use = torch.zeros(len(outputs), outputs[0].shape[1], device=DEVICE)
    for rows in islice(texts.batches(3000, np.random.default_rng(0)), 150):
        slopes = torch.autograd.grad(_loss(encoder, texts, targets, rows), outputs)
        use += torch.stack(
            [(w.data * s).sum(0).abs() for w, s in zip(outputs, slopes, strict=True)]
        )
    return list(use.topk(_UNITS_KEPT).indices.sort().values)


if __name__ == "__main__":
    torch.manual_seed(0)
    fits = {"sentences": fit_sentences, "edits": fit_edits, "adapters": fit_adapters}
    fits[sys.argv[2]](Path(sys.argv[1]))
