"""`marsad study vague`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from classifier.study.vague.options import OPUS_MT, Method, Options, Task, Transfer
from monitor.cli.model_hub import can_blend, settings_for_models
from monitor.cli.shared import JsonFlag, answer, print_table, tell
from monitor.cli.study_shared import Light


def vague(
    context: typer.Context,
    train: Annotated[
        Path, Option(metavar="DIR", help="Annotated policies (.json), here or in en/ and it/.")
    ],
    test: Annotated[
        Path | None, Option(metavar="DIR", help="Default: a quarter of --train's companies.")
    ] = None,
    method: Annotated[
        list[Method] | None,
        Option(help="Repeat to compare. Default: blend, else structured."),
    ] = None,
    task: Annotated[list[Task] | None, Option(help="Repeatable. Default: all six.")] = None,
    transfer: Annotated[
        list[Transfer] | None, Option(help="Also train in one language and test in the other.")
    ] = None,
    model: Annotated[
        str | None, Option(metavar="NAME", help="For blend, encoder and finetune.")
    ] = None,
    translator: Annotated[str, Option(metavar="NAME", help="A translation model.")] = OPUS_MT,
    seeds: Annotated[int, Option(min=1, help="For finetune and few-shot.")] = 3,
    epochs: Annotated[int, Option(min=1, help="For finetune.")] = 3,
    max_tokens: Annotated[int, Option(min=8, help="For finetune: a chunk's length.")] = 512,
    light: Light = False,
    limit: Annotated[
        int | None, Option(min=1, help="For a trial: at most this many cases of each task.")
    ] = None,
    output: Annotated[Path | None, Option(metavar="DIR", help="Write a report here.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Find and grade clauses about collected data: the six tasks of Grundler et al."""
    from threadpoolctl import threadpool_limits

    from classifier.study.report import prepare_folder
    from classifier.study.vague.run import run_study
    from classifier.study.vague.summary import cautions, write_report
    from classifier.vagueness.training.corpus import read_split
    from monitor.pipeline.language_model import language_model

    settings = settings_for_models(context)
    policies = read_split(train, test)
    options = Options(
        methods=method or [Method.BLEND if can_blend(model) else Method.STRUCTURED],
        tasks=task or list(Task),
        transfers=transfer or [],
        model=model,
        translator=translator,
        seeds=seeds,
        epochs=epochs,
        max_tokens=max_tokens,
        light=light,
        limit=limit,
        cache_folder=settings.data_folder / "cache",
    )
    if output:
        prepare_folder(output)
    # The linear models' matrices are small: further threads only wait for each other.
    is_linear = set(options.methods) <= {Method.BLEND, Method.STRUCTURED, Method.SVM}
    with threadpool_limits(1 if is_linear else None):
        results = run_study(*policies, options, language_model(settings), tell)
    for caution in cautions(results):
        tell(caution)
    if output:
        tell(f"Wrote {write_report(results, output)}")
    answer(context, as_json, results, lambda: _show(results))


def _show(results: dict[str, Any]) -> None:
    from classifier.study.report import cell_text
    from classifier.study.vague.summary import HEADERS, chain_rows, rows

    print_table(HEADERS, [list(map(cell_text, row)) for row in rows(results)])
    if chained := chain_rows(results):
        print()
        print_table(("method", "end to end", "F1"), [list(map(cell_text, r)) for r in chained])
