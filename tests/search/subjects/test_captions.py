import numpy as np
import pytest

from gallery.accounts.roles import Role
from gallery.models import Item, Visibility
from search.describing.methods import PATCHES
from search.subjects.captions import study_if_due
from search.subjects.models import CaptionStudy
from search.subjects.suggesting import suggest_all
from search.vision.objects.patches import LAYOUT, WIDTH
from tests.gallery.accounts.staff import signed_in
from tests.pictures import blotches
from tests.search.subjects.made import store, suggested

SETTINGS = "/admin/gallery/suggestionpolicy/"
KINDS = ["Skepp", "Skog", "Slott"]


@pytest.fixture
def curator(scans, no_models):
    """Of a collection with three kinds of picture, in which the first of each lacks its subject."""
    records = [{"id": f"n{n}", "file": "same.png", "subjects": KINDS[n % 3] * (n > 2)} for n in range(39)]
    scans.add("same.png", image=blotches(1)).describe(*records).store()
    chance = np.random.default_rng(0)
    looks = chance.normal(size=(3, WIDTH))
    for n in range(len(records)):
        patches = np.zeros(1, LAYOUT)
        patches["mean"] = looks[n % 3]
        store(f"n{n}", PATCHES, patches)
    return signed_in(Role.CURATOR)


def work():
    study_if_due()
    suggest_all()


def test_the_chosen_annotator_suggests_the_collections_own_subjects(curator):
    assert not study_if_due()
    curator.post(SETTINGS, {"method": "relevance"})
    assert "Learning…" in curator.get(SETTINGS).text
    work()
    assert [suggested(f"n{n}") for n in range(4)] == [["Skepp"], ["Skog"], ["Slott"], []]
    assert [score["f1"] for score in CaptionStudy.get().scores] == [1, 1, 1]
    assert "From 36 items" in curator.get(SETTINGS).text
    assert not study_if_due()


def test_comparing_alone_suggests_nothing(curator):
    curator.post(SETTINGS, {"compare": "1"})
    work()
    assert len(CaptionStudy.get().scores) == 3
    assert suggested("n0") == []


def test_hidden_items_teach_nothing_and_the_page_says_what_is_lacking(curator):
    Item.objects.filter(subjects__name="Slott").update(visibility=Visibility.PRIVATE)
    curator.post(SETTINGS, {"method": "joint"})
    work()
    assert suggested("n2") == []
    assert "such a subject so far: 24." in curator.get(SETTINGS).text
