import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
import tifffile

from gallery import imaging
from gallery.imaging import TooManyPixels, UnreadablePicture
from gallery.imaging.limits import MAX_PAGES
from tests.gallery.imaging.samples import decode, noise, png_claiming, saved, tiff

# The cap is on writable memory, since the libraries map far more address space than they use.
UNDER_A_CAP = """
import re, resource, sys
from pathlib import Path
from gallery import imaging

in_use = int(re.search(r"VmData:\\s*(\\d+)", Path("/proc/self/status").read_text())[1]) * 1024
resource.setrlimit(resource.RLIMIT_DATA, (in_use + 250_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
for name in sys.argv[1:]:
    try:
        print(imaging.decode(Path(name), longest=500, max_pixels=1_000_000_000).shape)
    except imaging.UnreadablePicture as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")
def test_a_huge_scan_is_read_and_a_bomb_refused_under_a_cap_on_memory(tmp_path):
    scan, bomb = tmp_path / "scan", tmp_path / "bomb"
    tiles = iter([zlib.compress(bytes(256 * 256 * 3))] * 80 * 40)
    tifffile.imwrite(
        scan, tiles, shape=(80 * 256, 40 * 256, 3), dtype=np.uint8, tile=(256, 256), compression="zlib"
    )
    bomb.write_bytes(png_claiming(60_000, 40_000))
    root = Path(imaging.__file__).parents[2]
    command = [sys.executable, "-c", UNDER_A_CAP, scan, bomb]
    output = subprocess.run(command, cwd=root, capture_output=True, text=True, check=True).stdout
    assert output.splitlines() == ["(500, 250, 3)", "it has 2,400 megapixels; the limit is 1,000"]


def test_the_limit_on_pixels_is_the_callers(inspect):
    scan = png_claiming(20_000, 10_000)
    assert inspect(scan, max_pixels=200_000_000).pages[0].width == 20_000
    with pytest.raises(TooManyPixels, match=r"^it has 200 megapixels; the limit is 150$"):
        inspect(scan, max_pixels=150_000_000)


def test_every_page_counts_towards_the_limit(inspect):
    with pytest.raises(TooManyPixels):
        inspect(tiff(noise(10, 10), noise(100, 100)), max_pixels=5_000)


def test_formats_that_are_decoded_whole_have_a_lower_limit(inspect):
    jpeg = bytearray(saved(noise(8, 8), "JPEG", progressive=True))
    size = jpeg.index(b"\xff\xc2") + 5
    jpeg[size : size + 4] = (15_000).to_bytes(2) * 2
    bombs = {
        "a progressive JPEG": bytes(jpeg),
        "an interlaced PNG": png_claiming(15_000, 15_000, interlaced=True),
    }
    for kind, data in bombs.items():
        for read in (inspect, decode):
            with pytest.raises(TooManyPixels, match=f"225 megapixels; the limit is 120 for {kind}"):
                read(data)


def test_a_tiff_of_one_vast_tile_is_refused(inspect):
    side = 16_000
    options = {"shape": (side, side), "dtype": np.uint8, "tile": (side, side), "compression": "zlib"}
    with pytest.raises(TooManyPixels, match="the limit is 120 for this kind of TIFF"):
        inspect(tiff((iter([zlib.compress(bytes(100))]), options)))


def test_the_limit_on_a_side(inspect):
    with pytest.raises(TooManyPixels, match="a side of 900,000 pixels; the limit is 200,000"):
        inspect(png_claiming(900_000, 10))


def test_the_limit_on_pages(inspect):
    with pytest.raises(UnreadablePicture, match="more pages than the limit of 2,000"):
        inspect(tiff((np.zeros((MAX_PAGES + 1, 2, 2), np.uint8), {"photometric": "minisblack"})))
