"""A trained encoder as a compressed ONNX graph that multiplies in whole numbers."""

import hashlib
import io
import shutil
import zlib
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from classifier.networks.network import DIGEST, GRAPH, PIECES
from classifier.training.networks.adapters import add_saved_adapters
from classifier.training.networks.modules import WEIGHTS, load

_GZIP = 31


def export(trained: Path, base: Path, shipped: Path) -> None:
    # The weights hold no repeats, so plain Huffman coding packs them best.
    packer = zlib.compressobj(wbits=_GZIP, memLevel=9, strategy=zlib.Z_HUFFMAN_ONLY)
    packed = packer.compress(_graph(trained)) + packer.flush()
    shipped.mkdir(parents=True, exist_ok=True)
    (shipped / GRAPH).write_bytes(packed)
    (shipped / DIGEST).write_text(f"{hashlib.sha256(packed).hexdigest()}\n")
    shutil.copyfile(base / PIECES, shipped / PIECES)


def _graph(folder: Path) -> bytes:
    encoder, stored = load(folder).eval(), np.load(folder / WEIGHTS)
    for name, part in list(encoder.named_modules()):
        if f"{name}.weight.sizes" in stored:
            steps, sizes = (
                torch.from_numpy(stored[f"{name}.weight{end}"]) for end in ("", ".sizes")
            )
            is_linear = isinstance(part, nn.Linear)
            whole = _Linear(steps, sizes, part.bias) if is_linear else _Embedding(steps, sizes)
            encoder.set_submodule(name, whole)
    add_saved_adapters(encoder, folder)
    graph = io.BytesIO()
    torch.onnx.export(
        encoder,
        (torch.ones(1, 9, 5, dtype=torch.long),),
        graph,
        input_names=["tokens"],
        output_names=["log_odds", "vector"],
        dynamic_axes={"tokens": {1: "length"}},
        opset_version=17,
        custom_opsets={"com.microsoft": 1},
        dynamo=False,
        do_constant_folding=False,  # it would store the adapters as floats
    )
    return graph.getvalue()


class _Embedding(nn.Module):  # type: ignore[misc]
    def __init__(self, steps: Tensor, sizes: Tensor) -> None:
        super().__init__()
        self.steps, self.sizes = nn.Buffer(steps), nn.Buffer(sizes)

    def forward(self, pieces: Tensor) -> Tensor:
        return self.steps[pieces].float() * self.sizes[pieces]


class _Linear(nn.Module):  # type: ignore[misc]
    def __init__(self, steps: Tensor, sizes: Tensor, bias: Tensor) -> None:
        super().__init__()
        self.steps, self.sizes = nn.Buffer(steps.T.contiguous()), nn.Buffer(sizes.flatten())
        self.bias = bias

    def forward(self, inputs: Tensor) -> Tensor:
        # Each token is scaled by itself, or one with huge values would round the rest to nothing.
        scales = inputs.abs().amax(-1, keepdim=True) + 1e-6
        return _Product.apply(inputs / scales, self.steps, self.sizes) * scales + self.bias


class _Product(torch.autograd.Function):  # type: ignore[misc]
    @staticmethod
    def forward(_: Any, inputs: Tensor, steps: Tensor, sizes: Tensor) -> Tensor:
        return inputs @ (steps * sizes)

    @staticmethod
    def symbolic(graph: Any, inputs: Any, steps: Any, sizes: Any) -> Any:
        product = graph.op("com.microsoft::DynamicQuantizeMatMul", inputs, steps, sizes)
        return product.setType(inputs.type().with_sizes([None, None, sizes.type().sizes()[0]]))
