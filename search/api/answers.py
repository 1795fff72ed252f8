"""The shapes of the API's answers. Their docstrings are the published descriptions."""

from datetime import date

from pydantic import BaseModel, ConfigDict, Field

from gallery.models import Visibility
from search.query import Box


class Answer(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True, populate_by_name=True)


class Error(Answer):
    """Why a request was refused."""

    error: str
    """A message for people, which names the cause."""


class Result(Answer):
    """An item that a search found. It appears once, with its best picture."""

    id: str
    """Stable, and safe in an address."""
    file: str | None
    """The name of the matching picture's file, or null if the item has no picture."""
    title: str
    """The record's title, or else its file name or number."""
    url: str
    """The item's page."""
    thumbnail: str | None
    """A JPEG of up to 512 pixels. Null if there is no picture, or if there is a `notice`."""
    notice: str
    """A sensitivity notice, to be shown before the picture."""
    score: float
    """Higher is better. Scores compare only within one search."""
    weak: bool
    """True if the engine does not stand behind this result. Weak results follow the firm ones."""
    box: Box | None
    """Where the match lies, if that is known."""
    answers: list[Box | None]
    """For each object of a `layout`, the box that answers it, or null."""
    why: list[str]
    """The reasons for the match, in words."""


class FacetValue(Answer):
    """A value of a filter."""

    value: str
    """To be given as the parameter of the filter's name."""
    count: int
    """The number of firm results that have it."""


class Period(Answer):
    """A span of years, which the facet `date` counts."""

    first: int = Field(serialization_alias="from")
    """The first year, negative for BC."""
    last: int = Field(serialization_alias="to")
    """The last year."""
    count: int
    """The number of firm results in it."""


class Results(Answer):
    """One page of a search."""

    total: int
    """How many results paging reaches. A ranking by similarity ends after 2,000, and says so in `notes`."""
    notes: list[str]
    """What a person should know about this answer, such as that a model is missing."""
    results: list[Result]
    """The firm results, and then the weak ones."""
    facets: dict[str, list[FacetValue] | list[Period]] = Field(default_factory=dict)
    """Only with `facets=1`: the commonest values of each filter."""


class Dating(Answer):
    """When a work was made."""

    text: str
    """As the catalogue words it, such as `c. 1855`."""
    earliest: int | None
    """A year, negative for BC, or null if it is unknown."""
    latest: int | None
    """Likewise."""


class Region(Answer):
    """A labelled part of a picture."""

    label: str
    """The name of its pattern."""
    box: Box
    """The box round it."""
    outline: list[tuple[float, float]] | None
    """Its corners, or null for a plain box."""
    whole_picture: bool
    """True if the label is for the picture as a whole."""
    score: float
    """The machine's confidence, from 0 to 1. A curator's label has 1."""
    source: str = Field(json_schema_extra={"enum": ["curator", "model"]})
    """Who gave the label."""


class SuggestedSubject(Answer):
    """A subject that the machine suggests. It is no part of the record."""

    name: str
    """The subject's name."""
    score: float
    """The machine's confidence, from 0 to 1."""


class Picture(Answer):
    """One of an item's pictures."""

    file: str
    """The name of its file, without folders."""
    width: int
    """In pixels, upright, and at the largest size that the caller may get."""
    height: int
    """Likewise."""
    thumbnail: str
    """A JPEG of up to 512 pixels."""
    image_service: str
    """Its IIIF Image API 3 service."""


class Access(Answer):
    """Who may see an item."""

    visibility: Visibility
    """Visitors see public items, and embargoed ones from `embargo_until`."""
    embargo_until: date | None
    """The day on which an embargoed item becomes public."""
    downloadable: bool
    """Whether visitors may download the original."""
    size_cap: int | None
    """The longest side that visitors get, in pixels."""


class Item(Answer):
    """A record with its pictures. Texts are plain, and empty where the catalogue says nothing."""

    id: str
    """Stable, and safe in an address."""
    identifier: str
    """The inventory number."""
    title: str
    """The record's title, or else its file name or number."""
    creators: list[str]
    """Their names, in the record's order."""
    date: Dating
    """The wording, and the years that it covers."""
    description: str
    """A blank line parts its paragraphs."""
    subjects: list[str]
    """Their names, in the record's order."""
    suggested_subjects: list[SuggestedSubject]
    """The machine's suggestions."""
    category: str | None
    """The series, folder or department that it is kept in."""
    type: str
    """The kind of object."""
    medium: str
    """Material and technique."""
    dimensions: str
    """Of the object, as the catalogue words them."""
    place: str
    """Where it was made, or what it shows."""
    credit_line: str
    """To be given with any reproduction."""
    rights: str
    """What the record says about rights."""
    rights_uri: str | None
    """The Creative Commons or RightsStatements.org statement that it makes, if any."""
    notice: str
    """A sensitivity notice, to be shown before the picture."""
    other_fields: dict[str, list[str]]
    """The catalogue's other columns. Visitors get only those that are published."""
    url: str
    """The item's page."""
    manifest: str | None
    """Its IIIF Presentation API 3 manifest. This and the next five are null if it has no picture."""
    file: str | None
    """The first picture's file name."""
    width: int | None
    """The first picture's width."""
    height: int | None
    """The first picture's height."""
    thumbnail: str | None
    """The first picture's thumbnail."""
    image_service: str | None
    """The first picture's IIIF Image API 3 service."""
    regions: list[Region]
    """The first picture's labels."""
    pictures: list[Picture]
    """All of them, in order."""
    access: Access | None = None
    """Only for those who may see hidden items."""
