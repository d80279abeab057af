"""Sentences, with the chance that each has each label."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from classifier.catalogue import CONCERNS
from classifier.networks.marks import marked
from classifier.networks.network import Network
from classifier.networks.tokens import Text
from classifier.verdicts.features import Passage, features
from classifier.verdicts.labels import LABELS, PROMISES
from classifier.verdicts.lexicon import Word, analyse
from classifier.verdicts.scorer import Floats, Scorer, with_implied
from documents.dates import find_dates
from documents.sentences import Sentence

STATED = 0.5
SURE = 0.8  # a finding with less confidence is marked for review
NEGLIGIBLE = 0.05
QUOTES = 5  # the most that a finding or a change gives

_BATCH = 500  # sentences, which bounds memory
_REMEMBERED = 8192
# A clause is easily lost in a long sentence, so stretches of one are judged too, less trustingly.
_WINDOW, _STRIDE, WINDOW_DOUBT = 12, 8, 0.6
_CONCERNS, _PROMISES = ([LABELS.index(key) for key in keys] for keys in (CONCERNS, PROMISES))
_HEADING_WORDS, _LEAD_IN_WORDS = 6, 12
# These act on log-odds. The gate and the two weights were chosen on held-out real policies.
_WORTH_READING = -2.0
_LINEAR_WEIGHT, _NETWORK_WEIGHT = 0.35, 0.9
_DOUBT_OF_A_CONCERN = 0.5  # they are rarer in real policies than in the training text
_MOST_LINEAR_SAY = 5.0  # words alone cannot outvote a network that sees them denied


class Judged(NamedTuple):
    sentence: Sentence
    words: Sequence[Word]
    chances: dict[str, float]  # negligible ones are left out

    def states(self, *labels: str) -> bool:
        return any(self.chances.get(label, 0) >= STATED for label in labels)


def judge(
    sentences: Sequence[Sentence], scorer: Scorer, network: Network | None
) -> Iterator[Judged]:
    said = [sentence for sentence in sentences if _may_be_evidence(sentence)]
    for start in range(0, len(said), _BATCH):
        batch = [Judged(one, analyse(one.text), {}) for one in said[start : start + _BATCH]]
        odds = linear_odds(batch, scorer)
        _fill_in(batch, _with_network(batch, odds, network) if network else odds)
        yield from batch


class Judge:
    """Judges a sentence once, as the versions of a policy and copies of a template share most."""

    def __init__(self, scorer: Scorer, network: Network | None) -> None:
        self._scorer, self._network = scorer, network
        self._known: dict[Sentence, Judged] = {}

    def __call__(self, sentences: Sequence[Sentence]) -> list[Judged]:
        if len(self._known) > _REMEMBERED:
            self._known = {}
        known, anywhere = self._known, [one._replace(block=0) for one in sentences]
        new = [one for one in dict.fromkeys(anywhere) if one not in known]
        known.update({one.sentence: one for one in judge(new, self._scorer, self._network)})
        placed = zip(sentences, anywhere, strict=True)
        return [known[key]._replace(sentence=one) for one, key in placed if key in known]


def _may_be_evidence(sentence: Sentence) -> bool:
    """Headings and questions state nothing, but a policy's date is often set as a heading."""
    if sentence.is_heading:
        return bool(find_dates(sentence.text))
    return not sentence.text.endswith(("؟", "?"))


def linear_odds(said: Sequence[Judged], scorer: Scorer) -> Floats:
    wholes = [Passage(words, sentence.heading, sentence.lead_in) for sentence, words, _ in said]
    windows = [(row, part) for row, whole in enumerate(wholes) for part in windows_of(whole)]
    scored = scorer.log_odds(features(wholes + [part for _, part in windows]))
    odds, of_windows = np.split(scored, [len(said)])
    for (row, _), of_window in zip(windows, of_windows - WINDOW_DOUBT, strict=True):
        np.maximum(odds[row], of_window, out=odds[row])
    return odds


def windows_of(whole: Passage) -> list[Passage]:
    last = len(whole.words) - _WINDOW
    starts = [*range(0, last - 3, _STRIDE), last] if last >= _STRIDE else []
    return [Passage(whole.words[n : n + _WINDOW], whole.heading, whole.lead_in) for n in starts]


def _with_network(said: Sequence[Judged], odds: Floats, network: Network) -> Floats:
    """The network is slow, so it reads only what the linear model finds relevant."""
    for row in np.flatnonzero(odds.max(axis=1) >= _WORTH_READING).tolist():
        read = network.read(as_text(said[row].sentence)).log_odds
        linear = odds[row].clip(-_MOST_LINEAR_SAY, _MOST_LINEAR_SAY)
        odds[row] = _LINEAR_WEIGHT * linear + _NETWORK_WEIGHT * read
        odds[row, _CONCERNS] -= _DOUBT_OF_A_CONCERN
        if odds[row, _CONCERNS].max() >= 0:  # then the words of a promise prove nothing
            odds[row, _PROMISES] = np.minimum(odds[row], read)[_PROMISES]
    return with_implied(odds)


def as_text(sentence: Sentence) -> Text:
    heading, lead_in = marked(sentence.heading), marked(sentence.lead_in)
    context = heading[:_HEADING_WORDS] + marked("|" if lead_in else "") + lead_in[-_LEAD_IN_WORDS:]
    return Text(context, marked(sentence.text))


def _fill_in(judged: Sequence[Judged], log_odds: Floats) -> None:
    chances = 0.5 + 0.5 * np.tanh(log_odds.astype(float) / 2)
    rows, columns = np.nonzero(chances >= NEGLIGIBLE)
    kept = chances[rows, columns].round(4).tolist()
    for row, column, chance in zip(rows.tolist(), columns.tolist(), kept, strict=True):
        if not judged[row].sentence.is_heading or LABELS[column] == "last_updated":
            judged[row].chances[LABELS[column]] = chance
