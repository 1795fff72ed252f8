"""All that one audience may see, as arrays that stay in memory until the collection changes.

An item's *place* is its position in these arrays. Filters, facets and rankings are arrays over the places.
"""

from collections.abc import Iterable
from enum import StrEnum
from functools import partial
from typing import Any

import numpy as np
from django.db.models import Case, Q, QuerySet, When
from django.utils import timezone
from numpy.typing import NDArray

from gallery.audience import Audience
from gallery.changes import Latest, Version, current_stamp, until_changed
from gallery.mirrors.mirror import Mirror
from gallery.mirrors.titles import TITLES
from gallery.models import Batch, Item, ItemQuerySet, Picture, Visibility

Places = NDArray[np.int64]
Selection = NDArray[np.bool_]
SORTED_AFRESH_SHARE = 0.05


class Order(StrEnum):
    CATALOGUE = "catalogue"
    TITLE = "title"
    OLDEST = "oldest"
    NEWEST = "newest"
    ADDED = "added"


def _item_rows() -> QuerySet[Item, Any]:
    """With the two parts of the visitors' rule apart, so that the end of an embargo needs no reading."""
    items = Item.objects.visible_to(Audience.CURATOR).annotate(
        is_public=Q(visibility=Visibility.PUBLIC),
        release=Case(When(visibility=Visibility.EMBARGOED, then="embargo_until")),
        is_sensitive=~Q(notice=""),
        has_picture=Q(first_picture__isnull=False),
    )
    traits = "is_public", "release", "is_sensitive", "has_picture"
    return items.values_list("pk", "sequence", *traits, "earliest", "latest")


ITEMS = Mirror(
    "items",
    {
        "pk": np.int32,
        "sequence": np.int64,
        "is_public": bool,
        "release": "datetime64[D]",
        "is_sensitive": bool,
        "has_picture": bool,
        "entry": np.int32,
    },
    _item_rows,
)
PICTURES = Mirror(
    "pictures",
    {"item_id": np.int32, "pk": np.int32},
    lambda: Picture.objects.current().values_list("item_id", "pk"),
)


class Collection(Version):
    def __init__(self, audience: Audience) -> None:
        super().__init__()
        self.audience, self._stamp, self._today = audience, current_stamp(), timezone.localdate()
        self._read_at, table = timezone.now(), ITEMS.current()
        self._mark = table.mark
        is_open = table["is_public"] | (table["release"] <= np.datetime64(self._today))
        rows = np.flatnonzero(is_open | (audience is Audience.CURATOR))
        rows = rows[np.argsort(table["sequence"][rows], kind="stable")]
        self.item_ids: NDArray[np.int64] = table["pk"][rows].astype(np.int64)
        self.sensitive: Selection = table["is_sensitive"][rows]
        self.showable: Selection = table["has_picture"][rows] & ~self.sensitive
        self.spans: NDArray[np.float64] = table.entries.each(_span, np.dtype((np.float64, 2)))
        """The different pairs of earliest and latest year. Undated items have NaN."""
        self.span_numbers: NDArray[np.int32] = table["entry"][rows]
        self.earliest, self.latest = (years.take(self.span_numbers) for years in self.spans.T)
        self._places = np.full(self.item_ids.max(initial=0) + 2, -1)
        self._places[self.item_ids] = np.arange(len(self))

    def __len__(self) -> int:
        return len(self.item_ids)

    @property
    def items(self) -> ItemQuerySet:
        return Item.objects.visible_to(self.audience)

    def places_of(self, item_ids: Iterable[int] | NDArray[np.integer]) -> Places:
        """The place of each item, or -1 for one that this audience may not see."""
        ids = item_ids if isinstance(item_ids, np.ndarray) else np.fromiter(item_ids, np.int64)
        return self._places.take(ids, mode="clip")

    def select(self, item_ids: Iterable[int] | NDArray[np.integer]) -> Selection:
        selection = np.zeros(len(self) + 1, bool)
        selection[self.places_of(item_ids)] = True
        return selection[:-1]

    @property
    def picture_ids(self) -> NDArray[np.int64]:
        return self._pictures()[0]

    @property
    def picture_places(self) -> Places:
        """For each of `picture_ids`, the place of its item."""
        return self._pictures()[1]

    def in_order(self, selection: Selection, order: Order = Order.CATALOGUE) -> Places:
        if order is Order.CATALOGUE:
            return np.flatnonzero(selection)
        if order is not Order.TITLE and np.count_nonzero(selection) < SORTED_AFRESH_SHARE * len(self):
            return self._sorted(np.flatnonzero(selection), order)
        places = self._all_in_order(order)
        return places if selection.all() else places.compress(selection.take(places))

    def is_current(self) -> bool:
        """Visitors may get news a little late, but never a withdrawal or the end of an import."""
        if self._stamp == current_stamp():
            return True
        if self.audience is Audience.CURATOR or not self.is_young(len(self)):
            return False
        has_import_ended = Batch.objects.filter(finished_at__gte=self._read_at).exists()
        return not has_import_ended and not self._has_withdrawals(current_stamp())

    @until_changed(entries=1)
    def _has_withdrawals(self, stamp: object) -> bool:
        if (changed := ITEMS.journal.keys_since(self._mark)) is None:
            return True
        held = self.select(changed)
        notices = dict(self.items.filter(pk__in=changed).values_list("pk", "notice"))
        veiled = self.select(pk for pk, notice in notices.items() if notice) & ~self.sensitive
        retired = Picture.objects.filter(item__in=changed, retired_at__gte=self._read_at)
        return bool((held & ~self.select(notices)).any() or veiled.any() or retired.exists())

    @until_changed(entries=len(Order))
    def _all_in_order(self, order: Order) -> Places:
        if order is not Order.TITLE:
            return self._sorted(np.arange(len(self)), order)
        places = self.places_of(TITLES.current()["pk"])
        return places[places >= 0]

    def _sorted(self, places: Places, order: Order) -> Places:
        if order is Order.ADDED:
            return places[np.argsort(-self.item_ids[places], kind="stable")]
        middles = self.spans.sum(axis=1) * (1 if order is Order.OLDEST else -1)
        ranks = np.unique(middles, return_inverse=True)[1]
        # Numbers of 16 bits sort ten times as fast.
        keys = ranks.astype(np.min_scalar_type(ranks.max(initial=0)))[self.span_numbers[places]]
        return places[np.argsort(keys, kind="stable")]

    @until_changed()
    def _pictures(self) -> tuple[NDArray[np.int64], Places]:
        table = PICTURES.current()
        places = self.places_of(table["item_id"])
        return table["pk"][places >= 0].astype(np.int64), places[places >= 0]


def _span(earliest: int | None, latest: int | None) -> tuple[float, float]:
    """“Before 1900” and “after 1900” both count as 1900."""
    years = [year for year in (earliest, latest) if year is not None]
    return min(years, default=np.nan), max(years, default=np.nan)


_COLLECTIONS = {audience: Latest(partial(Collection, audience)) for audience in Audience}


def collection_for(audience: Audience) -> Collection:
    return _COLLECTIONS[audience].get()
