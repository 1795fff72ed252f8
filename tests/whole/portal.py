"""Drives the real commands, each in a process of its own."""

import contextlib
import json
import os
import socket
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import requests

ROOT = Path(__file__).parents[2]
PATIENCE_SECONDS = 120


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return result


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Portal:
    def __init__(self, home, models=False, **settings):
        self.home = home
        self.environment = os.environ | {"LIKENESS_HOME": str(home)}
        # The browser tests set this for Playwright's sake.
        self.environment.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)
        self.environment |= {f"LIKENESS_{name}": str(value) for name, value in settings.items()}
        if not models:
            self.environment["LIKENESS_MODELS"] = str(home / "no-models")
        self.http = requests.Session()
        self.http.trust_env = False

    def start(self, *words, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT} | options
        command = [sys.executable, ROOT / "manage.py", *map(str, words)]
        return subprocess.Popen(command, env=self.environment, text=True, **options)

    def run(self, *words, status=0, **options):
        process = self.start(*words, **options)
        output, _ = process.communicate(timeout=10 * PATIENCE_SECONDS)
        assert process.returncode == status, output
        assert "Traceback" not in output, output
        return output

    @contextlib.contextmanager
    def serving(self, *words):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.log = self.home.with_suffix(".log")
        with self.log.open("w") as log, self.start("serve", "--port", port, *words, stdout=log) as server:
            try:
                wait_until(lambda: self._answers(server))
                yield server
            finally:
                server.terminate()

    def search(self, **parameters):
        response = self.http.get(f"{self.url}/api/search", params=parameters, timeout=PATIENCE_SECONDS)
        assert response.ok, response.text
        return response.json()

    def rows(self, sql):
        with contextlib.closing(sqlite3.connect(self.home / "likeness.sqlite3", timeout=60)) as database:
            return database.execute(sql).fetchall()

    def contents(self):
        """All that the collection holds, whatever ids its rows happened to get."""
        return json.dumps(
            self.rows("""
                SELECT slug, title, visibility, earliest, path, page, original_id, retired_at IS NULL,
                    (SELECT name FROM gallery_category WHERE id = category_id),
                    (SELECT count(*) FROM gallery_tagging WHERE item_id = item.id),
                    (SELECT count(*) FROM gallery_attribution WHERE item_id = item.id),
                    (SELECT sum(length(data)) FROM search_description WHERE picture_id = picture.id)
                FROM gallery_item item LEFT JOIN gallery_picture picture ON item_id = item.id
                ORDER BY sequence, position, page""")
        )

    def _answers(self, server):
        assert server.poll() is None, self.log.read_text()
        with contextlib.suppress(requests.ConnectionError):
            return self.http.get(f"{self.url}/healthz", timeout=PATIENCE_SECONDS).ok


def children_of(pid):
    listing = subprocess.run(
        ["ps", "-A", "-o", "pid=,ppid="], capture_output=True, text=True, check=True
    ).stdout
    return [int(child) for child, parent in map(str.split, listing.splitlines()) if int(parent) == pid]


def has_ended(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout
    return state.strip()[:1] in ("", "Z")
