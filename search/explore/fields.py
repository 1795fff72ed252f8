"""A field is the map as one audience sees it at this moment: every work that has a picture, in its cell."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil, sqrt

import numpy as np
from django.db.models import Max

from gallery.changes import Version, until_changed
from gallery.collection import Collection, Places, Selection
from search.explore.arrangements import Arrangement
from search.explore.charts import Chart
from search.explore.keeping import edition_for, stored_chart
from search.explore.surveying import Survey
from search.explore.traits import Dates
from search.models import Description
from search.vision.arrays import Floats, Indices
from search.vision.atlas import packing
from search.vision.atlas.quadtree import Quadtree

# What a request lays out by itself, until the worker has got round to it.
MOST_ROUGH_FOUNDERS, MOST_NEWCOMERS = 16_384, 2048


@dataclass(eq=False)
class Field(Version):
    """Arrays with a row for each work."""

    survey: Survey
    places: Places
    cells: Indices
    merits: Floats
    charted: int
    """How many rows are arranged. The others are undated or not yet examined, and lie on a shelf below."""

    def __post_init__(self) -> None:
        super().__init__()

    def __len__(self) -> int:
        return len(self.places)

    @cached_property
    def tree(self) -> Quadtree:
        return Quadtree(self.cells)

    def gathered(self, selection: Selection) -> "Field":
        """Only these works, drawn together."""
        is_kept = selection[self.places]
        rows, rest = (
            np.flatnonzero(is_kept[: self.charted]),
            self.places[self.charted :][is_kept[self.charted :]],
        )
        places, cells, survey = self.places[rows], self.cells[rows], self.survey
        points, first = cells.astype(np.float32), survey.readings[0]
        if len(rows) and len(survey.readings) == 2:
            cells = packing.scatter(
                first.scale(places) if isinstance(first, Dates) else points[:, 0], -points[:, 1]
            )
        elif len(rows):
            cells = (
                packing.skyline(first.scale(places)) if isinstance(first, Dates) else packing.huddle(points)
            )
        return _with_shelf(survey, places, cells, self.merits[rows], rest)


def field_of(collection: Collection, arrangement: Arrangement) -> Field:
    return _field(collection, arrangement, edition_for(collection.audience, arrangement), last_description())


def last_description() -> int:
    """Describing a picture is no change to the collection, but it does change the map."""
    return int(Description.objects.aggregate(last=Max("pk"))["last"] or 0)


@until_changed(entries=8)
def _field(collection: Collection, arrangement: Arrangement, edition: str, last_description: int) -> Field:
    survey = Survey(collection, arrangement)
    chart = _up_to_date(survey, stored_chart(edition))
    rows = chart.rows_of(survey.keys)
    places, rest = np.flatnonzero(rows >= 0), np.flatnonzero((rows < 0) & (survey.pictures > 0))
    return _with_shelf(survey, places, chart.cells[rows[places]], chart.merits[rows[places]], rest)


def _up_to_date(survey: Survey, chart: Chart) -> Chart:
    newcomers = survey.newcomers(chart)
    if len(newcomers) and not len(survey.founders(chart)):
        newcomers = survey.newcomers(Chart.empty())
        # A round number of founders, so that the rough chart stays as it is while an import adds to it.
        step = 1 << max(0, len(newcomers).bit_length() - 3)
        founders = min(len(newcomers) // step * step, MOST_ROUGH_FOUNDERS)
        chart, newcomers = survey.found(newcomers[:founders], roughly=True), newcomers[founders:]
    return survey.extended(chart, newcomers[:MOST_NEWCOMERS])


def _with_shelf(survey: Survey, places: Places, cells: Indices, merits: Floats, rest: Places) -> Field:
    (left, top), (right, bottom) = (cells.min(axis=0), cells.max(axis=0)) if len(cells) else ((0, 0), (0, 0))
    # A long shelf is as wide as gives the whole the shape of a screen.
    half = packing.ASPECT * (bottom - top) / 2
    width = max(
        right - left + 1,
        ceil(half + sqrt(half**2 + packing.ASPECT * len(rest))) if len(rest) > len(places) else 0,
    )
    corner = np.array([(left + right + 1 - width) // 2, bottom + 2 + width // 12])
    shelf = packing.shelf(len(rest), width) + corner
    return Field(
        survey,
        np.append(places, rest),
        np.vstack([cells, shelf]),
        np.append(merits, survey.lots(rest)),
        len(places),
    )
