"""Check each analysis by simulation: `python -m benchmarks.analyses [RUNS] [SITES] [TRIAL...]`."""

import gc
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from benchmarks.simulated_sites import DATE, SECTORS, SimulatedStudy, Truth
from classifier.catalogue import CATEGORIES, DEFAULT_WEIGHTS
from monitor.research.analyses import adoption_time, correction, interruption, templates
from monitor.research.analyses.change import paired_changes
from monitor.research.analyses.interruption import MONTH
from monitor.research.analyses.shares import shares
from monitor.research.audits.results import Judged
from monitor.trends.adoption import in_sector

_KEY, _BEFORE, _AFTER = "consent", DATE - 6 * MONTH, DATE + 6 * MONTH
_SENSITIVITY, _SPECIFICITY, _LABELS_A_SECTOR = 0.8, 0.95, 30
_FIRST_SEED = 1000


class Outcome(NamedTuple):
    name: str
    truth: float
    estimate: float
    covered: bool


def _outcome(name: str, truth: float, estimate: float, interval: Any) -> Iterator[Outcome]:
    if interval:
        yield Outcome(name, truth, estimate, interval[0] <= truth <= interval[1])


def change(seed: int, sites: int) -> Iterator[Outcome]:
    for jump in (0, 10):
        study = SimulatedStudy(seed, Truth(jump=jump), sites)
        rows = paired_changes(study, ["score", *CATEGORIES], _BEFORE, _AFTER, study.everyone)
        for name, row in zip(("change in the score", "change in an item"), rows, strict=False):
            yield from _outcome(name, jump, row["change"], row["interval"])
        if not jump:
            yield Outcome(
                "change, ten items after Holm", 0, 0, min(row["p_adjusted"] for row in rows) >= 0.05
            )


def interrupted(seed: int, sites: int) -> Iterator[Outcome]:
    for truth in (
        Truth(trend=0.5),
        Truth(trend=0.5, jump=10, bend=1),
        Truth(trend=0.5, finance_jump=15),
    ):
        study = SimulatedStudy(seed, truth, sites)
        panel = interruption.panel_of(study, _KEY, DATE, 12, study.everyone)
        sectors = {} if truth.jump else {"finance": in_sector(study.seen, "finance")}
        rows = {row["effect"]: row for row in reversed(interruption.effects(panel, sectors))}
        planted = {} if truth.finance_jump else {"level": truth.jump, "slope": truth.bend}
        planted |= {"level_against_others": truth.finance_jump} if sectors else {}
        for effect, size in planted.items():
            yield from _outcome(
                f"interruption, {effect}", size, rows[effect]["change"], rows[effect]["interval"]
            )


def adoption(seed: int, sites: int) -> Iterator[Outcome]:
    truth = Truth(trend=1, bend=1.5)
    study = SimulatedStudy(seed, truth, sites, lasting=True)
    bounds = adoption_time.adoption_bounds(study, _KEY, 100, study.everyone)
    curve = adoption_time.adoption_curve(bounds, study.clusters, [_BEFORE.date(), _AFTER.date()])
    for months, when in ((-6, _BEFORE), (6, _AFTER)):
        (row,) = (row for row in curve if row["day"] == when.date())
        yield from _outcome(
            f"adopted by month {months}", truth.share(months), row["share"], row["interval"]
        )
    half = adoption_time.when_reached(curve, 50)
    day, *ends = (
        (half[name] - DATE.date()).days if half[name] else none
        for name, none in (("day", np.nan), ("earliest", -np.inf), ("latest", np.inf))
    )
    yield from _outcome("days until half adopted", (4 * MONTH).days, day, ends)


def share(seed: int, sites: int) -> Iterator[Outcome]:
    for level in (40, 10):
        study = SimulatedStudy(seed, Truth(level), sites)
        rows = shares(study, list(CATEGORIES), _AFTER, study.everyone)
        yield from _outcome("share", level, rows[0]["share"], rows[0]["interval"])
        if level == 40:
            yield from _outcome(
                "share, ignoring clusters", level, rows[0]["share"], rows[0]["independent_interval"]
            )
            joint = all(
                low <= level <= high for low, high in (row["joint_interval"] for row in rows)
            )
            yield Outcome("nine shares jointly", level, rows[0]["share"], joint)


def corrected(seed: int, sites: int) -> Iterator[Outcome]:
    """The simulated findings are the model's. The truth is drawn to give it its error rates."""
    found = 0.4 * _SENSITIVITY + 0.6 * (1 - _SPECIFICITY)
    is_true = (0.4 * (1 - _SENSITIVITY) / (1 - found), 0.4 * _SENSITIVITY / found)
    study = SimulatedStudy(seed, Truth(100 * found), sites)
    for key in (_KEY, "score"):
        parts = correction.parts_of(key, DEFAULT_WEIGHTS)
        judged = [
            each for sector in SECTORS for each in _audit(study, sector, list(parts), is_true)
        ]
        (row,) = correction.corrected_shares(study, {key: parts}, _AFTER, judged, study.everyone)
        name = "score" if key == "score" else "share"
        yield from _outcome(f"corrected {name}", 40, row["share"], row["interval"])
        yield from _outcome(f"{name}, uncorrected", 40, row["model_share"], row["model_interval"])


def _audit(
    study: SimulatedStudy, sector: str, keys: list[str], is_true: tuple[float, float]
) -> Iterator[Judged]:
    moment = study.seen.at(_AFTER)
    sites = np.flatnonzero(moment.assessed & in_sector(study.seen, sector))
    drawn = study.chance.permutation(len(sites) * len(keys))[:_LABELS_A_SECTOR]
    for site, key in zip(sites[drawn // len(keys)], np.array(keys)[drawn % len(keys)], strict=True):
        by_model = bool(study.seen.of(key)[moment.span[site]])
        truth = float(study.chance.random() < is_true[by_model])
        yield Judged(int(site), key, sector, by_model, truth, len(sites) / len(drawn))


def template(seed: int, sites: int) -> Iterator[Outcome]:
    for jump in (0, 10):
        study = SimulatedStudy(seed, Truth(20, jump=jump), sites, templates=False)
        study.family = study.seen.of(_KEY).astype(np.int64)
        (row,) = templates.growth(study, [1], _BEFORE, _AFTER, study.everyone)
        yield from _outcome("a template's growth", jump, row["change"], row["interval"])


TRIALS: dict[str, Callable[[int, int], Iterator[Outcome]]] = {
    trial.__name__: trial for trial in (change, interrupted, adoption, share, corrected, template)
}


class Summary(NamedTuple):
    mean: float
    error: float  # of the mean, from having only so many runs
    covered: float
    runs: int  # in which there was an interval


def _summary(outcomes: list[Outcome]) -> Summary:
    estimates = [outcome.estimate for outcome in outcomes]
    covered = sum(outcome.covered for outcome in outcomes) / len(outcomes)
    error = np.nanstd(estimates) / np.sqrt(len(outcomes))
    return Summary(float(np.nanmean(estimates)), float(error), covered, len(outcomes))


def simulate(trial: str, runs: int, sites: int) -> dict[tuple[str, float], Summary]:
    """By name and truth."""
    outcomes: dict[tuple[str, float], list[Outcome]] = defaultdict(list)
    for seed in range(_FIRST_SEED, _FIRST_SEED + runs):
        for outcome in TRIALS[trial](seed, sites):
            outcomes[outcome.name, outcome.truth].append(outcome)
    return {key: _summary(each) for key, each in outcomes.items()}


if __name__ == "__main__":
    runs, sites = (int(value) for value in [*sys.argv[1:3], *("1000", "400")[len(sys.argv) - 1 :]])
    simulate("change", 1, sites)
    gc.freeze()  # or statsmodels scans every module at each adjustment
    print("| Estimate | Truth | Mean estimate | Covered | Runs |")
    for trial in sys.argv[3:] or TRIALS:
        for (name, truth), (mean, _, covered, count) in simulate(trial, runs, sites).items():
            print(f"| {name} | {truth:g} | {mean:.2f} | {covered:.1%} | {count} |", flush=True)
