"""A real PostgreSQL server of the tests' own."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from pathlib import Path


def find_postgres():
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    return shutil.which("pg_ctl") or (str(installed[-1]) if installed else None)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Postgres:
    def __init__(self, folder=None):
        """Given the folder of an earlier server, it has that one's databases."""
        self.folder = folder or Path(tempfile.mkdtemp(prefix="marsad-postgres-"))
        self.port = free_port()
        self._user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        if self._user:
            shutil.chown(self.folder, self._user)
        if not (self.folder / "data").exists():
            self._control("init", "-o", "--no-sync -A trust -U marsad -E UTF8 --no-locale")

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -c fsync=off"
        self._control("start", "-l", self.folder / "log", "-o", options)

    def stop(self):
        self._control("stop", "-m", "immediate")

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder)

    def new_database(self):
        import psycopg

        server, name = f"postgresql://marsad@127.0.0.1:{self.port}", f"test_{uuid.uuid4().hex}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def _control(self, *arguments):
        command = [find_postgres(), "-D", self.folder / "data", "--silent", *arguments]
        subprocess.run(command, user=self._user, cwd=self.folder, check=True)
