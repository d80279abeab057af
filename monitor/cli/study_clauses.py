"""`marsad study clauses`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from monitor.cli.model_hub import can_blend, settings_for_models
from monitor.cli.shared import JsonFlag, answer, print_table, progress, tell
from monitor.cli.study_shared import Epochs, Folds, Light, Output, Seed, fetched, output_folder


def clauses(
    context: typer.Context,
    train: Annotated[
        Path | None,
        typer.Option(metavar="CSV", help="Labelled clauses. Default: the fetched corpus."),
    ] = None,
    test: Annotated[
        Path | None,
        typer.Option(metavar="CSV", help="Clauses to label. Default: cross-validate by template."),
    ] = None,
    method: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="blend, marsad, characters, words, majority, encoder or finetune; repeat to "
            "compare. The first gives the predictions. Default: the first five, or without an "
            "encoder all of those but blend.",
        ),
    ] = None,
    model: Annotated[
        str | None, typer.Option(help="A Hugging Face model, for blend, encoder and finetune.")
    ] = None,
    epochs: Epochs = 3,
    max_tokens: Annotated[int, typer.Option(min=8, help="For finetune: a chunk's length.")] = 256,
    light: Light = False,
    folds: Folds = 7,
    seed: Seed = 42,
    output: Output = None,
    as_json: JsonFlag = False,
) -> None:
    """Label clauses with the ten published labels, and compare methods."""
    from classifier.corpus_files import read_clauses
    from classifier.study.clauses.methods import PRETRAINED, Options
    from classifier.study.clauses.page import page
    from classifier.study.clauses.study import run
    from documents.errors import InputError

    if model and method and not PRETRAINED & {*method}:
        raise InputError("--model needs --method blend, encoder or finetune")
    data_folder = settings_for_models(context).data_folder
    known = read_clauses(train or fetched(data_folder, "clauses", "--train CSV"))
    asked = read_clauses(test) if test else []
    method = method or [*["blend"] * can_blend(model), *Options.methods]
    options = Options(method, folds, seed, model or Options.model, epochs, max_tokens, light)
    folder = output_folder(output, data_folder, "clauses", [known, asked, options])
    with progress("Fitting") as report:
        results = run(known, asked, replace(options, cache_folder=data_folder / "cache"), report)
    tell(f"Report: {page(known, asked, options, results).write(folder, results)}")
    answer(context, as_json, results, lambda: _show(results))


def _show(results: dict[str, Any]) -> None:
    from classifier.study.statistics import mean_and_sd

    if not results["methods"]:
        print(*results["predictions"], sep="\n")
        return
    print_table(
        ["method", "micro-F1", "macro-F1"],
        [
            (name, mean_and_sd(scores["micro_f1"]), mean_and_sd(scores["macro_f1"]))
            for name, scores in results["methods"].items()
        ],
    )
