import json

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from search.patterns.models import Region
from search.studio import exchange
from tests.search.studio.doing import OTHER_BOX, given, guessed


def upload(client, content):
    return client.post(reverse("admin:exchange-labels"), {"file": SimpleUploadedFile("labels.json", content)})


def test_what_is_downloaded_can_be_uploaded_and_strangers_are_named(curator, picture, roof):
    given(picture, roof)
    guessed(picture, roof, OTHER_BOX)
    download = reverse("admin:download-labels")
    assert len(curator.get(download, {"machine": "on"}).json()["annotations"]) == 2
    labels = curator.get(download).json()
    labels["images"].append({"id": 99, "file_name": "stranger.png"})
    roof.delete()
    assert "stranger.png" in upload(curator, json.dumps(labels).encode()).text
    assert [(region.picture, region.pattern.name) for region in Region.objects.all()] == [(picture, "roof")]


def test_a_wrong_or_huge_file_is_refused_with_the_reason(curator, monkeypatch):
    assert "not JSON" in upload(curator, b"name,label").text
    monkeypatch.setattr(exchange, "MOST_MEGABYTES", 1)
    assert "limit here is 1 MB" in upload(curator, b" " * 1_000_001).text
