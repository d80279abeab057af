"""Finding the messages in the source: in Python, in templates, and in tables of definitions."""

import ast
import csv
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, nodes

ROOT = Path(__file__).parents[2]
_PACKAGES = ("classifier", "crawler", "documents", "monitor")
_MARKERS = ("Message", "say")
_LANGUAGES = ("ar", "en")  # `message.say("en")` marks nothing


class Marked(NamedTuple):
    text: str
    context: str = ""
    plural: str = ""


def marked_messages(root: Path = ROOT) -> dict[Marked, set[str]]:
    """Each message, with the folders that use it."""
    found: dict[Marked, set[str]] = {}
    for file in (file for package in _PACKAGES for file in (root / package).rglob("*.*")):
        for marked in _in_file(file):
            if marked.text not in _LANGUAGES:
                folder = "/".join(file.parent.relative_to(root).parts[:2])
                found.setdefault(marked, set()).add(folder)
    return found


def _in_file(file: Path) -> Iterator[Marked]:
    if file.suffix == ".py":
        yield from _in_python(file.read_text("utf-8"))
    elif "templates" in file.parts[-3:]:
        yield from _in_template(file.read_text("utf-8"))
    elif file.name in ("criteria.tsv", "dictionary.tsv"):
        rows = csv.DictReader(file.read_text("utf-8").splitlines(), delimiter="\t")
        yield from (Marked(row["english"], file.stem) for row in rows)


def _in_python(source: str) -> Iterator[Marked]:
    """Babel's own reader sees neither keyword arguments nor calls inside f-strings."""
    calls = ast.walk(ast.parse(source)) if any(f"{m}(" in source for m in _MARKERS) else ()
    for call in calls:
        match call:
            case ast.Call(
                func=ast.Name(id=name) | ast.Attribute(attr=name),
                args=[ast.Constant(value=str(text)), *_],
            ) if name in _MARKERS:
                given = {k.arg: getattr(k.value, "value", "") for k in call.keywords}
                yield Marked(text, given.get("context", ""), given.get("plural", ""))


def _in_template(source: str) -> Iterator[Marked]:
    for call in Environment().parse(source).find_all(nodes.Call):
        match call:
            case nodes.Call(
                node=nodes.Name(name="say") | nodes.Getattr(attr="say"),
                args=[nodes.Const(value=str(text)), *_],
            ):
                given = {k.key: getattr(k.value, "value", "") for k in call.kwargs}
                yield Marked(text, given.get("context", ""), given.get("plural", ""))
