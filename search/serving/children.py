"""The server's background processes. They yield the processor to it, and end with it however it ends."""

import os
import subprocess
import sys
import threading
from typing import Self

from django.conf import settings

CHILD_MARK = "LIKENESS_IS_CHILD"
RESTART_SECONDS = 3


class Children:
    def __init__(self) -> None:
        self._processes: list[subprocess.Popen[bytes]] = []
        self._ending = threading.Event()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._ending.set()
        # All their work is safe to cut short.
        for process in self._processes:
            process.kill()
            process.wait()

    def start(self, *command: str) -> subprocess.Popen[bytes]:
        search_path = [str(settings.PACKAGE.parent), *filter(None, [os.environ.get("PYTHONPATH")])]
        environment = os.environ | {CHILD_MARK: "1", "PYTHONPATH": os.pathsep.join(search_path)}
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "cbirsite", *command],
            stdin=subprocess.PIPE,
            env=environment,
            process_group=0,
        )
        self._processes.append(process)
        return process

    def keep_running(self, *command: str) -> None:
        def restart(process: subprocess.Popen[bytes]) -> None:
            process.wait()
            if not self._ending.wait(RESTART_SECONDS):
                self._processes.remove(process)
                self.keep_running(*command)

        threading.Thread(target=restart, args=[self.start(*command)], daemon=True).start()


def follow_parent() -> None:
    """In a child, watch the pipe from the server, which closes even if the server is killed."""

    def exit_with_parent() -> None:
        os.read(sys.stdin.fileno(), 1)
        os._exit(1)

    if os.environ.pop(CHILD_MARK, ""):
        threading.Thread(target=exit_with_parent, daemon=True).start()
        if hasattr(os, "nice"):
            os.nice(10)
