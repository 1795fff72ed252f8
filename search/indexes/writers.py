"""Writes the files of each kind of index, a few pictures at a time."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from django.conf import settings

from search.describing.methods import IndexKind, Method
from search.indexes import files
from search.indexes.columns import Bins, Components
from search.indexes.neighbours import Forest
from search.indexes.recall import components_recall, forest_recall
from search.indexes.vectors import ROWS, VECTORS, mapped_vectors, stacked
from search.models import Index
from search.samework.index import write_keypoints

ROWS_PER_READ = 10_000


def write_table(method: Method, index: Index, folder: Path) -> None:
    read = [np.empty(0, np.int64)]
    with (folder / VECTORS).open("wb") as file:
        for rows in files.batches(method, index, ROWS_PER_READ):
            pictures, vectors = stacked(method, rows)
            read.append(pictures)
            file.write(vectors.data)
    pictures = np.concatenate(read)
    row_of_picture = np.full(pictures.max(initial=0) + 2, -1, np.int32)
    row_of_picture[pictures] = np.arange(len(pictures))
    np.save(folder / ROWS, row_of_picture)
    index.size = len(pictures)


def write_embeddings(method: Method, index: Index, folder: Path) -> None:
    write_table(method, index, folder)
    if index.size >= settings.ESTIMATE_FROM:
        _add_components(method, index, folder)
    elif index.size:
        vectors = mapped_vectors(method, index, folder)
        index.recall = forest_recall(Forest.write(vectors, folder), vectors)


def write_palettes(method: Method, index: Index, folder: Path) -> None:
    write_table(method, index, folder)
    if index.size >= settings.ESTIMATE_FROM:
        _add_components(method, index, folder)
        Bins.write(mapped_vectors(method, index, folder), folder)


def _add_components(method: Method, index: Index, folder: Path) -> None:
    vectors = mapped_vectors(method, index, folder)
    texts = method.texts() if method.texts else None
    index.recall = components_recall(Components.write(vectors, folder), vectors, texts)


WRITERS: dict[IndexKind, Callable[[Method, Index, Path], None]] = {
    IndexKind.TABLE: write_table,
    IndexKind.EMBEDDINGS: write_embeddings,
    IndexKind.PALETTES: write_palettes,
    IndexKind.KEYPOINTS: write_keypoints,
}
