"""Imports the built-in sample, as any folder and catalogue would be."""

import csv
import io
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from pathlib import Path

from gallery import disk
from gallery.ingest.importer import Importer, open_catalogue
from gallery.ingest.report import Report
from gallery.ingest.sources import SourceFile
from gallery.models import Batch
from gallery.sample import LOCATION
from gallery.sample.houses import House, draw_house

HOUSES = 24


def load_sample(on_progress: Callable[[int, int], object]) -> Report:
    with Path(__file__).with_name("photographs.csv").open(encoding="utf-8", newline="") as table:
        records = list(csv.DictReader(table))
    photographs = files("skimage") / "data"
    contents = {record["File"]: (photographs / Path(record["File"]).name).read_bytes() for record in records}
    for number in range(HOUSES):
        house = draw_house(number)
        records.append(_record_of(house, number))
        house.image.save(drawing := io.BytesIO(), "PNG", compress_level=1)
        contents[records[-1]["File"]] = drawing.getvalue()

    sources = [SourceFile(path, "", partial(io.BytesIO, content)) for path, content in contents.items()]
    importer = Importer(Batch.objects.create(name=LOCATION), LOCATION, sources, on_progress=on_progress)
    with disk.scratch_path() as catalogue:
        with catalogue.open("w", encoding="utf-8", newline="") as table:
            writer = csv.DictWriter(table, list(records[0]))
            writer.writeheader()
            writer.writerows(records)
        return importer.run(open_catalogue(catalogue))


def house_file(number: int) -> str:
    return f"Houses/house-{number + 1}.png"


def _record_of(house: House, number: int) -> dict[str, str]:
    return {
        "File": house_file(number),
        "Identifier": f"H {number + 1}",
        "Title": house.title,
        "Subjects": "Buildings > Houses",
        "Type": "Drawing",
        "Credit line": "Drawn by a program, for this sample",
        "Rights": "CC0",
    }
