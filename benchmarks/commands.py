"""Commands on small and ten-times-large inputs: `python -m benchmarks.commands [SITES] [NAME...]`.

The stores hold SITES (100) and ten times as many sites, with three years of weekly checks and
the work of `benchmarks.worked_store`. Each file that a command reads grows with the store.
"""

import json
import shlex
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.large_store import build, open_store
from benchmarks.measuring import MARSAD, measure
from benchmarks.site_pages import Pages, Shape
from benchmarks.worked_store import add_work
from monitor.pipeline.answer_cache import cached_answers
from tests.support.mail import MailServer

_SITE = "https://site6.example"
_WORDS = 1500  # in the small policy
# In order: some use what others made. Reassessing makes the copied sites' histories their own.
COMMANDS = f"""
--help
check policy.html
status
sites list
history {_SITE}
diff {_SITE}
trends
backfill coverage
export csv
export xlsx --format xlsx
export parquet --format parquet
report report.docx
evidence {_SITE}
freeze first
audit draw second --seed 1
audit sheet second sheet.xlsx
audit label first labels.csv --reviewer third
audit log first
audit withdraw first 3 --by third
sweeps open --all --sector health --deadline 2099-01-01
sweeps list
sweeps show 1
sweeps letters 3
cases letter 1
sweeps close 1
sweeps close 2
sweeps close 3
cases open {_SITE} --deadline 2099-01-01
sites documents {_SITE}
sites main {_SITE} app
sites untag region
outbox list
outbox send
outbox cancel --all
backfill manifest manifest.csv
backfill list
backfill withdraw 2
backfill file {_SITE} policy.html --at 2020-01-01
reassess
verify
backup backup.zip
--config elsewhere/config.yaml restore backup.zip
sites import sites.csv
""".strip().splitlines()


def fill(folder: Path, sites: int) -> None:
    with open_store(folder) as store, cached_answers(folder.parent):  # both stores share texts
        build(store, sites)
        add_work(store)


def write_inputs(folder: Path, sites: int, words: int, mail: MailServer) -> None:
    def table(name: str, header: str, row: str, rows: int) -> None:
        (folder / name).write_text("\n".join([header, *map(row.format, range(1, rows + 1))]))

    (folder / "config.yaml").write_text(json.dumps({"alerts": {"smtp": mail.settings}}))
    (folder / "policy.html").write_text(_policy(words))
    (folder / "copy.html").write_text(_policy(_WORDS // 10))
    table("sites.csv", "url,name,sector", "https://new{0}.example,جهة {0},health", sites)
    table("manifest.csv", "site,file,date", "site{}.example,copy.html,2021-01-01", sites // 50)
    table("labels.csv", "item,present", "{},yes", min(sites // 2, 500))
    (folder / "elsewhere").mkdir()
    (folder / "elsewhere/config.yaml").touch()


def _policy(words: int) -> str:
    pages, text, site = Pages(Shape(words=200)), "", 0
    while len(text.split()) < words * 1.2:  # a sixth of them are markup
        text += pages.policy(site := site + 1).partition("</h1>")[2]
    return f"<html><body><main><h1>سياسة الخصوصية</h1>{text}</main></body></html>"


def compare(folders: dict[Path, int], commands: list[str]) -> None:
    """`folders` hold the stores, each with its number of sites."""
    mail = MailServer()
    mail.start()
    try:
        for folder, sites in folders.items():
            write_inputs(folder, sites, _WORDS * sites // min(folders.values()), mail)
        for command in commands:
            costs = (measure([MARSAD, *shlex.split(command)], folder) for folder in folders)
            said = [f"{cost.cpu:6.2f} s CPU {cost.wall:6.2f} s" for cost in costs]
            print(f"{command[:40]:40}", *said, sep=" | ", flush=True)
    finally:
        mail.stop()


def main(sites: str = "100", *names: str) -> None:
    with TemporaryDirectory() as scratch:
        folders = {Path(scratch, "small"): int(sites), Path(scratch, "large"): int(sites) * 10}
        for folder, size in folders.items():
            fill(folder, size)
        compare(folders, [c for c in COMMANDS if not names or set(names) & set(c.split())])


if __name__ == "__main__":
    main(*sys.argv[1:])
