"""Commands on small and ten-times-large inputs: `python -m benchmarks.commands [SITES] [NAME...]`.

The stores hold SITES (100) and ten times as many sites, with three years of weekly checks.
"""

import shlex
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.large_store import build, open_store
from benchmarks.measuring import MARSAD, Cost, measure
from benchmarks.site_pages import Pages, Shape

_SITE = "https://site7.example"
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
audit draw first --seed 1
audit sheet first sheet.xlsx
cases open {_SITE} --deadline 2099-01-01
cases letter 1
backfill file {_SITE} policy.html --at 2020-01-01
reassess
verify
backup backup.zip
--config elsewhere/config.yaml restore backup.zip
sites import sites.csv
""".strip().splitlines()


def costs(folder: Path, sites: int, words: int, commands: list[str]) -> Iterator[Cost]:
    with open_store(folder) as store:
        build(store, sites)
    (folder / "policy.html").write_text(_policy(words))
    rows = (f"https://new{n}.example,جهة {n},health" for n in range(sites))
    (folder / "sites.csv").write_text("\n".join(["url,name,sector", *rows]))
    (folder / "elsewhere").mkdir()
    (folder / "elsewhere/config.yaml").touch()
    for command in commands:
        yield measure([MARSAD, *shlex.split(command)], folder)


def _policy(words: int) -> str:
    pages, text, site = Pages(Shape(words=200)), "", 0
    while len(text.split()) < words * 1.2:  # a sixth of them are markup
        text += pages.policy(site := site + 1).partition("</h1>")[2]
    return f"<html><body><main><h1>سياسة الخصوصية</h1>{text}</main></body></html>"


def main(sites: str = "100", *names: str) -> None:
    commands = [c for c in COMMANDS if not names or set(names) & set(c.split())]
    with TemporaryDirectory() as small, TemporaryDirectory() as large:
        both = (
            costs(Path(small), int(sites), _WORDS, commands),
            costs(Path(large), int(sites) * 10, _WORDS * 10, commands),
        )
        for command, *measured in zip(commands, *both, strict=True):
            said = (f"{c.cpu:6.2f} s CPU {c.wall:6.2f} s" for c in measured)
            print(f"{command[:40]:40}", *said, sep=" | ", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
