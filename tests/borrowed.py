"""Others' programs that the tests run, but that cannot be installed beside Likeness. Each is fetched once."""

import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import pytest
from platformdirs import user_cache_path

FOLDER = user_cache_path("likeness-tests")


def mirador():
    """The viewer's script."""
    sha256 = "ac2423944bd52ffb5a0fc02ff280c117fe39433fac56e50c0b79f0d1ca7c57e6"
    return _from_npm("mirador", "4.0.0", sha256, "dist/mirador.min.js")


def axe():
    """The script of axe-core, which checks a page's accessibility."""
    sha256 = "e6b0ce02b84d892e2e33e403485e7f3d6c29e2be6df65daf44d89ba564139745"
    return _from_npm("axe-core", "4.14.1", sha256, "axe.min.js")


def prezi3():
    """The wheel of the IIIF consortium's library, which asks for an older Pillow."""
    return _fetched(
        "iiif_prezi3-3.1.1-py3-none-any.whl",
        [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "iiif-prezi3==3.1.1"],
        "ed95d7b610f4374f7b2f851b1ca750f65331d61e9f33e76b7beff1ea50b571fa",
    )


def _from_npm(package, version, sha256, path):
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"NOT TRIED WITH {package}: put npm on PATH.")
    command = ["npm", "pack", "--silent", "--ignore-scripts", f"{package}@{version}"]
    with tarfile.open(_fetched(f"{package}-{version}.tgz", command, sha256)) as files:
        return files.extractfile(f"package/{path}").read()


def _fetched(name, command, sha256):
    if not (FOLDER / name).exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=FOLDER) as aside:
            subprocess.run(command, cwd=aside, check=True, timeout=240)
            (Path(aside) / name).replace(FOLDER / name)
    assert hashlib.sha256((FOLDER / name).read_bytes()).hexdigest() == sha256, f"{FOLDER / name} has changed"
    return FOLDER / name
