"""Converted graphs, kept once per machine. Anything here can be deleted, and is then built again."""

import logging
import shutil
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
import openvino as ov
from filelock import FileLock
from platformdirs import user_cache_path

from search.networks.checkpoints import WEIGHTS, Checkpoint

GRAPH = "graph.xml"
CHECKSUM = "checksum"
RECIPE = Path(__file__).parent / "graphs"

log = logging.getLogger(__name__)


def converted(checkpoint: Checkpoint, name: str, build: Callable[[], ov.Model]) -> ov.Model:
    """Return the graph that `build` makes, with its weights mapped from the cache."""
    folder = user_cache_path("likeness") / "networks" / f"{checkpoint.name}-{name}-{_origin(checkpoint)}"
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not _is_intact(folder):
                _save(build(), folder)
    except (OSError, RuntimeError) as error:
        log.warning("Cannot keep %s in %s, so each start converts it again: %s", name, folder.parent, error)
        return build()
    return ov.Core().read_model(folder / GRAPH)


def _origin(checkpoint: Checkpoint) -> str:
    """Name everything that a graph is made from, so that a change in any of it makes a new one."""
    weights = (checkpoint.fetch() / WEIGHTS).stat()
    recipe = _checksum([*sorted(RECIPE.glob("*.py")), *sorted(RECIPE.glob("*.npz"))])
    return f"{zlib.crc32(f'{ov.get_version()} {weights.st_size} {weights.st_mtime} {recipe}'.encode()):08x}"


def _checksum(files: Iterable[Path]) -> str:
    return " ".join(
        f"{zlib.crc32(np.memmap(file, mode='r').data):08x}" for file in files if file.stat().st_size
    )


def _is_intact(folder: Path) -> bool:
    recorded = folder / CHECKSUM
    return recorded.is_file() and recorded.read_bytes() == _checksum(sorted(folder.glob("graph.*"))).encode()


def _save(graph: ov.Model, folder: Path) -> None:
    aside = folder.with_name(f"{folder.name}.part")
    aside.mkdir(exist_ok=True)
    ov.save_model(graph, aside / GRAPH, compress_to_fp16=False)
    (aside / CHECKSUM).write_text(_checksum(sorted(aside.glob("graph.*"))))
    shutil.rmtree(folder, ignore_errors=True)
    aside.rename(folder)
