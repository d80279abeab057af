"""The `marsad` command and its subcommands."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from monitor.cli.analyse import analyse
from monitor.cli.audit import audit
from monitor.cli.backfill import backfill
from monitor.cli.backup import backup, move, restore
from monitor.cli.cases import cases
from monitor.cli.check import check
from monitor.cli.corpora import corpora
from monitor.cli.crawl import crawl
from monitor.cli.demo import demo
from monitor.cli.doctor import doctor
from monitor.cli.export import export
from monitor.cli.freeze import freeze
from monitor.cli.history import diff, history
from monitor.cli.init import init
from monitor.cli.inspect import inspect
from monitor.cli.laws import laws
from monitor.cli.outbox import outbox
from monitor.cli.reassess import reassess
from monitor.cli.report import evidence, report
from monitor.cli.run import run
from monitor.cli.serve import serve
from monitor.cli.shared import GlobalOptions, JsonFlag, group
from monitor.cli.sites import sites
from monitor.cli.status import status
from monitor.cli.study_clauses import clauses
from monitor.cli.study_documents import documents
from monitor.cli.study_laws import study_laws
from monitor.cli.study_vague import vague
from monitor.cli.sweeps import sweeps
from monitor.cli.train import train
from monitor.cli.trends import trends
from monitor.cli.users import users
from monitor.cli.verify import verify
from monitor.cli.worker import worker

app = group("Watch the Arabic privacy policies of Saudi websites for what the PDPL asks of them.")
study = group("Rerun the published experiments behind Marsad.")
app.command()(init)
app.command()(run)
app.command()(serve)
app.command()(demo)
app.command()(crawl)
app.command()(inspect)
app.command()(status)
app.command()(history)
app.command()(diff)
app.command()(check)
app.command()(trends)
app.command()(analyse)
app.command()(export)
app.command()(freeze)
app.command()(report)
app.command()(evidence)
app.command()(train)
app.command()(reassess)
app.command()(doctor)
app.command()(verify)
app.command()(backup)
app.command()(restore)
app.command()(move)
app.command()(worker)
app.add_typer(sites, name="sites")
app.add_typer(backfill, name="backfill")
app.add_typer(audit, name="audit")
app.add_typer(cases, name="cases")
app.add_typer(sweeps, name="sweeps")
app.add_typer(outbox, name="outbox")
app.add_typer(users, name="users")
study.command()(clauses)
study.command()(documents)
study.command()(vague)
app.add_typer(corpora, name="corpora")
app.add_typer(laws, name="laws")
study.command("laws")(study_laws)
app.add_typer(study, name="study")


@app.callback()
def options(
    context: typer.Context,
    config: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Settings file. Default: ./config.yaml.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    context.obj = GlobalOptions(config, as_json)
    context.call_on_close(sys.stdout.flush)  # while Typer can still excuse a closed pipe
