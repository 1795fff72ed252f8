"""Fills a home with a little of everything, and stores it with its backup. Run scripts/make-stored-home."""

import io
import json
import tarfile
import tomllib
from datetime import date
from functools import partial
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection

from gallery import history, recycling
from gallery.accounts.roles import Role, give_role
from gallery.curation.receiving import add_drafts, new_source
from gallery.ingest.importer import Importer, open_catalogue
from gallery.ingest.sources import SourceFile
from gallery.models import ApiToken, Batch, ExtraField, Item, Site
from gallery.sample.houses import draw_house
from search.patterns import labelling
from search.patterns.models import Pattern
from search.vision.objects.shapes import Shape
from tests.search.asking import describe
from tests.stored.observing import PASSWORD, observe

HERE = Path(__file__).parent
SIDE = 160
CATALOGUE = """\
Identifier,File,Title,Creator,Date,Subjects,Category,Rights,Visibility,Donor,Inscription
H 1,lane.jpg,House in a lane,Ada Lund (1850–1921),c. 1885,Buildings > Houses,Drawings > Town,CC0,public,X,Nº 1
H 2,front.jpg | back.png,"Två sidor, “front”",Ada Lund (after) | Bo Ek,1920s,Buildings,Drawings,,public,,
H 3,ledger.tif,Ledger,,500 BC,,Archive,In Copyright,public,,
H 4,lane.jpg,The same scan,,,,,,private,,
H 5,later.jpg,Not yet,,,,,,closed until 2999-01-01,,
H 6,,A record alone,,undated,,,,public,,
H 7,binned.jpg,In the bin,,,,,,public,,
H 8,gone.jpg,Deleted for good,,,,,,public,,
"""
NAMES = [
    "lane.jpg",
    "front.jpg",
    "back.png",
    "ledger.tif",
    "later.jpg",
    "binned.jpg",
    "gone.jpg",
    "loose.jpg",
]


def store():
    token = _fill()
    version = tomllib.loads((HERE.parents[1] / "pyproject.toml").read_text())["project"]["version"]
    folder = HERE / version
    folder.mkdir(parents=True, exist_ok=True)
    expected = {"token": token, "observed": observe(token)}
    assert all(expected["observed"]["searches"].values()), "a search that finds nothing would prove nothing"
    (folder / "expected.json").write_text(
        json.dumps(expected, indent=1, ensure_ascii=False), encoding="utf-8"
    )
    call_command("backup", backup := settings.HOME / "scratch" / "backup")
    connection.close()
    # In one archive, what the two have in common is stored once.
    with tarfile.open(folder / "stored.tar.xz", "w:xz") as archive:
        archive.add(backup, "backup")
        for name in ("likeness.sqlite3", "originals"):
            archive.add(settings.HOME / name, f"home/{name}")
    print(f"Stored in {folder}: {sum(file.stat().st_size for file in folder.iterdir()) // 1000} KB.")


def _fill():
    curator = _account("curator", Role.CURATOR)
    _account("labeller", Role.LABELLER)
    Site(name="The stored museum").save()
    (catalogue := settings.HOME / "scratch" / "catalogue.csv").write_text(CATALOGUE, encoding="utf-8")
    files = [_file(name, number) for number, name in enumerate(NAMES)]
    Importer(Batch.objects.create(name="scans"), "scans", files).run(open_catalogue(catalogue))
    add_drafts(Batch.objects.create(name="upload", user=curator), new_source(), [_file("upload.jpg", 9)])
    ExtraField.objects.filter(name="Inscription").update(published=True)

    def numbered(number):
        return Item.objects.filter(identifier=f"H {number}")

    history.edit_all(numbered(2), curator, notice="A notice.", size_cap=200, downloadable=True, earliest=1921)
    history.edit_all(numbered(6), curator, visibility="embargoed", embargo_until=date(2001, 1, 1))
    recycling.move_to_bin(numbered(7) | numbered(8), curator)
    recycling.delete_for_good(numbered(8))
    for number, item in enumerate([*numbered(1), *numbered(2)]):
        _label(item.first_picture, draw_house(number), curator)
    Pattern.objects.filter(key="door").update(is_held_back=True)
    describe()
    call_command("train")
    return ApiToken(user=curator, name="script").issue()


def _account(name, role):
    (user := User(username=name)).set_password(PASSWORD)
    give_role(user, role)
    return user


def _file(name, number):
    image = draw_house(number).image
    image.thumbnail((SIDE, SIDE))
    pages = {"save_all": True, "append_images": [image.convert("1")], "compression": "tiff_lzw"}
    (content := io.BytesIO()).name = name
    if name.endswith(".tif"):
        image.convert("L").save(content, **pages)
    else:
        (image.quantize(16) if name.endswith(".png") else image).save(content)
    return SourceFile(name, "", partial(io.BytesIO, content.getvalue()))


def _label(picture, house, curator):
    width, height = house.image.size
    for name, corners in house.parts:
        if name in ("roof", "door"):
            outline = Shape.of_outline([(x / width, y / height) for x, y in corners])
            labelling.add(picture, Pattern.named(name), outline, curator)
    labelling.set_complete(picture, Pattern.objects.all(), True, curator)
