"""`marsad study laws`."""

from pathlib import Path
from typing import Annotated

import typer

from classifier.laws.methods import Method
from monitor.cli.laws import LawName, ModelName, open_law
from monitor.cli.model_hub import settings_for_models
from monitor.cli.shared import JsonFlag, answer, print_table, tell
from monitor.cli.study_shared import Output, output_folder
from monitor.runtime.files import read_file


def study_laws(
    context: typer.Context,
    first: LawName,
    second: LawName,
    gold: Annotated[
        Path,
        typer.Option(metavar="CSV", help="Rows like `6,7 10`, or for paragraphs `6(1),7(0)`."),
    ],
    method: Annotated[
        list[Method] | None, typer.Option(help="Repeat to compare. Default: every method.")
    ] = None,
    model: ModelName = None,
    output: Output = None,
    as_json: JsonFlag = False,
) -> None:
    """Measure each way of matching two laws' articles: HIT@K and MRR."""
    from classifier.study.laws.gold import read_gold
    from classifier.study.laws.page import page, summary
    from classifier.study.laws.study import run
    from classifier.study.report import cell_text
    from documents.errors import InputError
    from documents.limits import TEXT_BYTES
    from monitor.laws.files import cache_folder_in

    if model and len(method or ()) != 1:
        raise InputError("--model needs one --method")
    data_folder = settings_for_models(context).data_folder
    cache = cache_folder_in(data_folder)
    source, target = (open_law(context, name, cache) for name in (first, second))
    answers = read_gold(read_file(gold, TEXT_BYTES), source, target)
    inputs = [source, target, [sorted(a) for a in answers.answers.values()], method, model]
    folder = output_folder(output, data_folder, "laws", inputs)
    study = run(source, target, answers, method, model, cache, tell)
    tell(f"Report: {page(first, second, answers, study).write(folder, study)}")
    headers, rows = summary(study)
    cells = [[cell_text(cell) for cell in row] for row in rows]
    answer(context, as_json, study, lambda: print_table(headers, cells))
