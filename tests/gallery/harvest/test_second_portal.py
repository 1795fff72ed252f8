import io
from dataclasses import replace
from functools import partial

import pytest

from gallery.harvest.harvest import harvesting
from gallery.history import snapshot
from gallery.iiif import presentation_views
from gallery.ingest.importer import Importer
from gallery.ingest.report import Report
from gallery.models import Batch, Creator, Item
from gallery.rights import rights_of

DANCE = {
    "id": "NM 1",
    "title": "Dance & <song>",
    "artist": "Ada Lund (Swedish, 1859–1891) (copy after); Bo Ek",
    "date": "c. 1890",
    "description": "Two paragraphs.\n\nOf prose.",
    "subjects": "Dancing; Night",
    "type": "Painting",
    "medium": "Oil",
    "dimensions": "20 × 30 cm",
    "place": "Mora",
    "category": "Paintings > Swedish",
    "rights": "http://creativecommons.org/licenses/by/4.0/\nPhotograph by the museum",
    "credit line": "Gift of a friend",
    "notice": "Shows a death",
    "file": "dance.jpg",
}


def records():
    return {
        item.slug: snapshot(item)
        | {"pictures": item.pictures.count(), "extra": None, "rights": rights_of(item)}
        | {"credits": list(item.attributions.values_list("creator__details", "role"))}
        for item in Item.objects.filter(visibility="public")
    }


@pytest.mark.django_db(transaction=True)
def test_another_portals_records_and_rights_come_across_whole(scans, live_server, monkeypatch):
    monkeypatch.setattr(presentation_views, "MOST_MEMBERS", 1)
    others = [DANCE | {"id": "NM 2", "file": "b.jpg", "rights": "Ask first", "notice": ""}]
    scans.describe(DANCE, *others, {"id": "secret", "file": "c.jpg", "public": "private"}).store()
    published = records()
    with harvesting(f"{live_server.url}/iiif/collection", Report()) as found:
        fetched = [replace(file, open=partial(io.BytesIO, file.open().read())) for file in found.files]

    # The tests have one database, so the first portal makes way for the second.
    for kind in (Item, Creator):
        kind.objects.all().delete()
    Importer(Batch.objects.create(), live_server.url, fetched).run_records(found.records, set())
    assert len(published) == Item.objects.count() == 2
    assert records() == published
