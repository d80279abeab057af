"""Running a shipped network on one text at a time, so that no text can affect another's answer."""

import gzip
import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from classifier.networks.tokens import Text, Tokeniser, Tokens

FOLDER = Path(__file__).parents[1] / "data" / "networks"
GRAPH, PIECES, DIGEST = "graph.onnx.gz", "pieces.model", "sha256.txt"
_REMEMBERED = 8192  # texts; versions of one policy, and copies of one template, share most


class Output(NamedTuple):
    log_odds: NDArray[np.float32]
    vector: NDArray[np.float32]  # of length 1, and near to that of any text on the same point

    def to_bytes(self) -> bytes:
        return np.concatenate([[len(self.log_odds)], *self], dtype="<f4").tobytes()

    @classmethod
    def from_bytes(cls, stored: bytes) -> "Output":
        numbers = np.frombuffer(stored, "<f4")
        return cls(*np.split(numbers[1:], [int(numbers[0])]))


class Answers(Protocol):
    def get(self, question: bytes) -> bytes | None: ...

    def put(self, question: bytes, answer: bytes) -> None: ...


_answers: ContextVar[Answers | None] = ContextVar("answers", default=None)


@contextmanager
def answers_kept_in(answers: Answers) -> Iterator[None]:
    """Inside, in this thread, a network is never run on what it has answered there before."""
    token = _answers.set(answers)
    try:
        yield
    finally:
        _answers.reset(token)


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
        tokens, answers = self._tokeniser(text), _answers.get()
        if not answers:
            return self._run(tokens)
        question = hashlib.sha256(self.digest.encode() + tokens.tobytes()).digest()
        if not (answer := answers.get(question)):
            answers.put(question, answer := self._run(tokens).to_bytes())
        return Output.from_bytes(answer)

    def _run(self, tokens: Tokens) -> Output:
        (log_odds,), (vector,) = self._session.run(None, {"tokens": tokens[None].astype(np.int64)})
        return Output(log_odds, vector / np.linalg.norm(vector))


@cache
def shipped(name: str) -> Network:
    return Network(FOLDER / name)
