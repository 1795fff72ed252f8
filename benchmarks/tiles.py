"""Time IIIF tiles from a large scan, through the real server, and weigh the processes that make them.

python -m benchmarks.tiles [--megapixels 200] [--turned]
"""

import argparse
import math
import os
import random
import tempfile
import time
from pathlib import Path

import numpy as np
import pyvips

from benchmarks.measuring import median_and_p95, megabytes, peak_megabytes, processor_seconds, timed_get
from tests.gallery.iiif.viewing import tiles
from tests.pictures import photo
from tests.whole.portal import Portal, children_of

TILES_PER_LEVEL = 40
BUILD = """
from gallery.iiif.pyramids import PyramidBuilder
PyramidBuilder().build_next()
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--megapixels", type=int, default=200)
    parser.add_argument("--turned", action="store_true", help="store the scan on its side")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        (scans := Path(folder) / "scans").mkdir()
        draw_scan(scans / "scan.jpg", options.megapixels, options.turned)
        portal = Portal(Path(folder) / "home")
        print("Import:", weighed(portal, "import_images", scans, "--quick"))
        print("Pyramid:", weighed(portal, "shell", "--command", BUILD))
        (pyramid,) = portal.home.glob("pyramids/*/*")
        print(f"Pyramid on disk: {pyramid.stat().st_size / 1e6:.0f} MB")
        with portal.serving("--no-worker") as server:
            time_tiles(portal, processes := [server.pid, *children_of(server.pid)])
            print(f"Largest server process: {max(map(peak_megabytes, processes))} MB")


def draw_scan(path: Path, megapixels: int, turned: bool) -> None:
    """A photograph repeated at its own size, so that every tile has as much detail as a real one."""
    height = round(math.sqrt(megapixels * 1e6 * 2 / 3))
    patch = pyvips.Image.new_from_array(np.asarray(photo("motorcycle", 1000)), interpretation="srgb")
    scan = patch.embed(0, 0, height * 3 // 2, height, extend="mirror").copy()
    scan.set_type(pyvips.GValue.gint_type, "orientation", 6 if turned else 1)
    scan.jpegsave(path, Q=90)


def weighed(portal: Portal, *words: object) -> str:
    started, process = time.perf_counter(), portal.start(*words)
    peak = 0
    # The process is left unreaped, so that its use of the processor can still be read.
    while not os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
        peak = max(peak, megabytes(process.pid))
        time.sleep(0.02)
    seconds, processor = time.perf_counter() - started, processor_seconds(process.pid)
    process.communicate()
    return f"{seconds:.1f} s ({processor:.1f} s of processor), {peak} MB at most, without mapped files"


def time_tiles(portal: Portal, processes: list[int]) -> None:
    manifest = portal.http.get(f"{portal.url}/iiif/items/scan/manifest").json()
    info = portal.http.get(manifest["items"][0]["items"][0]["items"][0]["body"]["service"][0]["id"]).json()
    chance, urls = random.Random(0), []
    for factor in info["tiles"][0]["scaleFactors"]:
        level = [url for url, _ in tiles(info, factor)]
        urls += chance.sample(level, min(len(level), TILES_PER_LEVEL))
    whole = [f"{info['id']}/full/max/0/default.jpg"] * 3
    for name, asked in (("Uncached tiles", urls), ("Cached tiles", urls), ("The whole at the limit", whole)):
        before = sum(map(processor_seconds, processes))
        answers = [timed_get(portal.http, url) for url in asked]
        each = (sum(map(processor_seconds, processes)) - before) / len(asked)
        assert all(response.ok for _, response in answers)
        waits = median_and_p95([seconds for seconds, _ in answers])
        print(f"{name} ({len(asked)}), median / p95: {waits} ms; {1000 * each:.1f} ms of processor each")


if __name__ == "__main__":
    main()
