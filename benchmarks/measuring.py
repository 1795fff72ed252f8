"""The stopwatch and the scales that the benchmarks share. Memory is read from Linux's /proc."""

import os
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


def processor_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def megabytes(pid: int) -> int:
    """The memory of a process, without mapped files."""
    return _megabytes_of(pid, "RssAnon")


def peak_megabytes(pid: int) -> int:
    """The most that a process has held, mapped files included."""
    return _megabytes_of(pid, "VmHWM")


def _megabytes_of(pid: int, field: str) -> int:
    found = re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1] if found else 0) // 1000
