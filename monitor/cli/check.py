"""`marsad check`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from monitor.cli.shared import JsonFlag, answer, plain, settings_of
from monitor.runtime.files import read_file


def check(
    context: typer.Context,
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="HTML, Markdown, text, DOCX or PDF; - is stdin."),
    ],
    as_json: JsonFlag = False,
) -> None:
    """Assess policy files. Nothing is stored."""
    from classifier.model import load_model
    from documents.limits import FILE_BYTES
    from monitor.pipeline.single_file import check_file

    settings = settings_of(context)
    model = load_model(settings.data_folder)
    results = [check_file(read_file(file, FILE_BYTES), settings, model) for file in files]
    answer(context, as_json, results, lambda: print("\n\n".join(map(_shown, results))))


def _shown(result: dict[str, Any]) -> str:
    lines = [f"{result['file']}: {result['state']}. {result['reason']}"]
    if result["score"] is not None:
        lines += [*_headline(result), *_concern_lines(result["concerns"])]
    for section in ("markers", "categories", "disclosures"):
        lines += ["", section.capitalize()] if result[section] else []
        for key, finding in result[section].items():
            lines += _finding_lines(key, finding)
    lines += ["", "Facts"] if result["facts"] else []
    lines += [f"  {fact['kind']}: {fact['value']}  «{fact['quote']}»" for fact in result["facts"]]
    lines += ["", "Data clauses"] if result["data_clauses"] else []
    for clause in result["data_clauses"]:
        lines += _clause_lines(clause)
    return "\n".join(map(plain, lines))


def _headline(result: dict[str, Any]) -> list[str]:
    from classifier.catalogue import ARTICLE_12

    met = f"{result['article_12']} of {len(ARTICLE_12)} Article 12 disclosures found"
    found = [key for key, finding in result["concerns"].items() if finding["present"]]
    concerns = (", ".join(found) or "none found") if result["concerns"] else "not assessed"
    score = f"Score {result['score']} ({result['rank']}), which counts topics and not concerns"
    return [f"{met}; concerns: {concerns}", score]


def _concern_lines(concerns: dict[str, Any]) -> list[str]:
    from classifier.catalogue import CONCERNS

    lines = []
    for key, found in concerns.items():
        if found["present"]:
            lines.append(f"  § {key}: {CONCERNS[key].name} {_basis(found)}")
            lines += [f"      «{quote}»" for quote in found["evidence"]]
    about = "Concerns: clauses to read, as they appear to be at odds with the law. None is a ruling"
    return ["", about, *lines] if lines else []


def _basis(finding: dict[str, Any]) -> str:
    doubt = ", needs review" if finding["needs_review"] else ""
    return f"({min(finding['confidence'], 0.99):.0%}{doubt}) [{finding['citation']}]"


def _finding_lines(key: str, finding: dict[str, Any]) -> list[str]:
    from classifier.catalogue import MARKERS

    mark, verdict = ("✓", "found") if finding["present"] else ("✗", "not found in the policy")
    mark = "·" if key in MARKERS else mark  # a marker is neither met nor missed
    head = f"  {mark} {key}: {verdict} {_basis(finding)}"
    return [head, *(f"      «{quote}»" for quote in finding["evidence"][:1] if finding["present"])]


def _clause_lines(clause: dict[str, Any]) -> list[str]:
    from classifier.vagueness.labels import REASONS

    text = clause["text"]
    for start, end in sorted(clause["open_spans"], reverse=True):
        text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
    kinds = [f"{k} (SENSITIVE)" if k in clause["sensitive"] else k for k in clause["kinds"]]
    level = "vague" if clause["level"] == 2 else "informative"
    reason = REASONS[clause["reason"]] if clause["reason"] else ""
    return [f"  {level}: {reason} {', '.join(kinds)}", f"      «{text}»"]
