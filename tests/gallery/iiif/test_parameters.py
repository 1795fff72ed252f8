import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gallery.iiif.parameters import MAX_SIDE, Refusal, Size, read_request

SMALL, HUGE = Size(300, 200), Size(20_000, 10_000)


def read(full, path):
    return read_request(full, *path.split("/"))


@pytest.mark.parametrize(
    ("full", "asked", "canonical"),
    [
        (SMALL, "square/max/360/color.png", "50,0,200,200/max/0/default.png"),
        (SMALL, "125,15,200,200/max/0/gray.jpg", "125,15,175,185/max/0/gray.jpg"),
        (SMALL, "pct:41.6,7.5,66.6,100/max/0/default.jpg", "125,15,175,185/max/0/default.jpg"),
        (SMALL, "0,0,999,999/!225,100/!90.0/default.jpg", "full/150,100/!90/default.jpg"),
        (SMALL, "full/^,100/0/default.jpg", "full/150,100/0/default.jpg"),
        (HUGE, "full/!9000,9000/0/default.jpg", "full/max/0/default.jpg"),
        (HUGE, "0,0,20000,2/100,/0/default.jpg", "0,0,20000,2/100,1/0/default.jpg"),
    ],
)
def test_a_request_has_one_canonical_form(full, asked, canonical):
    assert read(full, asked).canonical == canonical


@pytest.mark.parametrize(
    ("full", "asked", "status", "cause"),
    [
        (SMALL, "300,0,5,5/max/0/default.jpg", 400, "300 by 200"),
        (SMALL, "0,0,0,5/max/0/default.jpg", 400, "none of the picture"),
        (SMALL, "full/full/0/default.jpg", 400, "size must be"),
        (SMALL, "full/pct:0.01/0/default.jpg", 400, "from 1 to"),
        (SMALL, "full/301,/0/default.jpg", 400, "enlarged"),
        (SMALL, "full/^301,/0/default.jpg", 501, "enlarged"),
        (SMALL, "full/max/45/default.jpg", 400, "rotation"),
        (SMALL, "full/max/0/default.gif", 400, "format"),
        (HUGE, "full/20000,/0/default.jpg", 400, "4096"),
    ],
)
def test_a_refusal_names_its_cause(full, asked, status, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        read(full, asked)
    assert refused.value.status == status


NUMBER = st.integers(0, 120) | st.integers(0, 30_000)
REGION = st.builds("{}{},{},{},{}".format, st.sampled_from(["", "pct:"]), NUMBER, NUMBER, NUMBER, NUMBER)
FORMS = st.sampled_from(["max", "^max", "{},", ",{}", "{},{}", "!{},{}", "^!{},{}", "pct:{}.{}"])


@settings(derandomize=True, deadline=None)
@given(
    st.builds(Size, *[st.integers(1, 30_000)] * 2),
    REGION | st.just("full"),
    st.builds(str.format, FORMS, NUMBER, NUMBER),
)
def test_what_is_accepted_lies_within_the_picture_and_the_limit(full, region, size):
    try:
        wanted = read_request(full, region, size, "0", "default.jpg")
    except Refusal:
        return
    x, y, width, height = wanted.region
    assert 1 <= wanted.size.width <= min(width, full.width - x, MAX_SIDE)
    assert 1 <= wanted.size.height <= min(height, full.height - y, MAX_SIDE)
    assert read(full, wanted.canonical) == wanted
