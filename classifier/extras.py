"""Libraries that the core install leaves out."""

from importlib.util import find_spec

from documents.errors import InputError
from documents.messages import Message


def installed(module: str) -> bool:
    return find_spec(module) is not None


def require(module: str, extra: str, purpose: str) -> None:
    if not installed(module):
        raise InputError(
            Message(
                '{purpose} needs the "{extra}" extra. In Marsad\'s folder: pip install '
                '".[{extra}]"',
                purpose=purpose,
                extra=extra,
            )
        )


def unloadable(model: str, error: Exception) -> InputError:
    cause = str(error).strip().partition("\n")[0]
    return InputError(f"Cannot load the model {model!r} from Hugging Face or a folder: {cause}")
