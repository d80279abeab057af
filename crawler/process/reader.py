"""A reading process: it calls the functions that it is sent, until its parent goes."""

import gc
import os
import traceback
import warnings
from contextlib import suppress

from crawler.process import wire
from crawler.reasons import Failure


def main() -> None:
    gc.set_threshold(20_000)
    warnings.simplefilter("ignore")  # libraries' remarks on odd pages are of no use to the operator
    channel = wire.channel_to_parent()
    calls = channel.makefile("rb")
    with suppress(EOFError, OSError):
        while True:
            function, arguments = wire.read(calls)
            try:
                value = function(*arguments)
            except Exception as error:
                traceback.print_exc()
                value = Failure("crawler_failed", type(error).__name__)
            channel.sendall(wire.pack(value))
    os._exit(0)


if __name__ == "__main__":
    main()
