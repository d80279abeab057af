"""`marsad study documents`."""

from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import typer

from monitor.cli.model_hub import settings_for_models
from monitor.cli.shared import JsonFlag, answer, print_table, progress, tell
from monitor.cli.study_shared import Epochs, Folds, Output, Seed, fetched, output_folder


def _file(purpose: str) -> Any:
    return typer.Option(metavar="FILE", help=purpose)


def _count(purpose: str, least: int = 1) -> Any:
    return typer.Option(min=least, metavar="N", help=purpose)


def documents(
    context: typer.Context,
    corpus: Annotated[
        Path | None,
        typer.Argument(help="Policies, clauses or a GOLD.json. Default: the fetched corpus."),
    ] = None,
    test: Annotated[Path | None, _file("A second corpus, only to test on.")] = None,
    source_clauses: Annotated[
        Path | None, _file("All the clauses that the real policies were joined from.")
    ] = None,
    method: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Like tfidf-svm, word2vec-rf, marsad; repeatable."),
    ] = None,
    phase: Annotated[
        list[int] | None, typer.Option(min=1, max=4, help="Repeatable. Default: all that can run.")
    ] = None,
    synthetic: Annotated[
        str | None,
        typer.Option(help="sentences, llm, none or a file. Default: the corpus's, or sentences."),
    ] = None,
    synthetic_count: Annotated[int | None, _count("Default: as many as the real ones.")] = None,
    search: Annotated[bool, typer.Option("--search", help="Search hyperparameters.")] = False,
    trees: Annotated[int, _count("Trees in a forest.")] = 500,
    model: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A Hugging Face name or folder; repeatable."),
    ] = None,
    epochs: Epochs = 3,
    max_tokens: Annotated[int, _count("Tokens in a chunk.", 8)] = 512,
    overlap: Annotated[list[int] | None, _count("Repeatable. Default: 0 and 100.", 0)] = None,
    layers: Annotated[int | None, _count("Keep only the model's lowest layers.")] = None,
    frozen_layers: Annotated[int, _count("Freeze the embeddings and these layers.", 0)] = 0,
    folds: Folds = 7,
    first_folds: Annotated[int | None, _count("Run only this many of the folds.")] = None,
    paper_split: Annotated[bool, typer.Option(help="Also run the paper's shuffled folds.")] = True,
    split_date: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], help="Default: 70% are earlier.")
    ] = None,
    seed: Seed = 42,
    output: Output = None,
    as_json: JsonFlag = False,
) -> None:
    """Rerun the Mumtathil experiments, beside real-only folds and Marsad's own method."""
    from classifier.study.finetune import FineTuning
    from classifier.study.policies import methods, page, sources, study
    from classifier.study.policies.options import Options
    from classifier.study.policies.synthetic import Request, with_synthetic
    from monitor.pipeline.language_model import language_model

    settings = settings_for_models(context)
    if corpus is None:
        corpus = fetched(settings.data_folder, "documents", "a corpus file")
        source_clauses = source_clauses or fetched(settings.data_folder, "clauses", "a corpus file")
    tuning = FineTuning(
        "", epochs, max_tokens=max_tokens, frozen_layers=frozen_layers, layers=layers, seed=seed
    )
    options = Options(
        methods=method or methods.default_methods(),
        phases=phase or ([1, 2, 3, 4] if model else [1, 2, 3]),
        transformers=[
            replace(tuning, model=name, overlap=n)
            for name in model or ()
            for n in overlap or (0, 100)
        ],
        folds=folds,
        first_folds=first_folds,
        paper_split=paper_split,
        split_date=split_date.date() if split_date else None,
        search=search,
        trees=trees,
        seed=seed,
    )
    policies, caution = sources.load(corpus, folds, seed, source_clauses)
    tested = sources.load(test, folds, seed).policies if test else []
    methods.check(options)
    study.check(policies, options)
    inputs = [policies, tested, options, synthetic, synthetic_count]
    folder = output_folder(output, settings.data_folder, "documents", inputs)
    cautions = [caution]
    if max(options.phases) > 1:
        request = Request(synthetic, synthetic_count, seed, language_model(settings))
        with progress("Writing synthetic policies") as report:
            policies, origin = with_synthetic(policies, request, folder, report)
        cautions.append(f"Synthetic policies: {origin}.")
    with progress("Fitting") as report:
        results = {"cautions": cautions} | study.run(policies, tested, options, report)
    tell(f"Report: {page.page(policies, options, results).write(folder, results)}")
    answer(context, as_json, results, lambda: _show(results))


def _show(results: dict[str, Any]) -> None:
    from classifier.study.policies.page import summary
    from classifier.study.report import cell_text

    print(*results["cautions"], "Micro-F1 by split:", sep="\n")
    headers, rows = summary(results)
    print_table(headers, ([cell_text(value) for value in row] for row in rows))
