"""Compare two laws by a named method."""

from functools import partial
from pathlib import Path

from classifier.encoders import DEFAULT_ENCODER, embed
from classifier.extras import installed, require
from classifier.laws import baselines
from classifier.laws.comparison import Comparison, Scores
from classifier.laws.fusion import fused_scores
from classifier.laws.law import Law
from classifier.laws.methods import Method
from classifier.laws.passages import Passages
from classifier.laws.topics import model_law
from classifier.laws.views import encoder_view
from documents.errors import InputError
from documents.messages import Message

ENGLISH_BERT = "google-bert/bert-base-uncased"
MULTILINGUAL_BERT = "google-bert/bert-base-multilingual-cased"
MOST_PASSAGES = 5_000  # five times the GDPR; every passage meets every passage of the other law
_GLOSSED = {"ar", "en"}  # the glossary crosses between these with no encoder
_ENCODERS = "sentence_transformers"


def compare(
    first: Law,
    second: Law,
    method: Method = Method.DEFAULT,
    model: str | None = None,
    cache_folder: Path | None = None,
) -> Comparison:
    """`model` is an encoder's name or folder, or for word vectors a text file of them."""
    source, target = _passages(first), _passages(second)
    languages = {first.language, second.language}
    across = len(languages) > 1
    terms_will_do = method is Method.DEFAULT and not model and (not across or languages == _GLOSSED)
    if across and not terms_will_do and method not in (Method.TERMS, Method.TFIDF):
        require(_ENCODERS, "encoders", Message("Comparing laws in different languages"))
    if not terms_will_do:
        return Comparison(source, target, _scores(source, target, method, model, cache_folder))
    try:
        require(_ENCODERS, "encoders", Message("The closer match by meaning"))
        return Comparison(source, target, _scores(source, target, method, model, cache_folder))
    except InputError as error:
        note = Message("Matched by terms alone. {cause}", cause=error.message)
        return Comparison(source, target, fused_scores(source, target, None), note)


def prepare(law: Law, cache_folder: Path | None) -> None:
    """Encode a law now, so that comparing it later is quick."""
    if installed(_ENCODERS):
        encoder_view(_passages(law), model_law(), partial(embed, cache_folder=cache_folder))


def _passages(law: Law) -> Passages:
    cut = Passages(law)
    if not cut.articles:
        raise InputError(
            Message("Nothing to compare: every article of one law is repealed or empty")
        )
    if len(cut.passages) > MOST_PASSAGES:
        raise InputError(
            Message(
                "A law of more than {most} paragraphs and points is too long",
                most=f"{MOST_PASSAGES:,}",
            )
        )
    return cut


def _scores(
    source: Passages, target: Passages, method: Method, model: str | None, cache_folder: Path | None
) -> Scores:
    english = source.law.language == target.law.language == "en"
    bert = ENGLISH_BERT if english else MULTILINGUAL_BERT
    name = model or (bert if method is Method.BERT else DEFAULT_ENCODER)
    encode = partial(embed, model=name, cache_folder=cache_folder)
    match method:
        case Method.DEFAULT:
            return fused_scores(source, target, encode)
        case Method.TERMS:
            return fused_scores(source, target, None)
        case Method.TFIDF:
            return baselines.tfidf_scores(source, target)
        case Method.WORDS if Path(name).is_file():
            from_file = partial(baselines.vectors_from_file, file=Path(name))
            return baselines.word_vector_scores(source, target, from_file)
        case Method.WORDS:
            return baselines.word_vector_scores(source, target, encode)
        case Method.BERT | Method.SIAMESE:
            return baselines.encoder_scores(source, target, encode)
