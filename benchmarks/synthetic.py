"""Make a large synthetic collection from a real one, by perturbing its descriptors and records.

    python -m benchmarks.synthetic REAL_HOME NEW_HOME 100000 [--keypoints]

Both homes are on SQLite. Each new item shows a real item's file, and is a variation on it in everything else.
Run `rebuild_indexes` on the new home afterwards.
"""

import argparse
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import django


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("real", type=Path)
    parser.add_argument("new", type=Path)
    parser.add_argument("count", type=int)
    parser.add_argument("--keypoints", action="store_true", help="add them too: 14 KB a picture")
    options = parser.parse_args()

    options.new.mkdir(mode=0o700)
    for folder in ("originals", "renditions"):
        shutil.copytree(options.real / folder, options.new / folder)
    with closing(sqlite3.connect(options.real / "likeness.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(options.new / "likeness.sqlite3")])

    os.environ.update(LIKENESS_HOME=str(options.new), DJANGO_SETTINGS_MODULE="cbirsite.settings")
    os.environ.pop("LIKENESS_DATABASE", None)
    django.setup()
    from benchmarks.variations import grow
    from cbirsite.cli import migrate_home

    migrate_home()
    grow(options.count, options.keypoints)


if __name__ == "__main__":
    main()
