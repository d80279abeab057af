"""What commands do before they load a pretrained model."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from documents.errors import InputError
from monitor.cli.shared import settings_of, tell

if TYPE_CHECKING:
    from monitor.settings import Settings


def settings_for_models(context: typer.Context) -> "Settings":
    """Hugging Face's downloaders take a proxy and certificates only from the environment."""
    from tempfile import TemporaryDirectory

    from crawler.network.environment import as_environment

    settings = settings_of(context)
    scratch = Path(context.with_resource(TemporaryDirectory(prefix="marsad-")))
    os.environ.update(as_environment(settings.crawl.proxy, settings.crawl.ca_files, scratch))
    return settings


def can_blend(model: str | None) -> bool:
    """A study's best method needs an encoder. Where there is none, its next best still runs."""
    from classifier.encoders import DEFAULT_ENCODER, embed

    try:
        embed(["a trial"], model or DEFAULT_ENCODER)
    except InputError as error:
        if model:
            raise
        tell(f"The best method, blend, is left out. {error}")
        return False
    return True
