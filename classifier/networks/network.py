"""Running a shipped network on one text at a time, so that no text can affect another's answer."""

import gzip
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from classifier.networks.tokens import Text, Tokeniser

FOLDER = Path(__file__).parents[1] / "data" / "networks"
GRAPH, PIECES, DIGEST = "graph.onnx.gz", "pieces.model", "sha256.txt"
_REMEMBERED = 8192  # texts; versions of one policy, and copies of one template, share most


class Output(NamedTuple):
    log_odds: NDArray[np.float32]
    vector: NDArray[np.float32]  # of length 1, and near to that of any text on the same point


class Network:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.read = lru_cache(maxsize=_REMEMBERED)(self._read)

    @cached_property
    def digest(self) -> str:
        return (self._folder / DIGEST).read_text().strip()

    @cached_property
    def _tokeniser(self) -> Tokeniser:
        return Tokeniser(self._folder / PIECES)

    @cached_property
    def _session(self) -> Any:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the cores are shared out among processes
        graph = gzip.decompress((self._folder / GRAPH).read_bytes())
        return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])

    def _read(self, text: Text) -> Output:
        tokens = self._tokeniser(text)[None].astype(np.int64)
        (log_odds,), (vector,) = self._session.run(None, {"tokens": tokens})
        return Output(log_odds, vector / np.linalg.norm(vector))


@cache
def shipped(name: str) -> Network:
    return Network(FOLDER / name)
