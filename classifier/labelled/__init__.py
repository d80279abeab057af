"""Labelled policies, and the `keys<TAB>line` files that hold them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes

from classifier.catalogue import FINDINGS
from classifier.verdicts.labels import IMPLIED_BY, LABELS
from classifier.verdicts.lexicon import DATA
from documents.document import Block, Document
from documents.errors import InputError
from documents.sentences import Sentence, sentences

ALL_KEYS = frozenset(LABELS)
BEYOND_FINDINGS = ALL_KEYS - frozenset(FINDINGS)
_CELL = re.compile(r'("(?:[^"]|"")*"|[^\t]*)\t')  # a quoted one may hold a tab
_FEW = 8  # findings that a whole policy may leave unknown


class Labels(NamedTuple):
    present: frozenset[str] = frozenset()
    unknown: frozenset[str] = frozenset()  # every other key is known to be absent


class Line(NamedTuple):
    """Labels are given to a line: any one of its sentences may be what states a key."""

    sentences: Sequence[Sentence]
    labels: Labels


@dataclass(frozen=True)
class Policy:
    name: str
    document: Document
    labels: Sequence[Labels]  # for each block
    verdicts: Labels  # for the whole
    family: str = ""  # policies from one template share it
    weight: float = 1.0  # of each of its lines in training
    is_whole: bool = False  # a policy from end to end, not a section or a set of drills
    by_sentence: Mapping[Sentence, Labels] = field(default_factory=dict)  # where that is known

    def lines(self) -> Iterator[Line]:
        by_block: dict[int, list[Sentence]] = {}
        for sentence in (one for one in sentences(self.document) if not one.is_heading):
            if sentence in self.by_sentence:
                yield Line([sentence], self.by_sentence[sentence])
            else:
                by_block.setdefault(sentence.block, []).append(sentence)
        yield from (Line(said, self.labels[block]) for block, said in by_block.items())


def written_policies() -> list[Policy]:
    files = sorted((DATA / "sentences").glob("*.tsv"))
    return [policy for path in files for policy in read_labelled(path, frozenset())]


def read_labelled(path: Path, unlabelled: frozenset[str] = BEYOND_FINDINGS) -> list[Policy]:
    """The policies of one file. Lines before any `# name` form one, named for the file.

    A key in `unlabelled` is unknown for each line that does not name it.
    """
    named: list[tuple[str, list[tuple[Block, Labels]]]] = [(path.stem, [])]
    for number, (keys, text, *_notes) in rows_of(path):
        if keys.startswith("#"):
            named.append((keys.strip("# "), []))
        elif keys.strip() or text.strip():
            if not text.strip():
                raise InputError(f"{path}, line {number}: expected keys, a tab, then the text")
            rows = named[-1][1]
            block = marked_block(text.strip(), rows[-1][0] if rows else None)
            rows.append((block, parse_labels(keys, f"{path}, line {number}", unlabelled)))
    policies = [labelled_policy(name, rows) for name, rows in named if rows]
    if not policies:
        raise InputError(f"{path} holds no labelled line")
    return policies


def rows_of(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Each line's number, and at least three cells."""
    for number, line in enumerate(_text(path).splitlines(), 1):
        yield number, [_unquoted(cell) for cell in _CELL.findall(f"{line}\t\t\t")]


def _text(path: Path) -> str:
    try:
        stored = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}") from None
    text = from_bytes(stored, cp_isolation=["utf_8", "utf_16", "cp1256"], threshold=1).best()
    if text is None:
        raise InputError(f"{path} is not a text file")
    return str(text)


def marked_block(text: str, previous: Block | None) -> Block:
    mark, _, rest = text.partition(" ")
    if mark == "##":
        return Block(rest, "heading", 2)
    if mark == "-":
        return Block(rest, "item", 1)
    if mark == "|":
        header = previous.header or previous.text if previous and previous.kind == "row" else ""
        return Block(rest.strip("| "), "row", 0, header)
    return Block(text)


def _unquoted(cell: str) -> str:
    """Spreadsheets quote some cells, but a sentence may also just begin with a quotation."""
    quoted = re.fullmatch(r'"((?:[^"]|"")*)"', cell)
    return quoted[1].replace('""', '"') if quoted else cell


def parse_labels(cell: str, place: str, unlabelled: frozenset[str] = frozenset()) -> Labels:
    if not (words := cell.split()):
        raise InputError(f"{place}: no keys; write - for a line that states none")
    named = {word.lstrip("!~") for word in words} - {"-", "?"}
    if strange := sorted(named - ALL_KEYS):
        raise InputError(f"{place}: {strange[0]!r} is not a key of the catalogue")
    disputed = {word[1:] for word in words if word.startswith("~")}
    unknown = (ALL_KEYS if "?" in words else unlabelled) - named | disputed
    return Labels(ALL_KEYS.intersection(words), unknown)


def together(labels: Sequence[Labels]) -> Labels:
    present = _with_implied(frozenset().union(*(one.present for one in labels)))
    unknown = _with_implied(frozenset().union(*(one.unknown for one in labels)))
    return Labels(present, unknown - present)


def _with_implied(keys: frozenset[str]) -> frozenset[str]:
    return keys | {category for category, by in IMPLIED_BY.items() if keys.intersection(by)}


def labelled_policy(name: str, rows: list[tuple[Block, Labels]]) -> Policy:
    blocks, labels = zip(*rows, strict=True)
    verdicts = together(labels)
    is_whole = blocks[0].kind == "heading" and len(verdicts.unknown - BEYOND_FINDINGS) < _FEW
    return Policy(name, Document(blocks), labels, verdicts, name, 1.0, is_whole)
