import pytest
from PIL import Image

from tests.search.asking import describe, firm, found, refusal

RED, BLUE, OCHRE = "#b22222", "#1f3a5f", "#cc8f33"


def flag(*stripes):
    image = Image.new("RGB", (10 * len(stripes), 40))
    for place, colour in enumerate(stripes):
        image.paste(colour, (10 * place, 0, 10 * place + 10, 40))
    return image


@pytest.fixture
def flags(scans, no_models):
    for name, stripes in {
        "red": [RED],
        "mostly-red": [RED] * 3 + [BLUE],
        "mostly-blue": [RED] + [BLUE] * 3,
    }.items():
        scans.add(f"{name}.png", image=flag(*stripes))
    scans.add("ochre.png", image=flag(OCHRE)).store()
    describe()
    return scans


def test_more_of_a_colour_ranks_higher_unless_shares_are_given(flags):
    assert firm(colour="b22222") == ["red", "mostly-red", "mostly-blue"]
    assert firm(colour=["#B22222:0.25", "1f3a5f:75%"]) == ["mostly-blue"]
    assert firm(colour="Ochre") == ["ochre"]
    assert firm(colour="00ff00") == []


def test_colour_combines_with_words(flags):
    assert found(colour="1f3a5f", q="mostly") == ["mostly-blue", "mostly-red"]


def test_cmyk_and_transparent_files_answer_as_they_look(scans, no_models):
    flag(RED).convert("CMYK").save(scans.folder / "cmyk.tif")
    flag(RED).convert("CMYK").save(scans.folder / "adobe.jpg")
    drawing = Image.new("RGBA", (100, 100))
    drawing.paste("black", (49, 0, 51, 100))
    scans.add("drawing.png", image=drawing).store()
    describe()
    assert sorted(firm(colour="b22222")) == ["adobe", "cmyk"]
    assert firm(colour="black") == []


@pytest.mark.parametrize(
    ("colour", "cause"),
    [
        ("blurple", "not a colour"),
        ("red:0", "not a share"),
        ("red:nan", "not a share"),
        (["red"] * 6, "at most 5"),
    ],
)
def test_a_bad_colour_is_refused(home, colour, cause):
    status, message = refusal(colour=colour)
    assert status == 400
    assert cause in message
