import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from search.layout.sketch import read_sketch

BOX = [0.1, 0.1, 0.5, 0.5]


def test_rounding_at_the_edge_and_named_colours_are_accepted():
    [sketched] = read_sketch(
        '[{"box": [0.67, 0, 0.34, 1], "words": " boat ", "colour": "Red", "label": null}]'
    )
    assert (sketched.words, sketched.colour, sketched.label) == ("boat", "c02a26", "")


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        ('[{"box": ', "JSON is malformed"),
        ("[" * 5000, "JSON is malformed"),
        ({"box": BOX}, "must be a JSON list"),
        ([{"box": BOX, "label": "a"}, {"box": [0.8, 0, 0.3, 1], "label": "a"}], "object 2: it lies outside"),
        ([{"box": [0, 0, 0, 1], "label": "a"}], "a width and a height"),
        ([{"box": [0, 0, float("nan"), 1], "label": "a"}], "finite"),
        ([{"box": [0, 0, 1], "label": "a"}], "“box” of object 1"),
        ([{"box": BOX}], "needs a label, words or a colour"),
        ([{"box": BOX, "label": "a", "words": "b"}], "not both"),
        ([{"box": BOX, "words": "a", "look": 1}], "only an object with a label"),
        ([{"box": BOX, "label": "a", "look": 10**30}], "“look” of object 1"),
        ([{"box": BOX, "colour": "plaid"}], "“plaid” is not a colour"),
        ([{"box": BOX, "label": "a", "color": "red"}], "“color” of object 1"),
        ([{"box": BOX, "label": "a"}] * 13, "the limit is 12"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_faulty_sketch_is_refused_with_the_cause(layout, message):
    with pytest.raises(ValueError, match=message):
        read_sketch(layout if isinstance(layout, str) else json.dumps(layout))


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.floats(-0.2, 0.8), min_size=4, max_size=4))
def test_every_accepted_box_has_an_area_on_the_canvas(box):
    with suppress(ValueError):
        x, y, width, height = read_sketch(json.dumps([{"box": box, "label": "a"}]))[0].box
        assert -0.02 < x <= x + width < 1.02
        assert -0.02 < y <= y + height < 1.02
        assert min(width, height) > 0
