"""Keeping the Arabic catalogue in step with the source: `python -m monitor.i18n.catalogue`."""

import sys
from collections.abc import Iterator, Mapping
from io import BytesIO
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

from documents.messages import CATALOGUE
from monitor.i18n.extraction import Marked, marked_messages

_PLURAL_FORMS = 6
# Written here, as Babel's header has dates, which would make every two changes conflict.
_HEADER = r"""# Marsad's words in Arabic. Edit only the msgstr lines.
# Keep each {name} in braces as it is: Marsad puts a value there. {english_detail} may be left out.
# msgctxt says where a text is used, when one English text has several translations.
# A counted text has six forms: for 0, 1, 2, 3-10, 11-99, and 100-102. They may leave {n} out.
msgid ""
msgstr ""
"Project-Id-Version: Marsad\n"
"Language: ar\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"
"Plural-Forms: nplurals=6; plural=(n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : "
"n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5);\n"

"""


def read_entries(file: Path = CATALOGUE) -> dict[Marked, Message]:
    catalogue = read_po(file.read_text("utf-8-sig").split("\n"), abort_invalid=True)
    return {_marked(entry): entry for entry in catalogue if entry.id}


def _marked(entry: Message) -> Marked:
    text, plural = (entry.id, "") if isinstance(entry.id, str) else entry.id
    return Marked(text, entry.context or "", plural)


def update(used: Mapping[Marked, set[str]], file: Path = CATALOGUE) -> None:
    """Add the new messages with no Arabic, and drop those that nothing uses."""
    known, catalogue = read_entries(file), Catalog("ar")
    for marked, folders in used.items():
        english = (marked.text, marked.plural) if marked.plural else marked.text
        entry = known.get(marked) or Message(english, context=marked.context or None)
        entry.auto_comments = [", ".join(sorted(folders))]
        entry.flags &= {"fuzzy"}  # Babel takes "95% interval" for a format
        catalogue[english] = entry
    body = BytesIO()
    write_po(body, catalogue, width=0, omit_header=True, sort_output=True, no_location=True)
    file.write_bytes(_HEADER.encode() + body.getvalue().rstrip() + b"\n")


def faults(used: Mapping[Marked, set[str]], file: Path = CATALOGUE) -> Iterator[str]:
    entries = read_entries(file)
    for marked in sorted(used.keys() | entries.keys()):
        fault = _fault(marked, entries.get(marked)) if marked in used else "no longer used"
        if fault:
            yield f"{fault}: {marked.text!r}" + (marked.context and f" ({marked.context})")


def _fault(marked: Marked, entry: Message | None) -> str | None:
    if entry is None:
        return "not in the catalogue"
    forms = [entry.string] if isinstance(entry.string, str) else list(entry.string or ())
    if entry.fuzzy or sum(map(bool, forms)) != (_PLURAL_FORMS if marked.plural else 1):
        return "not translated"
    optional = {"english_detail", "n"} if marked.plural else {"english_detail"}
    wanted = _places(marked.text) | optional
    return None if all(_places(form) | optional == wanted for form in forms) else "other {names}"


def _places(text: str) -> set[str]:
    try:
        return {name for _, name, _, _ in Formatter().parse(text) if name is not None}
    except ValueError:  # a brace without its partner
        return {text}


if __name__ == "__main__":
    in_source = marked_messages()
    update(in_source)
    sys.exit("\n".join(faults(in_source)) or None)
