"""The names of the map's neighbourhoods, and the marks along its axes."""

from typing import TypedDict

import numpy as np
from django.utils.translation import gettext as _

from gallery.changes import until_changed
from gallery.templatetags.portal import year
from search.explore.arrangements import TITLES
from search.explore.fields import Field
from search.explore.traits import Dates, Described, Reading, Subjects
from search.vision.arrays import Indices
from search.vision.atlas.embedding import evenly
from search.vision.atlas.naming import Name, names_among, usual_shares, year_marks

SAMPLE = 400
NAMES_PER_TILE, NAMES_PER_AXIS = 7, 12


class Axis(TypedDict):
    title: str
    is_scale: bool
    """Its marks stand where something begins, and not in the middle of it."""
    marks: list[tuple[float, str, float]]
    """Position, text and importance."""


@until_changed(entries=2000)
def names_in(field: Field, level: int, x: int, y: int) -> list[Name]:
    reading = field.survey.readings[0]
    if field.survey.arrangement.axes or isinstance(reading, Dates):
        return []
    rows = field.tree.in_tile(level, x, y)
    return _names(field, reading, rows[rows < field.charted], [0, 1], NAMES_PER_TILE)


@until_changed(entries=16)
def axes_of(field: Field) -> list[Axis]:
    axes = enumerate(zip(field.survey.arrangement.axes, field.survey.readings, strict=False))
    return [
        Axis(
            title=str(TITLES[trait]), is_scale=isinstance(reading, Dates), marks=_marks(field, reading, axis)
        )
        for axis, (trait, reading) in axes
    ]


def shelf_title(field: Field) -> str:
    rest, first = field.places[field.charted :], field.survey.readings[0]
    undated = np.count_nonzero(~first.known[rest]) if isinstance(first, Dates) else 0
    if undated == len(rest):
        return _("Undated")
    return _("Undated, or not yet arranged") if undated else _("Not yet arranged")


def _marks(field: Field, reading: Reading, axis: int) -> list[tuple[float, str, float]]:
    positions = field.cells[: field.charted, axis]
    if isinstance(reading, Dates):
        marks = year_marks(positions, reading.scale(field.places[: field.charted]))
        return [(column, year(number), roundness) for column, number, roundness in marks]
    in_order = np.argsort(positions, kind="stable")
    if isinstance(reading, Subjects):
        names = _names(field, reading, in_order, [axis], NAMES_PER_AXIS)
        return [(name.point[0], name.text, name.weight) for name in names]
    if not len(rows := _sample(field, reading, in_order)):
        return []
    stretches, titles = reading.stretches(reading.scale(field.places[rows]))
    members = {titles[stretch]: rows[stretches == stretch] for stretch in np.unique(stretches)}
    return [(float(np.median(positions[each])) + 0.5, title, len(each)) for title, each in members.items()]


def _names(field: Field, reading: Described, rows: Indices, axes: list[int], most: int) -> list[Name]:
    if not len(rows := _sample(field, reading, rows)):
        return []
    points = (field.cells[rows][:, axes] + 0.5).astype(np.float32)
    return names_among(points, reading.terms(field.places[rows]), _usual(field, reading), most)


@until_changed(entries=16)
def _usual(field: Field, reading: Described) -> dict[str, float]:
    return usual_shares(reading.terms(field.places[_sample(field, reading, np.arange(field.charted))]))


def _sample(field: Field, reading: Described, rows: Indices) -> Indices:
    """A veiled work must not be given away by the name above it."""
    places = field.places[rows]
    return evenly(rows[reading.known[places] & ~field.survey.collection.sensitive[places]], SAMPLE)
