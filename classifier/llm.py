"""Asking a language model at an OpenAI-compatible endpoint that the user names."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, PrivateAttr, SecretStr

from documents.errors import InputError


class LlmOptions(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    base_url: str | None = None  # like http://localhost:11434/v1; without one nothing is sent
    model: str | None = None
    api_key: SecretStr | None = None
    timeout_seconds: float = Field(default=120, gt=0)
    second_reader: bool = False  # whether it is shown doubtful edits, to comment on them
    _http: Mapping[str, Any] = PrivateAttr(default={})

    def reached_with(self, http: Mapping[str, Any]) -> Self:
        """`http` holds httpx's options for the proxy and certificates."""
        options = self.model_copy()
        options._http = http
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
    import httpx

    key = options.api_key.get_secret_value().strip() if options.api_key else ""
    try:
        response = httpx.post(
            url,
            json=request | {"seed": seed},
            headers={"Authorization": f"Bearer {key}"} if key else {},
            timeout=options.timeout_seconds,
            **options._http,
        )
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        raise InputError(f"The language model at llm.base_url did not answer: {error}") from error
    if not response.is_success:
        said = response.text.replace(key, "…") if key else response.text
        raise InputError(f"The language model answered {response.status_code}: {said[:200]}")
    try:
        return str(response.json()["choices"][0]["message"]["content"] or "")
    except (ValueError, LookupError, TypeError) as error:
        raise InputError("The reply from llm.base_url is not a chat completion.") from error
