"""DeBERTa's attention as matrix products, which train several times faster than its look-ups."""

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
    chosen = (distances[..., None] == torch.arange(count, device=states.device)).to(query.dtype)
    scale = (3 * query.shape[-1]) ** -0.5
    by_query = query @ (heads(own.key_proj, rel_embeddings).mT * scale)
    by_key = key @ (heads(own.query_proj, rel_embeddings).mT * scale)
    bias = torch.einsum("bhqr,qkr->bhqk", by_query, chosen)
    bias = bias + torch.einsum("bhkr,qkr->bhqk", by_key, chosen)
    bias = bias.masked_fill(mask[:, :, :1] == 0, -1e4).contiguous()
    dropout = own.dropout.p if own.training else 0
    mixed = functional.scaled_dot_product_attention(query, key, value, bias, dropout, scale=scale)
    return mixed.transpose(1, 2).flatten(2), None
