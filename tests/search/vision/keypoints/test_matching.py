import numpy as np
import pytest
from PIL import Image, ImageEnhance, ImageOps

from search.vision.keypoints.detection import PHOTO, STORED, find_keypoints
from search.vision.keypoints.geometry import Alignment, align, is_plausible
from search.vision.keypoints.points import Keypoints
from search.vision.keypoints.verification import verified_overlap
from tests.pictures import photo
from tests.search.vision.keypoints.works import detail, drawing, framed, ledger_page, on_a_wall, snapshot

SQUARE = np.array([0, 1, 1 + 1j, 1j], np.complex64)
EVERYWHERE = SQUARE * 0.7


def stored(work):
    return Keypoints.unpacked(find_keypoints(np.asarray(work), STORED).packed().tobytes())


def aligned(view, work):
    return align(find_keypoints(np.asarray(view), PHOTO), stored(work))


def overlap(view, work, alignment=None):
    alignment = alignment or aligned(view, work)
    return alignment and verified_overlap(np.asarray(view), np.asarray(work), alignment)


def bounds(corners):
    return [*corners.min(axis=0), *np.ptp(corners, axis=0)]


@pytest.mark.parametrize(
    "work",
    [photo("cat"), drawing(1), ImageEnhance.Contrast(photo("coffee")).enhance(0.15)],
    ids=["photograph", "drawing", "faded"],
)
def test_a_detail_is_placed_in_its_work(work):
    box = (0.3, 0.2, 0.4, 0.5)
    assert bounds(overlap(snapshot(detail(work, box)), work).in_target) == pytest.approx(box, abs=0.02)


@pytest.mark.parametrize("degrees", [0, 35, 90, 180])
def test_a_work_on_a_wall_is_found_whole_however_the_camera_is_held(degrees):
    view = snapshot(on_a_wall(drawing(1))).rotate(degrees, Image.BICUBIC, expand=True)
    assert bounds(overlap(view, drawing(1)).in_target) == pytest.approx([0, 0, 1, 1], abs=0.01)


def test_someone_may_stand_in_front_of_a_part():
    view = on_a_wall(drawing(1))
    view.paste("black", (110, 170, 210, 350))
    assert 0.6 < overlap(snapshot(view), drawing(1)).agreement < 0.95


@pytest.mark.parametrize("make", [lambda seed: framed(drawing(seed)), ledger_page], ids=["frame", "form"])
def test_what_different_works_share_aligns_them_but_does_not_verify_them(make):
    view = snapshot(make(1))
    assert overlap(view, make(1))
    alignment = aligned(view, make(2))
    assert len(alignment.inliers) > 20
    assert overlap(view, make(2), alignment) is None


def test_neither_another_work_nor_a_mirror_image_matches():
    assert overlap(drawing(2), drawing(1)) is None
    assert overlap(ImageOps.mirror(drawing(1)), drawing(1)) is None


def test_matches_must_be_spread_over_the_overlap():
    assert overlap(drawing(1), drawing(1), Alignment(np.eye(3), EVERYWHERE))
    assert overlap(drawing(1), drawing(1), Alignment(np.eye(3), EVERYWHERE / 10)) is None


def test_sharing_an_edge_is_not_enough():
    wide = drawing(1, (460, 200))
    left, right = wide.crop((0, 0, 260, 200)), wide.crop((200, 0, 460, 200))
    assert aligned(left, right)
    assert overlap(left, right) is None


@pytest.mark.parametrize(
    ("homography", "expected"),
    [
        ([[0, -3, 1], [2, 0, 0], [0.2, 0, 1]], True),
        ([[-1, 0, 1], [0, 1, 0], [0, 0, 1]], False),
        ([[1, 0, 0], [0, 0.2, 0], [0, 0, 1]], False),
        ([[1, 0, 0], [0, 1, 0], [-2, 0, 1]], False),
    ],
    ids=["oblique", "mirrored", "edge-on", "folded"],
)
def test_only_what_a_camera_could_see_is_plausible(homography, expected):
    assert is_plausible(np.array(homography, float), SQUARE) is expected


@pytest.mark.parametrize("size", [(1, 1), (1, 900), (900, 3), (80, 60)])
def test_a_blank_picture_has_a_description_and_matches_nothing(size):
    blank = Image.new("RGB", size, "grey")
    assert find_keypoints(np.asarray(blank), STORED).packed().size
    assert len(stored(blank)) == 0
    assert aligned(blank, blank) is None


def test_storing_keeps_keypoints_recognisable_in_sixteen_bytes_each():
    found = find_keypoints(np.asarray(photo("astronaut", 512)), STORED)
    data = found.packed().tobytes()
    restored = Keypoints.unpacked(data)
    assert len(data) == 16 * (STORED.keypoints + 1)
    assert np.abs(restored.positions - found.positions).max() < 1e-4
    assert np.abs(restored.frames / found.frames - 1).max() < 0.03
    assert np.mean((found.vectors @ restored.vectors.T).argmax(axis=1) == np.arange(len(found))) > 0.98
