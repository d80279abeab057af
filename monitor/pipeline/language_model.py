"""The optional language model, reached through the crawl's proxy and certificates."""

from collections.abc import Mapping

from classifier.llm import LlmOptions
from crawler.download import send_to_chosen
from crawler.reasons import Failure, describe
from documents.errors import InputError
from documents.messages import Message
from monitor.settings import Settings


def language_model(settings: Settings) -> LlmOptions:
    def post(url: str, headers: Mapping[str, str], body: bytes) -> tuple[int, bytes]:
        try:
            page = send_to_chosen(settings.crawl, url, settings.llm.timeout_seconds, headers, body)
        except Failure as failure:
            raise InputError(
                Message(
                    "The language model at llm.base_url did not answer: {cause}",
                    cause=describe(failure.reason, failure.detail),
                )
            ) from None
        return page.status, page.body

    return settings.llm.reached_with(post)
