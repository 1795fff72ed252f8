import numpy as np
import pytest

from search.networks import siglip
from search.subjects.hierarchy import entries, likely_paths, text_vectors
from tests.pictures import photo
from tests.search.subjects.made import picture_of


def test_a_name_has_one_place_in_the_hierarchy():
    places = {entry.path[: depth + 1] for entry in entries() for depth in range(len(entry.path))}
    assert len({path[-1].lower() for path in places}) == len(places) > 300
    assert ("Animals", "Mammals", "Dogs") in places
    assert len(text_vectors()) == len(entries())


def test_a_subject_that_another_implies_is_left_out():
    [found] = likely_paths(picture_of("Birds", "Swans", "Lakes")[None])
    assert {path[-1] for path in found} == {"Swans", "Lakes"}


@pytest.mark.parametrize("vector", [picture_of(), np.zeros(768)])
def test_nothing_is_suggested_when_nothing_stands_out(vector):
    assert likely_paths(vector[None]) == [{}]


def test_real_pictures_get_their_subjects():
    vectors = np.array([siglip.embed_picture(np.asarray(photo(name))) for name in ("cat", "motorcycle")])
    assert [[path[-1] for path in found] for found in likely_paths(vectors)] == [["Cats"], ["Motorcycles"]]
