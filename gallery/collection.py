"""All that one audience may see, as arrays that stay in memory until the collection changes.

An item's *place* is its position in these arrays. Filters, facets and rankings are arrays over the places.
"""

from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from gallery.audience import Audience
from gallery.changes import until_changed
from gallery.models import Item, ItemQuerySet, Picture

Places = NDArray[np.int64]
Selection = NDArray[np.bool_]


class Order(StrEnum):
    CATALOGUE = "catalogue"
    TITLE = "title"
    OLDEST = "oldest"
    NEWEST = "newest"
    ADDED = "added"


class Collection:
    def __init__(self, audience: Audience) -> None:
        self.audience = audience
        rows = self.items.order_by("sequence", "pk").values_list("pk", "earliest", "latest")
        ids, earliest, latest = np.array(list(rows), dtype=np.float64).reshape(-1, 3).T
        self.item_ids = ids.astype(np.int64)
        # "Before 1900" and "after 1900" both count as 1900. Undated items have NaN.
        self.earliest, self.latest = np.fmin(earliest, latest), np.fmax(earliest, latest)
        self._places = np.full(self.item_ids.max(initial=0) + 2, -1)
        self._places[self.item_ids] = np.arange(len(self))

    def __len__(self) -> int:
        return len(self.item_ids)

    @property
    def items(self) -> ItemQuerySet:
        return Item.objects.visible_to(self.audience)

    def places_of(self, item_ids: Iterable[int] | Places) -> Places:
        """The place of each item, or -1 for one that this audience may not see."""
        ids = item_ids if isinstance(item_ids, np.ndarray) else np.fromiter(item_ids, np.int64)
        return self._places[np.minimum(ids, len(self._places) - 1)]

    def select(self, item_ids: Iterable[int] | Places) -> Selection:
        selection = np.zeros(len(self) + 1, bool)
        selection[self.places_of(item_ids)] = True
        return selection[:-1]

    @cached_property
    def showable(self) -> Selection:
        return self.select(self.items.showable().values_list("pk", flat=True))

    @cached_property
    def sensitive(self) -> Selection:
        return self.select(self.items.exclude(notice="").values_list("pk", flat=True))

    @property
    def picture_ids(self) -> NDArray[np.int64]:
        return self._pictures[0]

    @property
    def picture_places(self) -> Places:
        """For each of `picture_ids`, the place of its item."""
        return self._pictures[1]

    def in_order(self, selection: Selection, order: Order = Order.CATALOGUE) -> Places:
        places = np.flatnonzero(selection)
        match order:
            case Order.CATALOGUE:
                return places
            case Order.TITLE:
                return self._by_title[selection[self._by_title]]
            case Order.OLDEST:
                key = self.earliest + self.latest
            case Order.NEWEST:
                key = -self.earliest - self.latest
            case Order.ADDED:
                key = -self.item_ids.astype(np.float64)
        return places[np.argsort(key[places], kind="stable")]

    @cached_property
    def _by_title(self) -> Places:
        places = self.places_of(self.items.order_by("filing_title", "pk").values_list("pk", flat=True))
        return places[places >= 0]

    @cached_property
    def _pictures(self) -> tuple[NDArray[np.int64], Places]:
        rows = Picture.objects.current().values_list("pk", "item_id")
        picture_ids, item_ids = np.array(list(rows), dtype=np.int64).reshape(-1, 2).T
        places = self.places_of(item_ids)
        return picture_ids[places >= 0], places[places >= 0]


@until_changed()
def collection_for(audience: Audience) -> Collection:
    return Collection(audience)
