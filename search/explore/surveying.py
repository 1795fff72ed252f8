"""Works out where an audience's works belong in an arrangement. Hidden works have no say."""

from functools import cached_property

import numpy as np

from gallery.collection import Collection, Places
from search.explore.arrangements import Arrangement
from search.explore.charts import Chart
from search.explore.traits import READINGS, Dates, Described, Reading, Subjects, first_pictures, in_blocks
from search.vision.arrays import Floats, Indices
from search.vision.atlas import packing
from search.vision.atlas.embedding import Anchors, evenly

MOST_ANCHORS = 2500
MOST_ROUGH_ANCHORS = 500
YEARS = 1 << 25


class Survey:
    def __init__(self, collection: Collection, arrangement: Arrangement) -> None:
        self.collection, self.arrangement = collection, arrangement
        self.readings = [READINGS[trait](collection) for trait in arrangement.traits]
        self.pictures = first_pictures(collection)

    @cached_property
    def keys(self) -> Indices:
        """What a chart knows each place by. A new picture, or a new date that counts, makes a newcomer."""
        if not isinstance(dates := self.readings[0], Dates):
            return self.pictures
        years = np.nan_to_num(dates.scale(np.arange(len(self.collection))), nan=YEARS // 2)
        return self.pictures * YEARS + years.astype(np.int64) % YEARS

    def newcomers(self, chart: Chart) -> Places:
        """The works that the chart lacks and could hold, the oldest first."""
        places = self._known(np.flatnonzero((self.pictures > 0) & (chart.rows_of(self.keys) < 0)))
        return places[np.argsort(self.pictures[places])]

    def found(self, places: Places, *, roughly: bool = False) -> Chart:
        if not len(places):
            return Chart.empty()
        anchors, first = evenly(places, MOST_ROUGH_ANCHORS if roughly else MOST_ANCHORS), self.readings[0]
        merits = self.lots(places)
        if len(self.readings) == 2:
            cells = packing.scatter(*(_along(reading, places, anchors) for reading in self.readings))
        elif isinstance(first, Dates):
            cells = packing.skyline(first.scale(places))
        else:
            points, merits = _following(
                first, places, anchors, Anchors(first.features(anchors)).plane(quickly=roughly)
            )
            cells = packing.islands(points)
        return Chart(self.keys[places], cells, merits, len(places))

    def extended(self, chart: Chart, places: Places) -> Chart:
        """The chart with these works beside their likes, unless no founder is there to guide them."""
        if not len(places) or not len(anchors := evenly(self._known(self.founders(chart)), MOST_ANCHORS)):
            return chart
        first = self.readings[0]
        known = chart.cells[chart.rows_of(self.keys[anchors])].astype(np.float32)
        if isinstance(first, Described) and not self.arrangement.axes:
            points, merits = _following(first, places, anchors, known)
            return chart.joined(
                self.keys[places], packing.settle(chart.cells, np.rint(points).astype(np.int64)), merits
            )
        wanted = np.full((len(places), 2), -1)
        for axis, (reading, sign) in enumerate(zip(self.readings, (1, -1), strict=False)):
            wanted[:, axis] = sign * np.rint(_beside(reading, places, anchors, sign * known[:, axis]))
        return chart.joined(
            self.keys[places], packing.settle_in_columns(chart.cells, wanted), self.lots(places)
        )

    def founders(self, chart: Chart) -> Places:
        """Those of the chart's founders that are still on it."""
        rows = chart.rows_of(self.keys)
        places = np.flatnonzero((rows >= 0) & (rows < chart.founders))
        return places[np.argsort(rows[places])]

    def lots(self, places: Places) -> Floats:
        """Merits by chance, where nothing makes one work more typical than another."""
        return (self.pictures[places] * 0.6180339887 % 1).astype(np.float32)

    def _known(self, places: Places) -> Places:
        """When there is nothing to ask about, as is usual, no descriptions are opened."""
        for reading in self.readings:
            places = places[reading.known[places]] if len(places) else places
        return places


def _following(reading: Described, places: Places, anchors: Places, points: Floats) -> tuple[Floats, Floats]:
    guides = Anchors(reading.features(anchors))
    found = in_blocks(lambda block: np.column_stack(guides.follow(points, reading.features(block))), places)
    return found[:, :-1], np.asarray((found[:, -1] + 1) / 2, np.float32)


def _along(reading: Reading, places: Places, anchors: Places) -> Floats:
    """The works' values on an axis."""
    if isinstance(reading, Subjects):
        return _following(reading, places, anchors, Anchors(reading.features(anchors)).line())[0][:, 0]
    return reading.scale(places)


def _beside(reading: Reading, places: Places, anchors: Places, positions: Floats) -> Floats:
    """The works' positions on an axis, given those of the anchors."""
    if isinstance(reading, Subjects):
        return _following(reading, places, anchors, positions[:, None])[0][:, 0]
    values = reading.scale(places)
    return np.asarray(np.interp(values, np.sort(reading.scale(anchors)), np.sort(positions)), np.float32)
