"""One ZIP file of a sweep's letters, each with the evidence packs of its sites."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from documents.errors import InputError
from documents.messages import Message
from monitor.history.case_log import ACTIVE
from monitor.i18n.formatter import Formatter
from monitor.i18n.typed_dates import day_of
from monitor.regulator.cases.letter import Case, LetterWriter, doubts_in, gaps_to_raise
from monitor.regulator.cases.sweeps import find_sweep
from monitor.regulator.cases.views import STATUSES, case_view, list_cases
from monitor.regulator.evidence.fruitless import take_screenshots
from monitor.regulator.evidence.pack import add_pack, pack_name, zipping
from monitor.rendering.printouts.formats import Format, typesetter
from monitor.rendering.spreadsheets import csv_text
from monitor.runtime.files import sha256_of
from monitor.runtime.progress import Progress, silent
from monitor.store import Store

_LONGEST_NAME = 40  # letters, so that the paths unpack on Windows


class Bundle(NamedTuple):
    sha256: str
    letters: int
    cases: int


def bundle_name(store: Store, sweep_id: int, language: str) -> str:
    return f"sweep-{sweep_id}-letters-{language}-{day_of(store.clock.now())}.zip"


def write_bundle(
    store: Store,
    sweep_id: int,
    file: Path,
    language: str,
    file_format: Format = "docx",
    progress: Progress = silent,
) -> Bundle:
    """A folder for each case that has something to raise. `index.csv` accounts for every case."""
    with store.reading() as connection:
        listed = list_cases(connection, sweep=find_sweep(connection, sweep_id).id)
    cases = [case_view(store, number, language) for number in sorted(c["id"] for c in listed)]
    if not (due := list(filter(gaps_to_raise, cases))):
        raise InputError(
            Message(
                "no gap of sweep {number} remains, so there is nothing to write about",
                number=sweep_id,
            )
        )
    writer = LetterWriter(store, language)
    take_screenshots(store, {site_id for case in due for site_id in _sites(case)})
    sandbox = store.settings.crawl.browser_sandbox
    with (
        zipping(file) as root,
        typesetter(file_format, sandbox) as typeset,
        progress("Letters") as report,
    ):
        for done, case in enumerate(due, 1):
            (folder := root / _folder(case)).mkdir()
            letter = folder / f"case-{case['id']}-{language}.{file_format}"
            letter.write_bytes(typeset(writer.letter(case)))
            for site_id, url in _sites(case).items():
                add_pack(store, site_id, folder / pack_name(store, url), language)
            report(done, len(due))
        index = _index(Formatter(store.settings, language), cases)
        (root / "index.csv").write_bytes(csv_text(index).encode())
    return Bundle(sha256_of(file), len(due), len(cases))


def _sites(case: Case) -> dict[int, str]:
    return {gap["side_of"] or gap["site_id"]: gap["url"] for gap in gaps_to_raise(case)}


def _folder(case: Case) -> str:
    name = "-".join(re.findall(r"\w+", case["organisation"]))[:_LONGEST_NAME]
    return f"{case['id']}-{name}".strip("-")


def _index(say: Formatter, cases: list[Case]) -> Iterator[list[object]]:
    yield [
        *(say("Case"), say("Organisation"), say("Reference"), say("Deadline")),
        *(say("Status"), say("Letter"), say("In doubt: check before sending")),
    ]
    for case in cases:
        gaps = gaps_to_raise(case)
        doubts = say("; ").join(dict.fromkeys(gap["title"] for gap in doubts_in(case)))
        ended = case["status"] not in ACTIVE
        why_not = (
            say("None: the case has ended") if ended else say("None: no confirmed gap remains")
        )
        yield [
            *(case["id"], case["organisation"], case["reference"], day_of(case["deadline"])),
            *(
                STATUSES[case["status"]].say(say.language),
                _folder(case) if gaps else why_not,
                doubts,
            ),
        ]
