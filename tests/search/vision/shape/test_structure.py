import numpy as np
import pytest

from search.vision.shape import decomposition, parts
from search.vision.shape.curves import outline, resampled
from tests.search.vision.shape.samples import BAR, BOOT, SQUARE, circle, drawn, flower


def test_the_chain_code_of_a_triangle():
    assert decomposition.chain_code(np.tri(4, dtype=bool)).tolist() == [2, 2, 2, 7, 7, 7, 4, 4, 4]


def test_changes_of_direction_survive_a_quarter_turn():
    upright, turned = (decomposition.chain_code_histogram(np.rot90(drawn(BOOT), k)) for k in (0, 1))
    np.testing.assert_allclose(turned, [np.roll(upright[0], 2), upright[1]], atol=0.01)


@pytest.mark.parametrize("approximate", [decomposition.split_polygon, decomposition.merged_polygon])
def test_a_polygon_is_recovered_from_its_outline(approximate):
    corners = approximate(resampled(BOOT, 256))
    assert len(corners) == len(BOOT)
    assert np.abs(corners[:, None] - BOOT).min(axis=0).max() < 0.1


def test_a_half_disc_is_an_arc_and_a_straight_piece():
    straight, arc = sorted(decomposition.smooth_pieces(resampled(circle()[:257], 128)).tolist())
    assert straight[:2] == pytest.approx([2 / (2 + np.pi), 0], abs=0.02)
    assert arc[:2] == pytest.approx([np.pi / (2 + np.pi), (2 + np.pi) / (2 * np.pi)], abs=0.02)


def test_sentences_spell_the_outline():
    assert decomposition.sentence(circle(128)) == "r" * 48
    square = decomposition.sentence(resampled(SQUARE, 128))
    assert (square, square.count("a"), square[2:11]) == (square[:12] * 4, 4, "s" * 9)
    assert "v" in decomposition.sentence(resampled(flower(5), 128))


def test_a_concavity_tree_holds_the_bays_within_bays():
    notch_with_tooth = [2, 2 + 4j, 4 + 4j, 5 + 2j, 6 + 4j, 8 + 4j, 8]
    (bay,) = parts.concavity_tree(np.array([1j, *notch_with_tooth, 10 + 1j, 10 + 10j, 10j]))
    (tooth,) = bay.children
    assert (bay.area, bay.bridge, bay.depth) == pytest.approx((22 / 98, 6 / 98**0.5, 4 / 98**0.5))
    assert (tooth.area, tooth.children) == (pytest.approx(2 / 98), ())


@pytest.mark.parametrize(("corners", "bays"), [(SQUARE, 0), (flower(5), 5)])
def test_pixel_noise_makes_no_bays(corners, bays):
    assert len(parts.concavity_tree(outline(drawn(corners, degrees=10)))) == bays


def test_the_medial_axis_of_a_bar_runs_along_its_middle():
    axis = parts.medial_axis(drawn(BAR, 80))
    assert np.flatnonzero(axis[:, 128]).tolist() == [128]
    assert axis[128, 128] == pytest.approx(21, abs=0.5)


def test_a_skeleton_has_a_tip_for_each_limb():
    assert np.expm1(8 * parts.skeleton_features(drawn(flower(5, 0.5)))[0]) == pytest.approx(5)
