"""`marsad corpora`"""

from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from classifier.corpora import CORPORA, HOST, MAX_BYTES, DownloadFailed, corpus_path, fetch
from monitor.cli.shared import JsonFlag, answer, group, print_table, settings_of, tell

if TYPE_CHECKING:
    from crawler.options import CrawlOptions

_SECONDS_A_CORPUS = 1800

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
    settings = settings_of(context)
    folder = settings.data_folder
    options = settings.crawl.model_copy(update={"max_bytes": MAX_BYTES})
    fetched = []
    for name, corpus in CORPORA.items():
        tell(f"Fetching {corpus.credit}")
        try:
            rows = fetch(folder, name, mirror, partial(_download, options))
        except DownloadFailed as error:
            tell(f"Error: {error}. You can also save the file as {corpus_path(folder, name)}")
        else:
            fetched.append({"corpus": name, "rows": rows, "path": corpus_path(folder, name)})
    table = [list(row.values()) for row in fetched]
    answer(context, as_json, fetched, lambda: print_table(["Corpus", "Rows", "File"], table))
    if len(fetched) < len(CORPORA):
        raise typer.Exit(1)


def _download(options: "CrawlOptions", url: str) -> bytes:
    from crawler.download import download_chosen
    from crawler.reasons import Failure, describe

    try:
        page = download_chosen(options, url, _SECONDS_A_CORPUS)
    except Failure as failure:
        cause = describe(failure.reason, failure.detail)
        raise DownloadFailed(f"Cannot download {url}: {cause}") from None
    if page.status != 200:
        raise DownloadFailed(f"{url} answered {page.status}")
    return page.body
