import numpy as np
import pytest

from search.networks import dino
from tests.search.networks.samples import OBLONG, cosines, pictures, reference


def test_every_token_of_an_oblong_grid_matches_the_published_model():
    summary, grid = dino.embed_patches(pictures()["cat"], OBLONG)
    assert grid.shape == (5, 8, 384)
    assert cosines(np.vstack([summary, *grid]), reference("dino")).min() > 0.99


@pytest.mark.parametrize("size", [(224, 200), (0, 224)])
def test_a_size_that_is_not_whole_patches_is_refused(size):
    with pytest.raises(ValueError, match="multiples of 14"):
        dino.embed_patches(pictures()["cat"], size)
