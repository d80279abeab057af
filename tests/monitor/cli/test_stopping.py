"""A request to stop holds, wherever it lands. Signals need a process of their own."""

import os
import subprocess
import sys

import pytest

LOSES_THE_INTERRUPT = """
import logging, signal, time
from monitor.cli.shared import until_stopped
from monitor.runtime.faults import keep_trying

def work():
    if not lost:
        try:
            signal.raise_signal(signal.{stop})
        except KeyboardInterrupt:
            lost.append(True)
            {instead}
    time.sleep(20)

lost = []
signal.signal(signal.{stop}, signal.SIG_IGN)  # as a background shell hands it down
with until_stopped():
    try:
        keep_trying(work, lambda _: None)
    finally:
        time.sleep(0.7)  # longer than the wait before the next interrupt
        print("cleaned up")
"""


@pytest.mark.parametrize(
    ("stop", "instead"), [("SIGINT", "logging.exception('lost')"), ("SIGTERM", "raise OSError")]
)
def test_a_lost_interrupt_still_stops_and_spares_the_cleaning_up(stop, instead):
    program = LOSES_THE_INTERRUPT.format(stop=stop, instead=instead)
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "cleaned up\n", "Stopped.\n")


def test_a_reader_that_stops_reading_is_told_of_no_error(tmp_path):
    """As in `marsad status | head`."""
    reading, writing = os.pipe()
    os.close(reading)
    command, env = (
        [sys.executable, "-m", "monitor", "init"],
        {"PYTHONPATH": os.pathsep.join(sys.path)},
    )
    done = subprocess.run(command, cwd=tmp_path, env=env, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.stderr, (tmp_path / "config.yaml").exists()) == (b"", True)


IN_A_FINALISER = """
import signal
from monitor.cli.shared import until_stopped

class Collected:
    def __del__(self):
        signal.raise_signal(signal.SIGTERM)

with until_stopped():
    Collected()
    signal.pause()
"""


def test_an_interrupt_in_a_finaliser_stops_with_no_traceback():
    ended = subprocess.run([sys.executable, "-c", IN_A_FINALISER], capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (0, "Stopped.\n")
