import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from search.vision.colour.dominant import palette
from search.vision.colour.names import code_of
from search.vision.colour.search import Wanted, acceptance, match_areas, weighted_areas
from search.vision.colour.signature import signature
from tests.search.vision.colour.paint import BLACK, BLUE, OCHRE, RED, WHITE, bands, checks, grainy


def match_colours(stored, wanted):
    weights = acceptance([code_of(colour) for colour, _ in wanted])
    return match_areas(weighted_areas(stored, weights), wanted)


def signatures(*pictures):
    return np.stack([signature(bands(shares)) for shares in pictures])


def red_on_white(*shares):
    return signatures(*({RED: share, WHITE: 1 - share} for share in shares))


def test_the_signatures_length_is_fixed_because_it_is_stored():
    assert signature(np.zeros((1, 1, 3), np.uint8)).nbytes == 380


def test_one_colour_scores_the_area_that_it_covers():
    scores, firm = match_colours(red_on_white(0, 1 / 32, 0.25, 1), [Wanted("red")])
    assert scores == pytest.approx([0, 1 / 32, 0.25, 1], abs=0.01)
    assert firm.tolist() == [False, False, True, True]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.binary(min_size=3, max_size=3))
def test_any_flat_colour_is_found_by_its_own_code(colour):
    assert match_colours(signatures({colour.hex(): 1}), [Wanted(colour.hex())]).scores[0] > 0.9


def test_a_share_is_missed_by_too_much_as_by_too_little():
    scores, firm = match_colours(red_on_white(1 / 16, 0.25, 0.375, 1), [Wanted(RED, 0.25)])
    assert scores == pytest.approx([0.25, 1, 2 / 3, 0.25], abs=0.02)
    assert firm.tolist() == [False, True, True, False]


def test_a_little_of_each_colour_beats_plenty_of_one():
    stored = signatures({RED: 0.5, BLUE: 0.5}, {RED: 0.125, BLUE: 0.125, WHITE: 0.75}, {RED: 1})
    scores, firm = match_colours(stored, [Wanted(RED), Wanted(BLUE)])
    assert scores == pytest.approx([1, 0.25, 0], abs=0.02)
    assert firm.tolist() == [True, True, False]


def test_a_missing_accent_weakens_a_match_only_when_nothing_else_is_asked():
    assert match_colours(red_on_white(1), [Wanted(RED, 0.9), Wanted(BLUE, 0.02)]).firm[0]
    assert not match_colours(red_on_white(1), [Wanted(BLUE, 0.02)]).firm[0]


def test_a_colour_without_a_share_fills_the_rest():
    scores, _ = match_colours(red_on_white(0.25, 0.75), [Wanted(RED, 0.25), Wanted(WHITE)])
    assert scores == pytest.approx([1, 1 / 3], abs=0.02)


def test_shares_that_overfill_the_picture_are_taken_as_proportions():
    assert match_colours(red_on_white(0.5), [Wanted(RED, 0.8), Wanted(WHITE, 0.8)]).scores[0] > 0.98


def test_a_colour_given_twice_counts_once():
    assert match_colours(red_on_white(0.5), [Wanted(RED)] * 2).scores[0] == pytest.approx(0.5, abs=0.01)


def test_a_colour_that_no_picture_has_ranks_the_nearest_first_but_weakly():
    scores, firm = match_colours(signatures({BLUE: 1}, {"808080": 1}, {OCHRE: 1}), [Wanted("0000ff")])
    assert scores[0] > scores[1] > scores[2]
    assert not firm.any()


def test_fine_ink_lines_are_not_taken_for_grey():
    hatching = signature(checks(BLACK, WHITE, 1, side=500))[None]
    assert not match_colours(hatching, [Wanted("grey")]).firm[0]
    assert match_colours(hatching, [Wanted(BLACK), Wanted(WHITE)]).firm[0]


@pytest.mark.parametrize("count", [0, 3])
def test_every_picture_gets_its_score(count):
    scores, firm = match_colours(red_on_white(0.5).repeat(count, axis=0), [Wanted(RED)])
    assert scores.dtype == np.float32
    assert scores.tolist() == pytest.approx([0.5] * count, abs=0.01)
    assert firm.sum() == count


@pytest.mark.parametrize(
    ("wanted", "message"),
    [
        ([Wanted(RED)] * 6, "1 to 5 colours, not 6"),
        ([Wanted("sunset")], "sunset"),
        *(([Wanted(RED, share)], "share must be") for share in (0, -1, 30, float("nan"))),
    ],
)
def test_a_bad_request_names_its_fault(wanted, message):
    with pytest.raises(ValueError, match=message):
        match_colours(red_on_white(1), wanted)


def test_the_palette_names_the_colours_from_the_largest_down():
    swatches = palette(bands({BLUE: 0.25, OCHRE: 0.625, WHITE: 0.125}))
    assert [(swatch.code, swatch.share, swatch.name) for swatch in swatches] == [
        (OCHRE, 0.625, "ochre"),
        (BLUE, 0.25, "ultramarine"),
        (WHITE, 0.125, "white"),
    ]


def test_the_palette_keeps_a_small_vivid_patch_among_many_browns():
    browns = dict.fromkeys(["201810", "403020", "604830", "806040", "a08060", "c0a080"], 0.16)
    assert "ultramarine" in [swatch.name for swatch in palette(bands(browns | {BLUE: 0.04}))]


def test_a_palette_finds_its_own_picture():
    pictures = [grainy(bands({RED: share, OCHRE: 0.8 - share, BLUE: 0.2})) for share in (0.1, 0.4, 0.7)]
    stored = np.stack([signature(picture) for picture in pictures])
    for row, picture in enumerate(pictures):
        scores, firm = match_colours(
            stored, [Wanted(swatch.code, swatch.share) for swatch in palette(picture)]
        )
        assert scores[row] > 0.9
        assert (scores.argmax(), firm[row]) == (row, True)
