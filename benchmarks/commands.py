"""Time the commands on a synthetic home, with their peak memory. It changes the home, so use no real one.

python -m benchmarks.commands HOME [--only WORD]
"""

import argparse
import csv
import os
import sqlite3
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, nullcontext
from itertools import chain, cycle
from pathlib import Path

from benchmarks.measuring import median_and_p95, megabytes, timed_get
from benchmarks.visits import Visits
from gallery.disk import stamp_of
from tests.whole.portal import Portal

PICTURES = """
    SELECT id, path, sha256, extension FROM gallery_picture JOIN gallery_original ON sha256 = original_id"""
RECORDS = """
    SELECT identifier AS id, title, date_text AS date, medium, 'Gift ' || item.id AS credit, path AS file
    FROM gallery_item item JOIN gallery_picture picture ON picture.id = first_picture_id"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("home", type=Path)
    parser.add_argument("--only", default="", help="the commands whose name holds this")
    options = parser.parse_args()
    portal = Portal(options.home, models=True)
    print("| Command | Seconds | Peak MB |\n|---|--:|--:|")
    with tempfile.TemporaryDirectory(dir=options.home.parent) as name:
        scratch = Path(name)
        delivery, catalogue = scratch / "delivery", scratch / "catalogue.csv"
        again = ["import_images", delivery, "--quick"]
        commands = {
            "Start-up, with `import_subjects --help`": ["import_subjects", "--help"],
            "`rebuild_indexes`": ["rebuild_indexes"],
            "`arrange_map`": ["arrange_map"],
            "A second import": again,
            "An import whose catalogue changes every record": [*again, "--catalogue", catalogue],
            "A second import, with that catalogue": [*again, "--catalogue", catalogue],
            "`export_catalogue`": ["export_catalogue", scratch / "export.csv"],
            "`verify`": ["verify"],
            "`backup`": ["backup", scratch / "backup"],
        }
        for title, words in commands.items():
            if options.only in title:
                if delivery in words and not delivery.exists():
                    deliver(options.home, delivery, catalogue)
                with _visited(portal) if words == ["rebuild_indexes"] else nullcontext():
                    print(f"| {title} | {_timed(portal, words)} |", flush=True)
        if (scratch / "backup").exists():
            restored = Portal(scratch / "restored", models=True)
            print(f"| `restore` | {_timed(restored, ['restore', scratch / 'backup'])} |")


def deliver(home: Path, folder: Path, catalogue: Path) -> None:
    """Make the folder that the home's pictures would have come from, and record that they did."""
    with closing(sqlite3.connect(home / "likeness.sqlite3")) as database, database:
        pictures = database.execute(PICTURES).fetchall()
        for _, path, sha256, extension in pictures:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            os.link(home / "originals" / sha256[:2] / f"{sha256}.{extension}", folder / path)
        source = database.execute("INSERT INTO gallery_source (location) VALUES (?)", [str(folder.resolve())])
        database.executemany(
            "UPDATE gallery_picture SET source_id = ?, file_stamp = ? WHERE id = ?",
            [(source.lastrowid, stamp_of((folder / path).stat()), pk) for pk, path, *_ in pictures],
        )
        records = database.execute(RECORDS)
        with catalogue.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(chain([[column[0] for column in records.description]], records))


@contextmanager
def _visited(portal: Portal) -> Iterator[None]:
    """Meanwhile a visitor searches every two seconds."""
    features, seconds, is_over = Visits(portal).searching(), [], threading.Event()

    def visit() -> None:
        for feature in cycle(features):
            if is_over.wait(2):
                return
            took, response = timed_get(portal.http, f"{portal.url}/api{feature.address()}")
            response.raise_for_status()
            seconds.append(took)

    with portal.serving("--no-worker"), ThreadPoolExecutor() as pool:
        visiting = pool.submit(visit)
        try:
            yield
        finally:
            is_over.set()
        visiting.result()
    if seconds:
        print(f"| {len(seconds)} searches meanwhile; median / p95 in ms | {median_and_p95(seconds)} | |")


def _timed(portal: Portal, words: list[object]) -> str:
    started, peak = time.perf_counter(), 0
    with portal.start(*words, stdout=subprocess.DEVNULL, stderr=None) as process:
        while process.poll() is None:
            peak = max(peak, megabytes(process.pid))
            time.sleep(0.02)
    if process.returncode:
        raise SystemExit(f"{words[0]} ended with status {process.returncode}.")
    return f"{time.perf_counter() - started:.1f} | {peak:,}"


if __name__ == "__main__":
    main()
