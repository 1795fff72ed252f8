import numpy as np
import pytest

from search.vision.keypoints.detection import PHOTO, STORED, find_keypoints
from search.vision.keypoints.inverted import Reach, Segment, shortlist
from tests.search.vision.keypoints.works import detail, drawing, snapshot

REACH = Reach(keypoints=1000, words_per_keypoint=4, postings=10**6, pictures=3)


def below(limit):
    return lambda ids: ids < limit


EVERY_ID = below(100)


@pytest.fixture(scope="module")
def rows():
    return [(n, find_keypoints(np.asarray(drawing(n)), STORED).packed().tobytes()) for n in range(8)]


@pytest.fixture(scope="module")
def query():
    return find_keypoints(np.asarray(snapshot(detail(drawing(5), (0.1, 0.3, 0.5, 0.5)))), PHOTO)


def test_the_work_leads_the_shortlist_by_far(rows, query):
    (first, support), (_, chance), _ = shortlist(query, [Segment.of(rows)], EVERY_ID, REACH).items()
    assert first == 5
    assert support > 10 * chance


def test_it_makes_no_difference_how_the_pictures_are_divided(rows, query):
    parts = [Segment.of(rows[:3]), Segment.of(rows[3:])]
    whole = shortlist(query, [Segment.of(rows)], EVERY_ID, REACH)
    assert shortlist(query, parts, EVERY_ID, REACH) == pytest.approx(whole)
    assert shortlist(query, [parts[0] + parts[1]], EVERY_ID, REACH) == pytest.approx(whole)


def test_pictures_that_are_left_out_have_no_say(rows, query):
    copies = [(n, rows[5][1]) for n in range(100, 120)]
    alone = shortlist(query, [Segment.of(rows)], EVERY_ID, REACH)
    assert shortlist(query, [Segment.of(copies + rows)], EVERY_ID, REACH) == pytest.approx(alone)
    assert shortlist(query, [Segment.of(copies)], EVERY_ID, REACH) == {}
    assert shortlist(query, [Segment.of(rows)], below(0), REACH) == {}


def test_a_search_that_may_read_little_finds_less_but_still_the_work(rows, query):
    segments = [Segment.of(rows)]
    hurried = shortlist(query, segments, EVERY_ID, REACH._replace(postings=100))
    assert next(iter(hurried)) == 5
    assert hurried[5] < shortlist(query, segments, EVERY_ID, REACH)[5]
