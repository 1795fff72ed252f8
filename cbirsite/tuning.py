"""Sets the interpreter and its libraries up for a process with many threads and many objects."""

import ctypes
import gc
import os
import sys

COMPUTING_ALONE = {"train", "evaluate"}
OBJECTS_PER_COLLECTION = 20_000
M_ARENA_MAX, ARENAS = -8, 2


def tune_process(command: str) -> None:
    """Call before numpy is imported."""
    # At Python's usual 700, looking for garbage takes much of a start and of a large import.
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    if command not in COMPUTING_ALONE:
        # Pictures and visitors have a thread each. OpenBLAS's own would spin while they wait for a core.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if sys.platform == "linux" and (set_option := getattr(ctypes.CDLL(None), "mallopt", None)):
        # Otherwise glibc gives each thread a heap, and every heap keeps the size of its largest request.
        set_option(M_ARENA_MAX, ARENAS)
