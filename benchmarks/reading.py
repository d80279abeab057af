"""How well and how fast policies are read: `python benchmarks/reading.py DATA_FOLDER`."""

import csv
import json
import re
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable
from fnmatch import fnmatch
from pathlib import Path

import trafilatura

from documents.arabic import words
from documents.html import page_digest
from documents.policy import noise
from documents.policy.cues import cues_of
from documents.policy.titles import block_title
from documents.readers import read_document
from documents.reading import read_policy
from documents.snapshot import Part
from documents.wording import wording

Reader = Callable[[Path], Counter[str]]

# The gold lines of Markdown files hold their link targets, tags and attributes.
MARKUP = re.compile(r"\]\([^)]*\)|<[^>]*>|\{:[^}]*\}")


def part(path: Path) -> Part:
    return Part(path.name, path.read_bytes())


def bag(texts: Iterable[str]) -> Counter[str]:
    return Counter(word for text in texts for word in words(MARKUP.sub(" ", text)))


def policy_words(path: Path) -> Counter[str]:
    document = read_policy([part(path)]).document
    return bag([document.text if document else ""])


def trafilatura_words(path: Path) -> Counter[str]:
    return bag([trafilatura.extract(path.read_bytes(), favor_recall=True) or ""])


def main_text_words(path: Path) -> Counter[str]:
    """trafilatura at its best: shown the page less its menus, footer and class names."""
    return bag([read_document(part(path)).text])


def against_gold(data: Path, pattern: str = "*", reader: Reader = policy_words) -> dict[str, float]:
    """Words are compared as bags. One is let in if only the lines outside the policy explain it."""
    gold = json.loads((data / "policies/GOLD.json").read_text("utf-8"))
    counts = []
    for name, labels in sorted(gold.items()):
        if not fnmatch(name, pattern):
            continue
        lines = dict(enumerate(labels["lines"], 1))
        found = reader(data / "policies" / name)
        body, outside = (bag(lines[n] for n in labels[key]) for key in ("body", "outside"))
        let_in = (found - (bag(lines.values()) - outside)) & outside
        counts.append((body.total(), (body & found).total(), let_in.total(), found.total()))
    body_words, kept, outside_words, read = map(sum, zip(*counts, strict=True))
    return {
        "policies": len(counts),
        "kept": kept / body_words,
        "let in": outside_words / read,
        "worst kept": min(count[1] / count[0] for count in counts),
        "worst let in": max(count[2] / max(count[3], 1) for count in counts),
    }


def versions(data: Path) -> dict[str, int]:
    outcomes = dict.fromkeys(("steps", "false versions", "missed edits"), 0)
    previous = ""
    with (data / "histories/VERSIONS.csv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table):
            document = read_policy([part(data / row["path"])]).document
            current = wording(document) if document else previous
            if row["change_auto"] != "first":
                is_edit = not row["change_auto"].endswith("_only")
                outcomes["steps"] += 1
                outcomes["false versions"] += current != previous and not is_edit
                outcomes["missed edits"] += current == previous and is_edit
            previous = current
    return outcomes


def law_pdf(data: Path, name: str) -> float:
    """The share of a law's words that its PDF gives."""
    with (data / f"laws/{name}.csv").open(encoding="utf-8") as table:
        wanted = bag(row["text"] for row in csv.DictReader(table))
    found = bag([read_document(part(data / f"laws/{name}.pdf")).text])
    return (wanted & found).total() / wanted.total()


def scan(data: Path) -> float:
    wanted = policy_words(data / "policies/magic-beauty.html")
    found = policy_words(data / "policies/alt_format/magic-beauty.pdf")
    return (wanted & found).total() / wanted.total()


def speed(data: Path) -> dict[str, float]:
    """CPU ms for pages of 25 to 100 KB. Known words are remembered between pages; lines are not."""
    paths = sorted((data / "policies").glob("*.html"))
    pages = [page for page in map(part, paths) if 25_000 <= len(page.body) <= 100_000]
    rounds = []
    for _ in range(9):
        reading = digest = 0.0
        for page in pages:
            cues_of.cache_clear()
            block_title.cache_clear()
            noise._label_of.cache_clear()
            start = time.process_time()
            read_policy([page])
            middle = time.process_time()
            page_digest(page)
            reading, digest = reading + middle - start, digest + time.process_time() - middle
        rounds.append((1000 * reading / len(pages), 1000 * digest / len(pages)))
    return {
        "mean KB": statistics.mean(len(page.body) for page in pages) / 1000,
        "read_policy, first pass": rounds[0][0],
        "read_policy": statistics.median(reading for reading, _ in rounds),
        "page_digest": statistics.median(digest for _, digest in rounds),
    }


def main(data: Path) -> None:
    laws = ("sa_pdpl_ar", "sa_implementing_regulation_ar")
    figures = {
        "CPU ms a page": speed(data),
        "all policies": against_gold(data),
        "HTML, checked by trafilatura": against_gold(data, "*.html"),
        "HTML, trafilatura alone": against_gold(data, "*.html", trafilatura_words),
        "HTML, trafilatura on a cleaned page": against_gold(data, "*.html", main_text_words),
        "histories": versions(data),
        "PDF words": {**{name: law_pdf(data, name) for name in laws}, "scan": scan(data)},
    }
    for name, values in figures.items():
        print(f"{name}: " + ", ".join(f"{key} {value:.4g}" for key, value in values.items()))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
