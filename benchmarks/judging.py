"""`marsad`, with the CPU seconds that its model takes, in any process, added to a file.

python -m benchmarks.judging COMMAND...
"""

import time
from functools import cache
from pathlib import Path

TALLY = "judging.txt"


def _timed(function):
    def timed(*arguments):
        started = time.process_time()
        result = function(*arguments)
        with Path(TALLY).open("a") as tally:
            print(time.process_time() - started, file=tally)
        return result

    return timed


@cache
def _time_the_model() -> None:
    from classifier.model import Model

    Model.assess, Model.compare = _timed(Model.assess), _timed(Model.compare)


def prepare(*arguments):
    """Runs in the reading processes."""
    from monitor.pipeline import preparing

    _time_the_model()
    return preparing.prepare(*arguments)


if __name__ == "__main__":
    from monitor.cli import main, start_cheaply

    start_cheaply()  # before the imports, as in the command itself

    from benchmarks import judging
    from monitor.pipeline import checks

    _time_the_model()
    checks.prepare = judging.prepare  # by a name that other processes can import
    main()
