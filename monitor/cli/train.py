"""`marsad train`"""

from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from monitor.cli.shared import JsonFlag, answer, print_table, progress, settings_of, tell

if TYPE_CHECKING:
    from classifier.labelled import Policy
    from classifier.training.install import Outcome


def train(
    context: typer.Context,
    files: Annotated[
        list[Path] | None,
        typer.Argument(help="More to learn from: files of keys<TAB>line, or a GOLD.json."),
    ] = None,
    edits: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Judged edits to learn from: key<TAB>old<TAB>new."),
    ] = None,
    dataset: Annotated[
        Path | None,
        typer.Option(metavar="CSV", help="The Saudi dataset. Default: the fetched copy."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Install it even if it is worse.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Train the verdict model, and install it unless it does worse on the test set."""
    from classifier.training import install

    folder = settings_of(context).data_folder
    decisions = {str(path): install.extra_lessons(path) for path in edits or ()}
    sources = _sources(files or [], dataset, folder)
    lines = {name: sum(len(p.labels) for p in policies) for name, policies in sources.items()}
    lines |= {name: len(lessons) for name, lessons in decisions.items()}
    with progress("Training") as report:
        policies = [policy for source in sources.values() for policy in source]
        outcome = install.train(policies, [*chain(*decisions.values())], folder, force, report)
    answer(context, as_json, outcome._asdict() | {"lines": lines}, lambda: _show(outcome, lines))
    if not outcome.installed:
        tell("Not installed: it does worse on the test set. --force installs it anyway.")
        raise typer.Exit(1)


def _sources(files: list[Path], dataset: Path | None, folder: Path) -> dict[str, list["Policy"]]:
    from classifier.corpora import corpus_path
    from classifier.labelled import written_policies
    from classifier.labelled.dataset import dataset_sections
    from classifier.training import install

    extras = {str(path): install.extra_policies(path) for path in files}
    sources = {"shipped sentences": written_policies()}
    if dataset or corpus_path(folder, "clauses").exists():
        sources["Saudi dataset"] = dataset_sections(dataset or corpus_path(folder, "clauses"))
    else:
        tell("Training without the Saudi dataset; `marsad corpora fetch` downloads it.")
    if not any(path.suffix.lower() == ".json" for path in files):
        tell("The shipped model also learnt from real policies that Marsad may not distribute.")
    return sources | extras


def _show(outcome: "Outcome", lines: dict[str, int]) -> None:
    print_table(["Source", "Lines"], lines.items())
    print()
    rows = [
        (name.replace("_", " "), was, outcome.after[name]) for name, was in outcome.before.items()
    ]
    print_table(["On the test set", "Best so far", "New"], rows)
    if outcome.installed:
        print(f"\nInstalled model {outcome.model}. `marsad reassess` applies it to the history.")
