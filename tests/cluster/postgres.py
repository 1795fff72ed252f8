"""A throw-away PostgreSQL server on loopback.

`python -m tests.cluster.postgres COMMAND...` runs a command with LIKENESS_DATABASE set to one.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg

from tests.whole.portal import free_port

OPTIONS = "-c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off -c full_page_writes=off"


def programs():
    """The folder of the server's programs, or None. Debian keeps them off the PATH."""
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or next(reversed(installed), None)
    return initdb and Path(initdb).resolve().parent


class Postgres:
    """`with Postgres() as server:` gives an empty database at `server.url`."""

    def __init__(self, port=None):
        self.port = port or free_port()
        # The server refuses to run as root.
        self._owner = {"user": "postgres", "group": "postgres"} if os.geteuid() == 0 else {}

    def __enter__(self):
        if not programs():
            raise FileNotFoundError("PostgreSQL is not installed: there is no initdb on the PATH.")
        self.folder = Path(tempfile.mkdtemp(prefix="likeness-postgres-"))
        try:
            if self._owner:
                shutil.chown(self.folder, **self._owner)
            # A locale that sorts unlike SQLite, as most servers' do.
            locale = ["--locale=C", "--locale-provider=icu", "--icu-locale=en", "--encoding=UTF8"]
            self._run("initdb", "--no-sync", "--auth=trust", "--username=postgres", *locale)
            self.start()
            self._ask("CREATE ROLE likeness LOGIN CREATEDB")
            self.url = self.create_database("likeness")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        if (self.folder / "postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self.folder)

    def start(self):
        self._run("pg_ctl", "start", "--log=server.log", f"--options=-p {self.port} {OPTIONS}")

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", f"--mode={mode}")

    def create_database(self, name):
        """Returns its URL. The owner is no superuser."""
        self._ask(f"CREATE DATABASE {name} OWNER likeness")
        return f"postgres://likeness@127.0.0.1:{self.port}/{name}"

    def _ask(self, statement):
        with psycopg.connect(f"postgres://postgres@127.0.0.1:{self.port}", autocommit=True) as connection:
            connection.execute(statement)

    def _run(self, program, *arguments):
        command = [programs() / program, f"--pgdata={self.folder}", *arguments]
        subprocess.run(command, cwd=self.folder, stdout=subprocess.DEVNULL, check=True, **self._owner)


if __name__ == "__main__":
    with Postgres() as server:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"LIKENESS_DATABASE": server.url}))
