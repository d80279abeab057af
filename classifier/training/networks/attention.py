"""DeBERTa's attention with fewer steps. On a GPU, matrix products train faster than look-ups."""

from functools import partial
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional


def speed_up(body: Any) -> None:
    if body.config.model_type == "deberta-v2":
        for layer in body.encoder.layer:
            layer.attention.self.forward = partial(_attend, layer.attention.self)


def _attend(
    own: Any, states: Tensor, mask: Tensor, *_: Any, rel_embeddings: Tensor, **__: Any
) -> tuple[Tensor, None]:
    def heads(project: Any, inputs: Tensor) -> Tensor:
        return project(inputs).unflatten(-1, (own.num_attention_heads, -1)).transpose(-2, -3)

    query, key, value = (heads(p, states) for p in (own.query_proj, own.key_proj, own.value_proj))
    places, count = torch.arange(states.shape[1], device=states.device), len(rel_embeddings)
    distances = (places[:, None] - places + count // 2).clamp(0, count - 1)
    scale = (3 * query.shape[-1]) ** -0.5
    by_query = torch.einsum("bhqd,hrd->bhqr", query, heads(own.key_proj, rel_embeddings) * scale)
    by_key = torch.einsum("bhkd,hrd->bhkr", key, heads(own.query_proj, rel_embeddings) * scale)
    bias = _at(by_query, distances) + _at(by_key, distances.T).mT
    bias = bias.masked_fill(mask[:, :, :1] == 0, -1e4).contiguous()
    dropout = own.dropout.p if own.training else 0
    mixed = functional.dropout((query * scale @ key.mT + bias).softmax(-1), dropout) @ value
    return mixed.transpose(1, 2).flatten(2), None


def _at(scores: Tensor, distances: Tensor) -> Tensor:
    """Each token's score for its distance from each other token."""
    if not scores.is_cuda:
        return scores.gather(-1, distances.expand(*scores.shape[:2], -1, -1))
    chosen = functional.one_hot(distances, scores.shape[-1]).to(scores.dtype)
    return torch.einsum("bhqr,qkr->bhqk", scores, chosen)
