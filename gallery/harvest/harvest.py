"""Turns a manifest or collection into the records and files that the importer takes."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import PurePosixPath

from gallery.catalogue.records import Record
from gallery.harvest.connections import FetchError
from gallery.harvest.fetching import Fetcher
from gallery.harvest.identity import identified
from gallery.harvest.images import Image, download, image_on
from gallery.harvest.nodes import Node
from gallery.harvest.records import record_of
from gallery.harvest.walking import Documents, Found, digest, manifests_under, resolved
from gallery.imaging import PICTURE_SUFFIXES, UnreadablePicture
from gallery.ingest.console import printable, progress_bar
from gallery.ingest.report import Report
from gallery.ingest.sources import SourceFile, UnusableSource

SAYS_NOTHING = re.compile(r"manifest|iiif|json|jsonld|presentation|index|v?[23]", re.I)


@dataclass
class Harvest:
    """A record for each manifest, and a file for each canvas. A file is downloaded when it is opened."""

    fetcher: Fetcher
    report: Report
    records: list[Record] = field(default_factory=list)
    files: list[SourceFile] = field(default_factory=list)

    def add(self, found: Found) -> None:
        files = list(self._files_of(found))
        record = record_of(*found, line=len(self.records) + 1)
        self.records.append(replace(record, files=tuple(file.path for file in files)))
        self.files += files

    def _files_of(self, found: Found) -> Iterator[SourceFile]:
        """A file is known by its canvas, so a new picture on that takes the old one's place."""
        repeats: Counter[str] = Counter()
        for number, canvas in enumerate(_canvases(found.manifest), 1):
            about = printable(f"canvas {number} of {found.address}")
            if not (image := image_on(canvas)):
                self.report.skip(about, "it has no still picture")
                continue
            repeats[canvas.id] += 1
            image = Image(resolved(found.address, image.file), resolved(found.address, image.service))
            identity = digest(f"{found.address} {canvas.id} {repeats[canvas.id]}")
            path = f"{_short_name(found.address)}-{identity}{_suffix(image)}"
            yield SourceFile(path, digest(image.service or image.file), partial(self._open, image), about)

    def _open(self, image: Image) -> io.BytesIO:
        try:
            return io.BytesIO(download(image, self.fetcher))
        except FetchError as error:
            raise UnreadablePicture(printable(f"{image.service or image.file}: {error}")) from error


@contextmanager
def harvesting(address: str, report: Report) -> Iterator[Harvest]:
    """Reads every manifest. The files can be opened until the block ends. Raises UnusableSource."""
    try:
        with closing(Fetcher(address)) as fetcher:
            harvest, documents = Harvest(fetcher, report), Documents(address, fetcher)
            with progress_bar("Reading manifests") as advance:
                for found in manifests_under(address, documents, report):
                    harvest.add(found)
                    advance(len(harvest.records), 0)
            if not harvest.records and not report.skipped:
                documents.forget()
                raise FetchError("it holds no manifests")
            harvest.records = identified(harvest.records)
            yield harvest
            documents.forget()
    except FetchError as error:
        raise UnusableSource(f"{address} cannot be imported: {error}.") from error


def _canvases(manifest: Node) -> list[Node]:
    """Any further sequences of version 2 show the same canvases in another order."""
    sequences = manifest.nodes("sequences")
    return sequences[0].nodes("canvases") if sequences else manifest.nodes("items")


def _short_name(address: str) -> str:
    """What tells a manifest from its neighbours: "ms-12" in https://example.org/iiif/ms-12/manifest.json."""
    words: list[str] = re.findall(r"[\w-]+", address, re.ASCII)
    return next(word for word in reversed(words) if not SAYS_NOTHING.fullmatch(word))[-40:]


def _suffix(image: Image) -> str:
    suffix = PurePosixPath(image.file.partition("?")[0]).suffix.lower()
    return suffix if suffix in PICTURE_SUFFIXES and not image.service else ".jpg"
