"""`marsad corpora`"""

from typing import Annotated

import typer

from classifier.corpora import CORPORA, HOST, DownloadFailed, corpus_path, fetch
from monitor.cli.shared import JsonFlag, answer, group, print_table, settings_of, tell

corpora = group("The public corpora that training and the studies use.")


@corpora.command("fetch")
def fetch_corpora(
    context: typer.Context,
    mirror: Annotated[
        str, typer.Option(metavar="URL", help="A server laid out like GitHub's raw files.")
    ] = HOST,
    as_json: JsonFlag = False,
) -> None:
    """Download the Saudi privacy policy corpora into the data folder."""
    from crawler.download import httpx_options

    settings = settings_of(context)
    folder, http = settings.data_folder, httpx_options(settings.crawl, mirror)
    fetched = []
    for name, corpus in CORPORA.items():
        tell(f"Fetching {corpus.credit}")
        try:
            rows = fetch(folder, name, mirror, http)
        except DownloadFailed as error:
            tell(f"Error: {error}. You can also save the file as {corpus_path(folder, name)}")
        else:
            fetched.append({"corpus": name, "rows": rows, "path": corpus_path(folder, name)})
    table = [list(row.values()) for row in fetched]
    answer(context, as_json, fetched, lambda: print_table(["Corpus", "Rows", "File"], table))
    if len(fetched) < len(CORPORA):
        raise typer.Exit(1)
