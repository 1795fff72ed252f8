import os
import resource
import shutil
import struct
import subprocess
import sys
import zipfile
import zlib
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.conftest import Scans
from tests.whole.portal import ROOT, Portal, wait_until


def declared_png(width, height):
    """A few bytes that claim to be a picture of any size."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(1000))) + chunk(b"IEND", b"")


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (1500 * 10**6,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


def test_limits_are_named_within_a_cap_on_memory_and_time(tmp_path):
    portal, scans = Portal(tmp_path / "home", MAX_ROWS=1000), Scans(tmp_path / "scans").add("good.jpg")
    (scans.folder / "vast.png").write_bytes(declared_png(100_000, 100_000))
    with zipfile.ZipFile(scans.folder / "bomb.zip", "w") as archive:
        archive.writestr("a.tif", b"II*\0")
        archive.infolist()[0].file_size = 10**12
    output = portal.run("import_images", scans.folder, status=3, preexec_fn=capped)
    assert "vast.png: it has 10,000 megapixels; the limit is 2,000" in output
    assert "bomb.zip: The archive unpacks to 1,000,000 MB; the limit" in output
    assert "1 added, 0 updated, 0 unchanged, 2 skipped." in output

    (tmp_path / "long.csv").write_text("id,title\n" + "1,A\n" * 3_000_000)
    assert "1,000" in portal.run("import_catalogue", tmp_path / "long.csv", status=1, preexec_fn=capped)
    assert "does not exist" in portal.run("import_images", tmp_path / "nothing", status=1)

    original = next(portal.home.glob("originals/*/*"))
    original.write_bytes(b"rot")
    assert "good.jpg is damaged" in portal.run("verify", "--repair", status=1)
    portal.run("import_images", scans.folder, status=3)
    assert original.read_bytes() == (scans.folder / "good.jpg").read_bytes()


def test_a_new_portal_shows_the_sample_until_a_collection_comes(tmp_path):
    portal = Portal(tmp_path / "home")
    with portal.serving("--sample"):
        wait_until(lambda: "added" in portal.log.read_text())
        assert f"Create the first curator at {portal.url}/" in portal.log.read_text()
        assert portal.search(q="red house")["results"][0]["title"].startswith("Red house")
        with closing(HTTPConnection(portal.url.removeprefix("http://"))) as connection:
            connection.request("POST", "/api/search", headers={"Content-Length": str(10**9)})
            assert connection.getresponse().status == 413, "refused before any of the body is sent"
        portal.run("import_images", Scans(tmp_path / "scans").add("mine.jpg").folder, "--quick")
        assert [hit["file"] for hit in portal.search()["results"]] == ["mine.jpg"]


def test_behind_https_the_deployment_check_is_clean_and_each_home_has_its_own_key(tmp_path, settings):
    portal = Portal(tmp_path / "home", URL="https://pictures.example.org")
    assert "no issues" in portal.run("check", "--deploy", "--fail-level", "WARNING")
    key = portal.home / "secret-key"
    assert key.stat().st_mode & 0o077 == portal.home.stat().st_mode & 0o077 == 0
    assert key.read_text() != settings.SECRET_KEY


@pytest.mark.parametrize(
    ("lacking", "advice"),
    [
        ({"PYTHON": "false"}, "Python 3.11 or newer"),
        ({"PYTHON": sys.executable, "CXX": "false"}, "install g++"),
    ],
)
def test_set_up_says_in_one_sentence_what_is_missing(tmp_path, lacking, advice):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    shutil.copy(ROOT / "requirements.txt", tmp_path)
    done = subprocess.run(
        tmp_path / "scripts/setup", env=os.environ | lacking, capture_output=True, text=True
    )
    (sentence,) = (done.stdout + done.stderr).splitlines()
    assert done.returncode == 1
    assert advice in sentence
