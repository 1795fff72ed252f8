"""A sketch as a query gives it: a JSON list of objects, each a box with a label, words or a colour."""

from enum import StrEnum
from typing import Annotated, Self

from django.utils.translation import gettext as _
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    field_validator,
    model_validator,
)

from search.vision.objects.shapes import Box

PCV = "pcv"
MOST_OBJECTS = 12
LONGEST_TEXT = 500
ROUNDING = 0.011
"""How far a box may cross the canvas's edge: enough for numbers that were rounded to two places."""

Text = Annotated[str, Field(max_length=LONGEST_TEXT)]


class Strictness(StrEnum):
    LOOSE = "loose"
    NORMAL = "normal"
    STRICT = "strict"


class Position(StrEnum):
    ABSOLUTE = "absolute"
    RELATIVE = "relative"
    """The same arrangement anywhere, at any size, mirrored or turned."""


class Sketched(BaseModel):
    """One object of a sketch."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, str_strip_whitespace=True)

    box: Box
    label: Text = ""
    words: Text = ""
    colour: Text = ""
    """As rrggbb, though it may be given by name."""
    look: int | None = Field(default=None, ge=1, lt=2**63)
    """The id of a region with the same label, which the object should resemble."""

    @field_validator("label", "words", "colour", mode="before")
    @classmethod
    def _null_is_absent(cls, text: object) -> object:
        return "" if text is None else text

    @field_validator("box")
    @classmethod
    def _on_canvas(cls, box: Box) -> Box:
        x, y, width, height = box
        if min(width, height) <= 0:
            raise ValueError(_("it must have a width and a height"))
        if min(x, y) < -ROUNDING or max(x + width, y + height) > 1 + ROUNDING:
            raise ValueError(_("it lies outside the canvas, whose sides run from 0 to 1"))
        return box

    @field_validator("colour")
    @classmethod
    def _as_code(cls, colour: str) -> str:
        from search.vision.colour.names import code_of

        return colour and code_of(colour)

    @model_validator(mode="after")
    def _of_one_kind(self) -> Self:
        if self.label and self.words:
            raise ValueError(_("it takes a label or words, but not both"))
        if not (self.label or self.words or self.colour):
            raise ValueError(_("it needs a label, words or a colour"))
        if self.look and not self.label:
            raise ValueError(_("only an object with a label can have a look"))
        return self


Sketch = tuple[Sketched, ...]
_SKETCH = TypeAdapter(list[Sketched])


def read_sketch(text: str) -> Sketch:
    """Raises ValueError, with a message that names the object at fault."""
    try:
        objects = _SKETCH.validate_json(text or "[]")
    except ValidationError as error:
        problem = error.errors()[0]
        reason = problem["msg"].removeprefix("Value error, ")
        if problem["type"] == "json_invalid":
            raise ValueError(
                _("its JSON is malformed ({detail})").format(detail=reason.removeprefix("Invalid JSON: "))
            ) from error
        if not problem["loc"]:
            raise ValueError(_("it must be a JSON list of objects")) from error
        number, *fields = problem["loc"]
        part = _("“{field}” of object").format(field=fields[0]) if fields else _("object")
        raise ValueError(f"{part} {int(number) + 1}: {reason[0].lower()}{reason[1:]}") from error
    if len(objects) > MOST_OBJECTS:
        raise ValueError(
            _("it has {count:,} objects, and the limit is {limit}").format(
                count=len(objects), limit=MOST_OBJECTS
            )
        )
    return tuple(objects)
