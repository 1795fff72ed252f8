import numpy as np
import pytest

from search.vision.layout import maps
from search.vision.layout.whereabouts import Finder
from search.vision.objects.patches import PatchGrid
from tests.search.vision.layout.scenes import BOAT_CORNERS, SCENES, packed_scene


def test_a_boat_is_told_from_the_water_around_it():
    grids = [PatchGrid.unpack(packed_scene(number)) for number in range(SCENES)]
    finder = Finder.learn(grids, (np.arange(SCENES) < len(BOAT_CORNERS)).astype("f"))
    owners, boxes, _ = maps.parts_shown(np.array([finder.map(grid) for grid in grids]))
    assert owners.tolist() == [0, 1, 2, 3]
    assert (16 * boxes).tolist() == [[column, row, 6, 6] for row, column in BOAT_CORNERS]


def test_a_single_picture_is_enough_to_learn_from():
    grid = PatchGrid.unpack(packed_scene(0))
    assert np.isfinite(Finder.learn([grid], np.ones(1, "f")).map(grid)).all()


def test_a_thing_fits_best_when_it_fills_its_box_and_nothing_else():
    top, bottom, everywhere = maps.cells_under([(0, 0, 1, 0.5), (0, 0.5, 1, 0.5), (0, 0, 1, 1)])
    assert maps.fits(np.array([top, everywhere, bottom]), top[None], 0.5).ravel() == pytest.approx(
        [1, 0.75, 0]
    )


def test_a_tiny_box_at_the_edge_still_covers_a_cell():
    assert maps.cells_under([(1.005, -0.01, 1e-9, 1e-9)]).sum() == pytest.approx(1)
