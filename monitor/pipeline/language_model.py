"""The optional language model, reached through the crawl's proxy and certificates."""

from classifier.llm import LlmOptions
from crawler.download import httpx_options
from monitor.settings import Settings


def language_model(settings: Settings) -> LlmOptions:
    url = settings.llm.base_url
    return settings.llm.reached_with(httpx_options(settings.crawl, url)) if url else settings.llm
