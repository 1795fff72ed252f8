import csv
import io
import os
import zlib
from contextlib import ExitStack

import pytest
from django.db import connection

from gallery.ingest.importer import Importer, open_catalogue
from gallery.ingest.report import Report
from gallery.ingest.sources import list_files
from gallery.models import Batch, Visibility
from search import inference
from search.indexes.space import live_table
from search.samework.index import live_keypoints
from search.words.reading import helper
from search.words.spelling import vocabulary
from tests.pictures import blotches


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"db", "transactional_db"} & set(item.fixturenames) or item.get_closest_marker("django_db"):
            item.add_marker("database")


@pytest.fixture(scope="session", autouse=True)
def _commands_stay_in_their_own_homes():
    """The settings have been read. A command that a test starts must not write to the database they name."""
    os.environ.pop("LIKENESS_DATABASE", None)


@pytest.fixture
def home(db, settings, tmp_path):
    """An empty portal."""
    settings.HOME = tmp_path / "home"
    for folder in ("locks", "scratch"):
        (settings.HOME / folder).mkdir(parents=True)
    live_table.cache_clear()
    live_keypoints.cache_clear()
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM search_text")
        cursor.execute("DELETE FROM search_word")
    vocabulary.forget()
    helper.rests_until = 0
    return settings.HOME


@pytest.fixture
def no_models(monkeypatch, tmp_path):
    """As on a machine that cannot get the models. Tests that do not concern them are quicker for it."""
    monkeypatch.setenv("LIKENESS_MODELS", str(tmp_path / "no-models"))
    inference.text_vector.cache_clear()


class Scans:
    """A museum's folder of scans, with its catalogue."""

    def __init__(self, folder):
        self.folder = folder
        self.catalogue = None
        folder.mkdir()

    def add(self, *paths, image=None):
        for path in paths:
            (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
            (image or blotches(zlib.crc32(f"{self.folder.name}/{path}".encode()))).save(self.folder / path)
        return self

    def describe(self, *records):
        """Write the catalogue from dicts, and make a picture for each new name under `file`."""
        table = csv.DictWriter(
            text := io.StringIO(), list({column: None for row in records for column in row})
        )
        table.writeheader()
        table.writerows(records)
        self.catalogue = self.folder.with_suffix(".csv")
        self.catalogue.write_text(text.getvalue(), encoding="utf-8")
        names = [record["file"] for record in records if record.get("file")]
        return self.add(*(name for name in names if not (self.folder / name).exists()))

    def store(self, visibility=Visibility.PUBLIC):
        """Import the files and records, without describing the pictures. Returns the report."""
        with ExitStack() as archives:
            files = list_files(self.folder, archives, report := Report())
            importer = Importer(
                Batch.objects.create(name="scans"), str(self.folder), files, visibility, report
            )
            return importer.run(open_catalogue(self.catalogue) if self.catalogue else None)


@pytest.fixture
def scans(home, tmp_path):
    return Scans(tmp_path / "scans")
