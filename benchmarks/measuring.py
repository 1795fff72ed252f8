"""The stopwatch and the scales that the benchmarks share. Memory is read from Linux's /proc."""

import re
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import requests


def timed_get(http: requests.Session, url: str) -> tuple[float, requests.Response]:
    started = time.perf_counter()
    response = http.get(url, timeout=600)
    return time.perf_counter() - started, response


def median_and_p95(seconds: Sequence[float]) -> str:
    return "{:.0f} / {:.0f}".format(*1000 * np.percentile(seconds, [50, 95]))


def megabytes(pid: int) -> int:
    """The memory of a process, without mapped files."""
    own = re.search(r"RssAnon:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(own[1] if own else 0) // 1000
