"""Tells a source that has moved from another one that merely uses the same file names."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath

from gallery.imaging import UnreadablePicture
from gallery.ingest.originals import checksum
from gallery.ingest.sources import SourceFile, is_archive
from gallery.models import Picture, Source
from gallery.sequences import thinned

SAMPLED_NAMES = 500
COMPARED_FILES = 9


def source_for(location: str, files: Sequence[SourceFile]) -> tuple[Source, Sequence[SourceFile]]:
    """The source at this location or else its twin, and the files under the paths that they have in it."""
    if known := Source.objects.filter(location=location).first():
        return known, files
    for placed in _placings(location, files):
        if twin := _twin_of(placed):
            return twin, placed
    return Source.objects.get_or_create(location=location)[0], files


def _placings(location: str, files: Sequence[SourceFile]) -> Iterator[Sequence[SourceFile]]:
    """An archive may have a top folder, which its unpacked copy has as its own name."""
    yield files
    name = PurePath(location).name
    yield [replace(file, path=f"{name}/{file.path}") for file in files]
    top = files[0].path.partition("/")[0] + "/"
    if is_archive(location) and all(file.path.startswith(top) for file in files):
        yield [replace(file, path=file.path.removeprefix(top)) for file in files]


def _twin_of(files: Sequence[SourceFile]) -> Source | None:
    """The source in which most files of the same name have the same bytes."""
    sample = {file.path: file for file in thinned(files, SAMPLED_NAMES)}
    namesakes: dict[int, dict[str, tuple[str, str]]] = defaultdict(dict)
    earlier = Picture.objects.filter(path__in=sample).order_by("pk")
    for source_id, path, stamp, sha256 in earlier.values_list(
        "source_id", "path", "file_stamp", "original_id"
    ):
        namesakes[source_id][path] = stamp, sha256
    for source_id, checksums in namesakes.items():
        compared = thinned(list(checksums), COMPARED_FILES)
        if sum(_is_same(sample[path], *checksums[path]) for path in compared) > len(compared) / 2:
            return Source.objects.get(pk=source_id)
    return None


def _is_same(file: SourceFile, stamp: str, sha256: str) -> bool:
    try:
        return (stamp != "" and file.stamp == stamp) or checksum(file) == sha256
    except UnreadablePicture:
        return False
