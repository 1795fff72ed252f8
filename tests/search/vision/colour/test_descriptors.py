import numpy as np
import pytest
from scipy import stats
from skimage.feature import graycomatrix

from search.vision.colour import DESCRIPTORS, distribution, dominant, spatial
from search.vision.colour.names import lab_of
from search.vision.colour.spaces import to_luv
from search.vision.measures import MEASURES
from tests.search.vision.colour.paint import BLACK, BLUE, OCHRE, RED, WHITE, bands, checks, grainy

FLAG = bands({RED: 0.5, BLUE: 0.25, WHITE: 0.25})
CLUMPED, SCATTERED = checks(RED, BLUE, 64), checks(RED, BLUE, 8)


def filled(vector):
    return {int(place): float(vector[place]) for place in np.flatnonzero(vector)}


@pytest.mark.parametrize("descriptor", DESCRIPTORS, ids=lambda descriptor: descriptor.name)
def test_size_never_matters_and_a_turn_matters_only_to_the_layout(descriptor):
    pictures = [
        FLAG,
        FLAG.repeat(3, axis=0).repeat(3, axis=1),
        np.rot90(FLAG),
        bands({OCHRE: 0.5, BLUE: 0.5}),
    ]
    vectors = np.stack([descriptor.compute(picture) for picture in pictures])
    _, enlarged, turned, repainted = MEASURES[descriptor.measures[0]].fit(vectors)(vectors[0], vectors)
    assert enlarged < repainted / 100
    assert (turned > repainted / 100) == (descriptor.name == "colour-layout")


def test_moments_agree_with_scipy():
    luv = to_luv(FLAG).reshape(-1, 3).astype(float)
    expected = [luv.mean(axis=0), luv.std(axis=0), np.cbrt(stats.moment(luv, 3))]
    np.testing.assert_allclose(distribution.colour_moments(FLAG), np.ravel(expected), rtol=1e-4)


def test_the_component_histogram_is_one_histogram_a_channel():
    picture = grainy(FLAG)
    counts = [np.histogram(picture[..., channel], 32, (0, 256))[0] for channel in range(3)]
    np.testing.assert_allclose(distribution.component_histogram(picture), np.ravel(counts) / picture.size)


def test_the_indexed_histogram_cuts_up_the_cube():
    picture = grainy(FLAG)
    counts, _ = np.histogramdd(picture.reshape(-1, 3), 6, [(0, 256)] * 3)
    np.testing.assert_allclose(distribution.indexed_histogram(picture), counts.ravel() / counts.sum())


def test_the_hsv_histogram_keeps_the_reds_on_both_sides_of_zero_together():
    picture = bands({"ff0800": 0.25, "ff0008": 0.25, "00ffff": 0.25, BLACK: 0.25})
    assert filled(distribution.hsv_histogram(picture)) == {0: 0.25, 15: 0.5, 8 * 16 + 15: 0.25}


def test_scalable_colour_holds_sums_and_then_signs():
    vivid, softer = (distribution.scalable_colour(bands({code: 1})) for code in ("ff0000", "ff6060"))
    assert filled(vivid) == pytest.approx({3: 15, 64 + 3: -1})
    assert filled(softer) == pytest.approx({3: 15, 64 + 3: 1})


def test_dominant_colours_are_as_few_as_the_picture_needs():
    found = dominant.dominant_colours(grainy(bands({BLUE: 0.25, RED: 0.75}))).reshape(8, 4)
    np.testing.assert_allclose(found[:2, :3], lab_of(RED, BLUE), atol=1)
    assert found[:, 3].tolist() == [0.75, 0.25, 0, 0, 0, 0, 0, 0]


def test_the_dominant_histogram_spends_all_its_bins_on_the_colours_present():
    found = dominant.dominant_histogram(grainy(bands({OCHRE: 1}))).reshape(24, 4)
    assert np.linalg.norm(found[:, :3] - lab_of(OCHRE), axis=1).max() < 12
    assert found[:, 3].min() > 0
    assert found[:, 3].sum() == pytest.approx(1)


def test_structure_counts_each_colour_once_a_window():
    bins = np.random.default_rng(0).integers(0, 12, (9, 11))
    windows = np.lib.stride_tricks.sliding_window_view(bins, (4, 4))
    expected = [(windows == colour).any(axis=(2, 3)).sum() for colour in range(13)]
    assert spatial.structure_counts(bins, 13, window=4).tolist() == expected


def test_structure_weighs_a_scattered_colour_above_a_clump_of_the_same_area():
    clump, specks = bands({RED: 1 / 16, WHITE: 15 / 16}), bands({WHITE: 1})
    specks[::4, ::4] = clump[0, 0]
    np.testing.assert_array_equal(distribution.hsv_histogram(clump), distribution.hsv_histogram(specks))
    assert min(filled(spatial.colour_structure(clump)).values()) < 0.1
    assert min(filled(spatial.colour_structure(specks)).values()) == 0.5


def test_coherence_parts_patches_from_specks():
    picture = bands({BLACK: 0.25, WHITE: 0.75})
    picture[::4, 64::4] = 0
    assert filled(spatial.coherence_vector(picture)) == {0: 1 / 4, 1: 1 / 32, 248: 3 / 4 - 1 / 32}


def test_the_correlogram_agrees_with_a_co_occurrence_matrix():
    bins = np.random.default_rng(0).integers(0, 4, (9, 11))
    pairs = graycomatrix(bins.astype(np.uint8), [3], [0, np.pi / 2], 4, symmetric=True).sum(axis=(2, 3))
    np.testing.assert_allclose(
        spatial.correlogram(bins, 4, 3), pairs / pairs.sum(axis=1, keepdims=True), 1e-6
    )


def test_the_autocorrelogram_falls_faster_for_smaller_patches():
    clumped, scattered = (spatial.autocorrelogram(p).reshape(4, 72).max(axis=1) for p in (CLUMPED, SCATTERED))
    assert clumped.min() > 0.9
    assert scattered == pytest.approx([7 / 8, 5 / 8, 3 / 8, 1 / 8], abs=0.02)


def test_the_layout_starts_with_the_mean_and_then_left_against_right():
    np.testing.assert_allclose(
        spatial.colour_layout(bands({"646464": 1})), [800, 0, 0, 0, 0, 0, 1024, 0, 0, 1024, 0, 0], atol=0.01
    )
    light_left = bands({WHITE: 0.5, BLACK: 0.5})
    assert spatial.colour_layout(light_left)[1] > 900
    assert spatial.colour_layout(light_left[:, ::-1])[1] < -900
    assert spatial.colour_layout(light_left.swapaxes(0, 1))[2] > 900
