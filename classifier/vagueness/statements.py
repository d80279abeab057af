"""A clause as the separate things that it says, so that one added beside another can be told."""

from itertools import pairwise

from classifier.vagueness.lexicon import Lexicon, Marked
from documents.sentences import split_sentences


def statements(text: str, lexicon: Lexicon) -> list[Marked]:
    """Its sentences, a lead-in with its bare items, cut again wherever a further verb begins."""
    lead, *items = text.split("\n")
    own = dict.fromkeys(item for item in items if _is_a_statement(lexicon.mark(item)))
    *sentences, lead_in = split_sentences(lead) or [""]
    listed = "\n".join([lead_in, *(item for item in items if item not in own)])
    wholes = [*sentences, listed, *(part for item in own for part in split_sentences(item))]
    return [lexicon.mark(part) for whole in wholes for part in _by_verb(lexicon.mark(whole))]


def _is_a_statement(item: Marked) -> bool:
    roles = [mark.role for mark in item.marks]
    return "collect" in roles or "opener" in roles[1:] or "." in item.stems[3:-1]


def _by_verb(said: Marked) -> list[str]:
    places = said.places()
    denied = {mark.last for mark in said.marks if mark.role == "not"}
    verbs = [mark for mark in said.marks if mark.role == "collect" and mark.first not in denied]
    cuts = [places[verb.first][0] for verb in verbs[1:]]
    return [said.text[start:end] for start, end in pairwise([0, *cuts, len(said.text)])]
