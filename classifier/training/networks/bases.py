"""The pretrained encoders, cut down to the word pieces that folded Arabic text can hold."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from sentencepiece import sentencepiece_model_pb2 as spm
from transformers import AutoModel, AutoTokenizer

from classifier.networks.network import PIECES
from classifier.training.networks.modules import FINE, Encoder, save
from documents.arabic import fold

BASES = {
    "large": "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
    "small": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
}
_REACH = 64  # tokens; DeBERTa is several times quicker if it tells no farther distances apart
_ALWAYS_KEPT = re.compile("▁?(?:[ء-ي]+|[!-~،؛؟«»]|[0-9]{2})|▁")
_LEAST_USES = 3  # of any other piece


def prepare_base(name: str, texts: Sequence[str], folder: Path) -> None:
    tokeniser = AutoTokenizer.from_pretrained(BASES[name])
    body = AutoModel.from_pretrained(BASES[name], dtype=torch.float32)
    body.pooler = None
    pieces = _pieces(tokeniser, texts)
    special = [tokeniser.unk_token_id, tokeniser.cls_token_id, tokeniser.sep_token_id]
    rows = body.get_input_embeddings().weight.data[special + [row for row, _ in pieces.values()]]
    body.set_input_embeddings(torch.nn.Embedding.from_pretrained(rows))
    body.config.vocab_size = len(rows)
    if body.config.model_type == "deberta-v2":
        _shorten_reach(body)
    save(Encoder(body, 1), folder, FINE)
    (folder / PIECES).write_bytes(_piece_model(pieces))


def _pieces(tokeniser: Any, texts: Sequence[str]) -> dict[str, tuple[int, float]]:
    """Each folded piece, with the row and score of its spelling that the texts use most."""
    uses = Counter(row for rows in tokeniser(list(texts))["input_ids"] for row in rows)
    listed = json.loads(tokeniser.backend_tokenizer.to_str())["model"]["vocab"]
    pieces = {}
    for row in sorted(range(len(listed)), key=lambda row: (uses[row], listed[row][1])):
        piece, score = fold(listed[row][0]), listed[row][1]
        wanted = _ALWAYS_KEPT.fullmatch(piece) or uses[row] >= _LEAST_USES
        if wanted and piece and score < 0 and row not in tokeniser.all_special_ids:
            pieces[piece] = row, score
    return pieces


def _piece_model(pieces: dict[str, tuple[int, float]]) -> bytes:
    model = spm.ModelProto()  # type: ignore[attr-defined]
    model.normalizer_spec.name = "identity"
    model.pieces.add(piece="<unk>", type=model.SentencePiece.UNKNOWN)
    for control in ("<s>", "</s>"):
        model.pieces.add(piece=control, type=model.SentencePiece.CONTROL)
    for piece, (_, score) in pieces.items():
        model.pieces.add(piece=piece, score=score)
    return bytes(model.SerializeToString())


def _shorten_reach(body: Any) -> None:
    table, middle = body.encoder.rel_embeddings, body.config.position_buckets
    table.weight = torch.nn.Parameter(table.weight.data[middle - _REACH : middle + _REACH].clone())
    body.config.position_buckets, body.config.max_relative_positions = -1, _REACH
