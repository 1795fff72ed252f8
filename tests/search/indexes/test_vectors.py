from dataclasses import replace

import numpy as np
import pytest

from gallery.models import Item
from search import upkeep
from search.describing.describer import pending
from search.indexes import files, neighbours, space
from search.models import Index
from search.vision.arrays import unit
from tests.search.indexes.made import METHOD, add, visible


@pytest.fixture(autouse=True)
def _toy_method(home, monkeypatch, settings):
    settings.ANNOY_FROM = 100
    monkeypatch.setattr(upkeep, "stored_methods", lambda: [METHOD])
    monkeypatch.setattr(space, "SHORTLIST", 150)


def recall(allowed):
    """The share of the first picture's nearest 20 that are candidates, and how many candidates there are."""
    members = visible()
    centred = unit(members.vectors(np.arange(len(members))) - members.mean)
    nearest = np.argsort(-np.where(allowed, centred @ centred[0], -9))[:20]
    candidates = members.candidates(members.vectors(np.array([0]))[0], allowed)
    return np.isin(nearest, candidates).mean(), len(candidates)


def test_annoy_shortlists_a_large_set_and_a_tight_filter_is_scanned_exactly():
    add(1000)
    assert upkeep.rebuild_index(METHOD).recall > 0.95
    share, count = recall(np.ones(1000, bool))
    assert share >= 0.95
    assert count == 150
    assert recall(np.arange(1000) % 33 == 5) == (1, 31)


def test_privacy_does_not_starve_the_shortlist():
    add(1000)
    upkeep.rebuild_index(METHOD)
    Item.objects.filter(sequence__gte=120).update(visibility="private")
    assert recall(np.ones(120, bool)) == (1, 120)


def test_pictures_added_since_are_candidates_at_once():
    add(300)
    upkeep.rebuild_index(METHOD)
    assert len(visible()) == 300
    add(5)
    members = visible()
    assert set(range(300, 305)) <= set(
        members.candidates(members.vectors(np.array([0]))[0], np.ones(305, bool))
    )


def test_an_annoy_that_returns_one_neighbour_is_not_trusted(monkeypatch, caplog):
    class Faulty(neighbours.AnnoyIndex):
        def get_nns_by_vector(self, *args, **kwargs):
            return [0]

    monkeypatch.setattr(neighbours, "AnnoyIndex", Faulty)
    add(200)
    assert upkeep.rebuild_index(METHOD).recall < 0.1
    assert "exact scans serve" in caplog.text
    assert recall(np.ones(200, bool)) == (1, 200)


@pytest.mark.parametrize("harm", ["overwrite", "truncate", "delete"])
def test_a_damaged_index_is_passed_over_and_then_rebuilt(harm):
    add(50)
    index = upkeep.rebuild_index(METHOD)
    before = visible().vectors(np.arange(50))
    path = files.folder_of(index) / "vectors.bin"
    path.unlink() if harm == "delete" else path.write_bytes(
        bytes(path.stat().st_size if harm == "overwrite" else 9)
    )
    np.testing.assert_array_equal(visible().vectors(np.arange(50)), before)
    upkeep.refresh_indexes()
    assert files.fault_of(Index.objects.get(), METHOD) == ""
    assert not files.folder_of(index).exists()


@pytest.mark.parametrize("width", [16, 24])
def test_vectors_of_another_model_are_never_mixed_in(width, caplog):
    add(30)
    upkeep.rebuild_index(METHOD)
    newer = replace(METHOD, version="2")
    add(4, newer, width)
    assert visible(newer).vectors(np.arange(4)).shape == (len(visible(newer)), width)
    assert "made by 1, and the method is now 2" in caplog.text
    assert pending([newer]).count() == 30
