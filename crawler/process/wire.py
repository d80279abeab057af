"""Starting Marsad's own helper processes, and passing values to and from them."""

import os
import pickle
import socket
import subprocess
import sys
from typing import TYPE_CHECKING, Any, BinaryIO

if TYPE_CHECKING:
    from asyncio import StreamReader

_LENGTH_BYTES = 4


def start(
    module: str, *arguments: str, own_group: bool = False
) -> tuple["subprocess.Popen[bytes]", socket.socket]:
    """Runs `module`, with a private channel as its standard input."""
    ours, theirs = socket.socketpair()
    # One thread each: the crawl has a process for every core already.
    environment = {"PYTHONPATH": os.pathsep.join(sys.path), "OMP_NUM_THREADS": "1"}
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", module, *arguments],
            stdin=theirs.fileno(),
            stdout=subprocess.DEVNULL,
            env=os.environ | environment,
            start_new_session=own_group,
        )
    return process, ours


def channel_to_parent() -> socket.socket:
    """Takes the channel off standard input, so that no further process inherits it."""
    channel = socket.socket(fileno=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return channel


def pack(value: object) -> bytes:
    payload = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    return len(payload).to_bytes(_LENGTH_BYTES) + payload


def read(stream: BinaryIO) -> Any:
    """Raises `EOFError` if the other side has gone."""
    length = int.from_bytes(stream.read(_LENGTH_BYTES))
    payload = stream.read(length)
    if not length or len(payload) < length:
        raise EOFError
    return pickle.loads(payload)


async def receive(stream: "StreamReader") -> Any:
    length = int.from_bytes(await stream.readexactly(_LENGTH_BYTES))
    return pickle.loads(await stream.readexactly(length))
