"""A folder of pictures whose classes are its subfolders, or are listed in a table."""

from contextlib import ExitStack
from functools import partial
from pathlib import Path

from django.conf import settings

from gallery import imaging
from gallery.catalogue.delimited import read_delimited
from gallery.catalogue.errors import CatalogueError
from gallery.catalogue.rows import MAX_BYTES, Row, read_bytes
from gallery.catalogue.workbooks import SIGNATURES, read_workbook
from gallery.ingest.matching import AmbiguousName, FileIndex, FileRef
from gallery.ingest.report import Report
from gallery.ingest.sources import SourceFile, UnusableSource, list_files
from gallery.text import name_key
from search.describing.sight import USUAL_SIZE
from search.evaluation.errors import CannotEvaluate
from search.evaluation.samples import Sample
from search.vision.arrays import Pixels

USUAL_TABLE = "classes.csv"


def of_folder(folder: Path, table: Path | None, archives: ExitStack, report: Report) -> list[Sample]:
    """The pictures can be read until `archives` closes."""
    try:
        files = [file for file in list_files(folder, archives, report) if folder / file.path != table]
    except UnusableSource as error:
        raise CannotEvaluate(error) from error
    if not files:
        raise CannotEvaluate(f"{folder} holds no pictures.")
    nearby = (place / USUAL_TABLE for place in (folder, folder.resolve().parent))
    if table := table or next(filter(Path.is_file, nearby), None):
        report.note(str(table), "the classes come from this table")
        try:
            labels = _listed(_rows(table), FileIndex(FileRef(0, file.path) for file in files), report)
        except (AmbiguousName, CatalogueError) as error:
            raise CannotEvaluate(f"{table}: {error}") from error
    else:
        labels = {file.path: file.path.rpartition("/")[0] for file in files}
    samples = [
        Sample(file.path, label, partial(_pixels, file)) for file in files if (label := labels.get(file.path))
    ]
    if not samples:
        raise CannotEvaluate(
            f"No picture in {folder} has a class. Sort them into subfolders, or list each file and its class "
            f"in {USUAL_TABLE}."
        )
    if len(samples) < len(files):
        report.note(str(folder), f"files left out for lack of a class: {len(files) - len(samples):,}")
    return samples


def _rows(table: Path) -> list[Row]:
    """Unlike a catalogue, such a table often has no headers."""
    data = read_bytes(table, MAX_BYTES)
    is_workbook = data.startswith(SIGNATURES)
    return list(
        read_workbook(data, []) if is_workbook else read_delimited(data, settings.CATALOGUE_ENCODINGS)
    )


def _listed(rows: list[Row], files: FileIndex, report: Report) -> dict[str, str]:
    """The class of each path. The files are in whichever column names more of them."""
    filled = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell.strip()})
    if len(filled) != 2:
        raise CatalogueError(f"It needs two columns, of files and of classes, and has {len(filled)}.")
    columns = [[dict(enumerate(row.cells)).get(column, "").strip() for row in rows] for column in filled]
    names, classes = sorted(columns, key=lambda cells: -sum(map(files.has, set(cells))))
    if not any(map(files.has, names)):
        raise CatalogueError("It names none of the pictures.")
    labels: dict[str, str] = {}
    spellings: dict[str, str] = {}
    for row, name, written in zip(rows, names, classes, strict=True):
        named, label = files.named(name), spellings.setdefault(name_key(written), written)
        if not named and row is not rows[0]:
            report.skip(f"Line {row.line}", f"no picture is named “{name}”")
        for file in named:
            if label and labels.setdefault(file.path, label) != label:
                raise CatalogueError(f"Line {row.line} gives {name} a second class. Give each picture one.")
    return labels


def _pixels(file: SourceFile) -> Pixels:
    with file.open() as stream:
        return imaging.decode(stream.read(), longest=USUAL_SIZE, max_pixels=settings.MAX_PIXELS)
