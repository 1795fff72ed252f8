"""One typed query, behind the page, the API and the evaluation."""

import re
from typing import Annotated, Self, get_origin

from django.conf import settings
from django.http import QueryDict
from django.utils.translation import gettext
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from gallery.catalogue.licences import named_by
from gallery.collection import Order
from gallery.facets import FACET_TITLES
from search.errors import Refusal
from search.explore.arrangements import check_areas
from search.layout.sketch import Position, Sketch, Strictness, read_sketch

PAGE_SIZE, LARGEST_PAGE = 48, 200
MOST_VALUES = 50
MOST_COLOURS = 5

Names = Annotated[tuple[str, ...], Field(max_length=MOST_VALUES)]
Year = Annotated[int, Field(ge=-10_000_000, le=10_000)]
Box = tuple[float, float, float, float]
"""x, y, width and height, as fractions of the upright picture."""


class Query(BaseModel):
    """The docstrings of its fields describe them in the API's documentation."""

    model_config = ConfigDict(
        frozen=True, populate_by_name=True, allow_inf_nan=False, use_attribute_docstrings=True
    )

    q: str = ""
    """Words, `"a phrase"` or `-exclusion`, matched against the records, labels and what pictures show."""
    like: Names = ()
    """Up to 50 item ids, as examples. `ID~2` is an item's second picture. They are not among the results."""
    unlike: Names = ()
    """Up to 50 item ids, as examples of what is not wanted."""
    example: str = ""
    """The token in the address of a search by a picture that was uploaded to the page."""
    box: Box | None = None
    """`x,y,w,h`: the part of the uploaded picture, or else of the first example, that matters."""
    by: str = ""
    """How examples compare: `subject`, `colour`, `texture`, `shape`, `same-work` or a method's name.

    Left out, the same work comes first, and then the most similar.
    """
    colour: Annotated[tuple[str, ...], Field(max_length=MOST_COLOURS)] = ()
    """Up to five codes or names, each perhaps with a share: `b22222`, `ochre:0.3`, `ochre:30%`."""
    layout: str = ""
    """A sketch, as JSON: `[{"label": "window", "box": [x, y, w, h]}]`."""
    strictness: Strictness = Strictness.NORMAL
    """How closely a picture must follow the `layout`."""
    position: Position = Position.ABSOLUTE
    """Whether the `layout` must lie where it is drawn, or may be anywhere and at any size."""

    label: Names = ()
    """A pattern, or its subject. Alone, it ranks by the label's weight."""
    category: Names = ()
    """A name or a path such as `Maps/Box 1`, with all under it. Repeated filters must all hold."""
    subject: Names = ()
    """A name or a path, with all the subjects under it."""
    creator: Names = ()
    """A creator's name."""
    type: Names = ()
    """A kind of object."""
    medium: Names = ()
    """A material or technique."""
    place: Names = ()
    """A place, as the records name it."""
    rights: Names = ()
    """Standard statements, each by its name or its URI."""
    area: Names = ()
    """A part of the map, as the page `/explore` writes it in an address."""
    first_year: Year | None = Field(None, alias="from")
    """The work's date must reach this year or a later one. Negative for BC."""
    last_year: Year | None = Field(None, alias="to")
    """The work's date must begin in this year or an earlier one."""

    sort: Order | None = None
    """An order, in place of the best match first."""
    facets: bool = False
    """`1` adds the commonest values of each filter, with counts."""
    limit: int = Field(PAGE_SIZE, ge=1, le=LARGEST_PAGE)
    """The number of results on a page, at most 200."""
    offset: int = Field(0, ge=0, le=10**9)
    """The number of results to pass over."""

    @classmethod
    def from_parameters(cls, *sources: QueryDict) -> Self:
        """Read a request's parameters. Empty ones, as a form sends them, count as absent. Raises Refusal."""
        given: dict[str, object] = {}
        for name, field in cls.model_fields.items():
            key = field.alias or name
            values = [value.replace("\0", " ").strip() for source in sources for value in source.getlist(key)]
            if values := [value for value in values if value]:
                given[key] = values if get_origin(field.annotation) is tuple else values[-1]
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            problem = error.errors()[0]
            reason = problem["msg"].removeprefix("Value error, ").rstrip(".")
            message = gettext("“{parameter}” is not valid: {reason}.")
            raise Refusal(
                message.format(parameter=problem["loc"][0], reason=reason[0].lower() + reason[1:])
            ) from error

    @property
    def filters(self) -> dict[str, tuple[str, ...]]:
        return {name: getattr(self, name) for name in FACET_TITLES}

    @property
    def colours(self) -> list[tuple[str, float | None]]:
        """Each colour as rrggbb, with its share."""
        return [_read_colour(entry) for entry in self.colour]

    @property
    def sketch(self) -> Sketch:
        return read_sketch(self.layout)

    @field_validator("layout")
    @classmethod
    def _readable_sketch(cls, layout: str) -> str:
        read_sketch(layout)
        return layout

    @field_validator("area")
    @classmethod
    def _readable_areas(cls, areas: tuple[str, ...]) -> tuple[str, ...]:
        check_areas(areas)
        return areas

    @field_validator("colour")
    @classmethod
    def _known_colours(cls, entries: tuple[str, ...]) -> tuple[str, ...]:
        for entry in entries:
            _read_colour(entry)
        return entries

    @field_validator("rights")
    @classmethod
    def _standard_names(cls, texts: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(statement.label if (statement := named_by(text)) else text for text in texts)

    @field_validator("q")
    @classmethod
    def _within_limit(cls, words: str) -> str:
        if len(words) > settings.MAX_QUERY_LENGTH:
            raise ValueError(
                gettext("it has {count:,} characters, and the limit is {limit:,}").format(
                    count=len(words), limit=settings.MAX_QUERY_LENGTH
                )
            )
        return words

    @field_validator("box", mode="before")
    @classmethod
    def _split_box(cls, box: object) -> object:
        if isinstance(box, str) and box.count(",") != 3:
            raise ValueError(gettext("it takes four numbers, as x,y,w,h"))
        return box.split(",") if isinstance(box, str) else box

    @field_validator("box")
    @classmethod
    def _inside_picture(cls, box: Box | None) -> Box | None:
        # A little is allowed for rounding at the picture's edge.
        if box and (min(box) < 0 or min(box[2:]) <= 0 or max(box[0] + box[2], box[1] + box[3]) > 1.001):
            raise ValueError(
                gettext("it must have an area and lie within the picture, whose sides run from 0 to 1")
            )
        return box


def _read_colour(entry: str) -> tuple[str, float | None]:
    from search.vision.colour.names import code_of

    name, _, typed = (part.strip() for part in entry.partition(":"))
    if not typed:
        return code_of(name), None
    if number := re.fullmatch(r"([0-9]*[.,]?[0-9]+) ?(%?)", typed):
        share = float(number[1].replace(",", "."))
        share /= 100 if number[2] or share > 1 else 1
        if 0 < share <= 1:
            return code_of(name), share
    raise ValueError(
        gettext("“{typed}” is not a share. Give one above 0 and up to 1, or a percentage").format(typed=typed)
    )
