"""Precision and recall of observations, and the CPU that `marsad inspect` takes. Loopback only.

python -m benchmarks.inspections written
python -m benchmarks.inspections real [SHARED_FOLDER]

Pages keep their third parties' addresses. No name is looked up: each stands for one loopback
address, which the guard refuses.
"""

import csv
import json
import mimetypes
import os
import re
import ssl
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import trustme

from benchmarks.measuring import MARSAD, measure
from tests.support.web import LocalWeb, Reply, redirect

HERE = Path(__file__).parent
WRITTEN = HERE.parent / "tests/monitor/inspections/written_sites.json"


def written_sites(web, tls):
    for number, site in enumerate(json.loads(WRITTEN.read_text("utf-8")), 1):
        address = f"127.0.1.{number}"
        served = web.site(site["pages"], address, tls(address) if site["tls"] else None)
        yield served.url, site["name"], set(site["observations"])


def real_sites(web, tls, shared=HERE.parents[1] / "shared"):
    """Their labels are in `inspections_real.csv`. All are served over TLS."""
    folder = Path(shared) / "data/sites"
    with (HERE / "inspections_real.csv").open() as file:
        truth = {row["site"]: set(row["observations"].split()) for row in csv.DictReader(file)}
    with (folder / "TRUTH.csv").open(encoding="utf-8") as file:
        for number, site in enumerate(csv.DictReader(file), 1):
            address = f"127.0.1.{number}"
            served = web.site({}, address, tls(address))
            served.pages |= saved_pages(folder / site["site"], site["original_host"], served.origin)
            served.pages.setdefault("/", redirect(f"/{site['entry']}"))
            yield served.url, site["site"], truth[site["site"]]


def saved_pages(root, host, origin):
    pages, own = {}, re.compile(rf"(?:https?:)?//(?:www\.)?{re.escape(host)}".encode())
    for file in filter(Path.is_file, root.rglob("*")):
        body = own.sub(origin.encode(), file.read_bytes()) if host else file.read_bytes()
        path = f"/{file.relative_to(root)}"
        reply = Reply(body, headers={"Content-Type": mimetypes.guess_type(file)[0] or "text/plain"})
        spellings = (path, path.removesuffix(".html"), path.removesuffix("index.html"))
        pages |= dict.fromkeys(spellings, reply)
    return pages


def inspect(folder, urls):
    crawl = {"allow_networks": ["127.0.1.0/24"], "delay_seconds": 0, "proxy": "none"}
    settings = {"crawl": crawl | {"ca_files": [str(folder / "ca.pem")]}}
    (folder / "config.yaml").write_text(json.dumps(settings))
    (folder / "sites.csv").write_text("\n".join(["url", *urls]))
    path = {"PYTHONPATH": os.pathsep.join(map(str, (HERE / "no_lookups", HERE.parent)))}
    for command in (["sites", "import", "sites.csv"], ["crawl"], ["inspect", "--json"]):
        cost = measure([MARSAD, *command], folder, path)
    return cost, json.loads((folder / "out").read_text())


def score(sites, found):
    counts = Counter()
    for (_, name, truth), site in zip(sites, found, strict=True):
        seen = set(site["observations"])
        counts.update(right=len(seen & truth), false=len(seen - truth), missed=len(truth - seen))
        if seen != truth or site["failure"]:
            print(name, "false:", seen - truth, "missed:", truth - seen, site["failure"] or "")
    right, false, missed = (counts[name] for name in ("right", "false", "missed"))
    print(f"{len(sites)} sites: {right} right, {false} false, {missed} missed")
    print(f"precision {right / (right + false):.3f}, recall {right / (right + missed):.3f}")


def main(which, *arguments):
    authority = trustme.CA()

    def tls(address):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert(address).configure_cert(context)
        return context

    with LocalWeb() as web, TemporaryDirectory() as scratch:
        authority.cert_pem.write_to_path(Path(scratch) / "ca.pem")
        sites = list({"written": written_sites, "real": real_sites}[which](web, tls, *arguments))
        cost, found = inspect(Path(scratch), [url for url, _, _ in sites])
    score(sites, found)
    pages = sum(len(site["pages"]) for site in found)
    print(f"{cost.cpu / len(sites):.2f} CPU-seconds a site, over {pages} pages")
    return found


if __name__ == "__main__":
    main(*sys.argv[1:])
