"""Asking a language model at an OpenAI-compatible endpoint that the user names."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, PrivateAttr, SecretStr

from documents.errors import InputError

Post = Callable[[str, Mapping[str, str], bytes], tuple[int, bytes]]  # gives a status and a body


class LlmOptions(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    base_url: str | None = None  # like http://localhost:11434/v1; without one nothing is sent
    model: str | None = None
    api_key: SecretStr | None = None
    timeout_seconds: float = Field(default=120, gt=0)
    second_reader: bool = False  # whether it is shown doubtful edits, to comment on them
    _post: Post | None = PrivateAttr(default=None)

    def reached_with(self, post: Post) -> Self:
        """`post` takes an address, headers and a body, and raises `InputError` if none answers."""
        options = self.model_copy()
        options._post = post
        return options


def ask(
    options: LlmOptions,
    prompt: str,
    *,
    system: str = "",
    examples: Sequence[tuple[str, str]] = (),
    temperature: float = 0.0,
    seed: int = 42,
) -> str:
    """The model's reply to `prompt`. `examples` are earlier prompts and their right replies."""
    if not (options.base_url and options.model):
        raise InputError("No language model is configured: set llm.base_url and llm.model.")
    turns = [("system", system)] if system else []
    for question, reply in examples:
        turns += [("user", question), ("assistant", reply)]
    messages = [{"role": role, "content": text} for role, text in [*turns, ("user", prompt)]]
    request = {"model": options.model, "messages": messages, "temperature": temperature}
    return _post(options, f"{options.base_url.rstrip('/')}/chat/completions", request, seed)


def _post(options: LlmOptions, url: str, request: dict[str, object], seed: int) -> str:
    assert options._post, "see `reached_with`"
    key = options.api_key.get_secret_value().strip() if options.api_key else ""
    headers = {"Content-Type": "application/json"}
    headers |= {"Authorization": f"Bearer {key}"} if key else {}
    status, body = options._post(url, headers, json.dumps(request | {"seed": seed}).encode())
    if not 200 <= status < 300:
        said = body.decode(errors="replace")
        said = said.replace(key, "…") if key else said
        raise InputError(f"The language model answered {status}: {said[:200]}")
    try:
        return str(json.loads(body)["choices"][0]["message"]["content"] or "")
    except (ValueError, LookupError, TypeError) as error:
        raise InputError("The reply from llm.base_url is not a chat completion.") from error
