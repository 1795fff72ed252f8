import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from search.vision.colour.names import NAMES, code_of, name_of


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("ochre", "cc8f33"),
        ("Ocher", "cc8f33"),
        (" Payne’s  Gray ", "536878"),
        ("burnt-sienna", "9c4a2a"),
        ("Steel Blue", "4682b4"),
        ("rebeccapurple", "663399"),
        ("#B22222", "b22222"),
        ("fa0", "ffaa00"),
    ],
)
def test_a_colour_is_understood_as_people_type_it(typed, code):
    assert code_of(typed) == code


@pytest.mark.parametrize("typed", ["", "#", "12345", "b22222ff", "sunset", "rgb(1, 2, 3)"])
def test_anything_else_is_refused_with_an_example(typed):
    with pytest.raises(ValueError, match="Give a name such as ochre"):
        code_of(typed)


def test_every_shown_name_leads_back_to_itself():
    assert [name_of(code_of(name)) for name in NAMES] == list(NAMES)


@pytest.mark.parametrize(
    ("code", "name"), [("fefefe", "white"), ("2030a0", "ultramarine"), ("7a5030", "brown")]
)
def test_a_colour_takes_the_nearest_name(code, name):
    assert name_of(code) == name


@settings(derandomize=True, deadline=None)
@given(st.binary(min_size=3, max_size=3))
def test_a_code_stands_for_itself(colour):
    assert code_of(f"#{colour.hex().upper()}") == colour.hex()
