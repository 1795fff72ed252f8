import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from search.vision.segmentation import SEGMENTERS, segment, segments_picture
from search.vision.segmentation.jseg import j_image
from tests.search.vision.colour.paint import BLUE, OCHRE, RED, WHITE, bands, checks, grainy, rgb

every_segmenter = pytest.mark.parametrize("method", SEGMENTERS)


@every_segmenter
@pytest.mark.parametrize("shape", [(1, 1), (1, 400), (300, 2), (90, 70)])
def test_labels_cover_the_picture_and_count_from_zero(method, shape):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    noise.setflags(write=False)
    labels = segment(noise, method)
    assert (labels.shape, labels.dtype) == (shape, np.int64)
    assert np.bincount(labels.ravel()).all()
    np.testing.assert_array_equal(segment(noise, method), labels)
    assert not segment(np.full_like(noise, 90), method).any()


@every_segmenter
def test_finds_a_disc_on_two_grounds(method):
    y, x = np.mgrid[:240, :320]
    truth = np.where(np.hypot(x - 160, y - 120) < 60, 2, x >= 160)
    labels = segment(grainy(rgb(RED, WHITE, BLUE)[truth]), method)
    assert labels.max() == 2
    assert adjusted_rand_score(truth.ravel(), labels.ravel()) > 0.97


def test_jseg_keeps_a_pattern_whole_where_k_means_breaks_it_up():
    picture = checks(RED, WHITE, 2, side=160)
    picture[:, 80:] = rgb(BLUE)
    assert len(np.unique(segment(picture, "k-means")[:, :76])) == 2
    labels = segment(picture, "jseg")
    assert labels.max() == 1
    assert (labels[:, :76] != labels[:, 84:]).all()


def test_jseg_parts_patches_of_one_colour_that_do_not_touch():
    picture = bands({OCHRE: 1})
    picture[:, 40:80] = rgb(BLUE)
    assert (segment(picture, "k-means").max(), segment(picture, "jseg").max()) == (1, 2)


def test_j_follows_its_definition():
    classes = np.random.default_rng(0).integers(0, 3, (9, 9))
    places = np.argwhere(classes >= 0)
    total = places.var(axis=0).sum() * len(places)
    within = sum(np.argwhere(classes == k).var(axis=0).sum() * (classes == k).sum() for k in range(3))
    assert j_image(classes, 4)[4, 4] == pytest.approx((total - within) / within, rel=1e-4)


def test_each_part_is_drawn_in_its_mean_colour():
    drawn = segments_picture(rgb("000000", "204060", RED)[None], np.array([[0, 0, 1]]))
    np.testing.assert_array_equal(drawn[0], rgb("102030", "102030", RED))
